"""The name, colours and typefaces of the exchange."""

from enum import Enum
from importlib import resources

Colour = tuple[int, int, int]

TITLE = "Rock, Paper, Scissors, Inc."

FLOOR = (11, 19, 36)
PANEL = (17, 29, 51)
PANEL_LIGHT = (36, 56, 90)
WELL = (7, 11, 21)
BRASS = (176, 136, 62)
CREAM = (250, 244, 228)
MUTED = (182, 198, 218)
FAINT = (142, 160, 186)
INK = (16, 22, 36)
GOLD = (252, 196, 72)
MINT = (104, 224, 160)
ALARM = (255, 138, 120)
ALARM_DEEP = (150, 30, 38)
GAIN_INK, LOSS_INK, FADED_INK = (10, 104, 58), (172, 28, 30), (98, 94, 86)  # on cream

PLAYER_COLOURS = (GOLD, MINT)
PLAYER_INKS = ((134, 88, 6), GAIN_INK)
SLEEVES = ((214, 150, 44), (52, 160, 116))
THROW_COLOURS: dict[str, Colour] = {
    "rock": (226, 72, 60),
    "paper": (246, 241, 228),
    "scissors": (58, 138, 236),
    "thumbs_down": (22, 22, 28),
}
COMPANY_INKS = {"rock": LOSS_INK, "paper": FADED_INK, "scissors": (24, 88, 176)}
TRAILS = {**THROW_COLOURS, "thumbs_down": (178, 166, 224)}  # black would not show on the board
SAND = (226, 204, 156)  # the board
CLOSING = (84, 16, 28)  # the players' cards, in the last stretch

_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
HIGH_CONTRAST: dict[Colour, Colour] = {
    **dict.fromkeys((FLOOR, PANEL, WELL, INK), _BLACK),
    **dict.fromkeys((BRASS, CREAM, MUTED), _WHITE),
    PANEL_LIGHT: (40, 46, 66),
    FAINT: (214, 222, 236),
    GOLD: (255, 218, 40),
    MINT: (96, 255, 180),
    ALARM: (255, 186, 174),
    ALARM_DEEP: (112, 0, 10),
    CLOSING: (70, 0, 8),
    GAIN_INK: (0, 72, 36),
    LOSS_INK: (130, 0, 6),
    FADED_INK: (44, 44, 44),
    PLAYER_INKS[0]: (84, 52, 0),
    COMPANY_INKS["scissors"]: (0, 50, 136),
}


class Face(Enum):
    """A typeface, from the package that carries it."""

    TITLE = ("font_fredoka_one", "FredokaOne-Regular.ttf")
    BOLD = ("font_source_sans_pro", "SourceSansPro-Bold.ttf")
    TEXT = ("font_source_sans_pro", "SourceSansPro-Regular.ttf")

    def read(self) -> bytes:
        """The font file."""
        package, name = self.value
        return (resources.files(package) / "files" / name).read_bytes()


def blend(start: Colour, end: Colour, share: float) -> Colour:
    """The colour `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
