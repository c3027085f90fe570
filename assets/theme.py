"""The colours and typefaces of the exchange."""

from enum import Enum
from importlib import resources

Colour = tuple[int, int, int]

FLOOR = (14, 33, 48)
FLOOR_GLOW = (24, 58, 76)
PANEL = (26, 54, 72)
PANEL_LIGHT = (41, 77, 98)
WELL = (10, 24, 36)
CREAM = (250, 244, 228)
MUTED = (160, 186, 198)
FAINT = (96, 126, 142)
INK = (16, 30, 42)
GOLD = (250, 192, 72)
MINT = (104, 220, 176)
ALARM = (255, 128, 112)
ALARM_DEEP = (122, 44, 48)

PLAYER_COLOURS = (GOLD, MINT)
SLEEVES = ((214, 150, 44), (52, 160, 126))
THROW_COLOURS: dict[str, Colour] = {
    "rock": (226, 72, 60),
    "paper": (246, 241, 228),
    "scissors": (58, 138, 236),
    "thumbs_down": (22, 22, 28),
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
