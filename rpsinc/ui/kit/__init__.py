"""The window, the canvas and the widgets. They know nothing of the games."""
