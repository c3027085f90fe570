"""Parts that many screens share: the side panels, and the banner."""

from pygame import FRect

from game.throws import Throw
from rpsinc.ui.kit import Canvas, Colour, Face, theme
from rpsinc.ui.views.video_view import draw_crop
from vision.capture.frames import Picture

SIDE_PANELS = (FRect(16, 50, 264, 392), FRect(1000, 50, 264, 392))
BANNER = FRect(16, 450, 1248, 56)


def toolbar_area(buttons: int) -> FRect:
    """Room for that many small buttons in the top right corner."""
    return FRect(1270 - 106 * buttons, 9, 106 * buttons - 6, 32)


def draw_status(canvas: Canvas, text: str) -> None:
    """A few words in the top left corner."""
    canvas.title(text, (22, 25), 24, theme.CREAM, "midleft", 260)


def draw_nameplate(canvas: Canvas, side: int, name: str, panel: FRect | None = None) -> None:
    """A player's panel, headed by their name on their colour."""
    panel = panel or SIDE_PANELS[side]
    canvas.panel(panel, theme.PANEL)
    plate = FRect(panel.left + 6, panel.top + 6, panel.width - 12, 42)
    canvas.panel(plate, theme.PLAYER_COLOURS[side], 11)
    canvas.paragraph(name, plate.inflate(-12, 0), 28, theme.INK, Face.TITLE)


def draw_evidence(
    canvas: Canvas, side: int, crop: Picture | None, throw: Throw | None, note: str | None = None
) -> None:
    """At the foot of a player's panel: the picture that decided their throw, and its reading."""
    panel = SIDE_PANELS[side]
    well = FRect(panel.left + 8, panel.bottom - 120, panel.width - 16, 112)
    canvas.panel(well, theme.WELL, 12)
    square = FRect(well.left + 6, well.top + 6, 100, 100)
    words = FRect(square.right + 6, well.top + 34, well.right - square.right - 14, 62)
    if crop is not None:
        draw_crop(canvas, crop, square, theme.WELL)
    elif throw:
        canvas.chip(throw, square.center, 72)
    elif note:
        canvas.title("?", square.center, 60, theme.FAINT)
    else:
        canvas.text("No throw yet", well.center, 20, theme.FAINT)
        return
    caption = "Not counted" if note else "Read as" if crop is not None else "Threw"
    canvas.text(caption, (words.centerx, well.top + 24), 17, theme.MUTED)
    if note:
        canvas.paragraph(note, words, 20, theme.ALARM, Face.BOLD)
    elif throw:
        canvas.title(throw.spoken.capitalize(), words.center, 28, width=words.width)


def draw_banner(canvas: Canvas, text: str, colour: Colour = theme.CREAM) -> None:
    """The sentence that says what has just happened, or what to do."""
    canvas.panel(BANNER, colour, 14)
    ink = theme.INK if sum(colour) > 400 else theme.CREAM
    if len(text) < 110 and "\n" not in text:
        canvas.text(text, BANNER.center, 32, ink, Face.BOLD, width=BANNER.width - 32)
    else:
        canvas.paragraph(text, BANNER.inflate(-24, 0), 22, ink, Face.BOLD)


def draw_shares(canvas: Canvas, bar: FRect, first_share: float) -> None:
    """A bar that the two players' colours share."""
    canvas.panel(bar, theme.PLAYER_COLOURS[1], 8)
    canvas.panel((bar.topleft, (bar.width * first_share, bar.height)), theme.PLAYER_COLOURS[0], 8)


def draw_recording_light(canvas: Canvas) -> None:
    """Shown whenever pictures are being stored."""
    canvas.panel((692, 9, 140, 32), theme.THROW_COLOURS["rock"], 16)
    canvas.disc((711, 25), 7, theme.CREAM)
    canvas.text("Recording", (772, 24), 19, face=Face.BOLD)
