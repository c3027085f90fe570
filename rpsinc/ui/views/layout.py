"""Where each part of a game stands on the page."""

from pygame import FRect

STAGE = FRect(184, 0, 912, 513)  # half of the page, and 45% of a 16 by 10 window
COLUMNS = (FRect(4, 4, 176, 509), FRect(1100, 4, 176, 509))  # one for each player
FOOT = FRect(4, 517, 1272, 199)  # the track, or what a mode has in its place
TITLE = FRect(150, 14, 980, 172)  # the game's name, on the menu and in a video

# These lie over the stage.
SIGN = FRect(500, 4, 280, 60)
COUNT = FRect(480, 4, 320, 100)  # the taller sign that a countdown uses where there is room
BANNER = FRect(190, 453, 900, 54)
PAUSE, CHANCES = FRect(190, 6, 42, 42), FRect(238, 6, 236, 42)
RECORDING_LIGHT = FRect(190, 76, 140, 30)  # below any notice
BUBBLE, BOOTH_BUBBLE = FRect(640, 76, 276, 70), FRect(656, 70, 282, 66)  # a rival's words
CLASH = (640, 230)


def card(*, has_picture: bool) -> FRect:
    """A lesson's or a puzzle's card. Over a picture, it keeps clear of the computer's corner."""
    return FRect(240, 70, 640, 164) if has_picture else FRect(200, 68, 750, 140)


def key_pad(side: int) -> FRect:
    """The foot of a player's column, which has their buttons if the other throws by hand."""
    column = COLUMNS[side]
    return FRect(column.left, column.bottom - 72, column.width, 72)
