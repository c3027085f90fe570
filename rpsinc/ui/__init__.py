"""The window. It draws, and turns keys and clicks into commands."""
