"""Draws the parts of a game: the board, the stage, the video and the charts."""
