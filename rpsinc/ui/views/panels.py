"""The parts of a player's column or card that several modes share."""

from pygame import FRect, Vector2

from game.throws import Throw
from rpsinc.ui.kit import Canvas, Colour, Face, theme

NAME_HEIGHT = 54


def draw_nameplate(canvas: Canvas, side: int, name: str, card: FRect) -> None:
    """A player's card, headed by their name on their colour."""
    canvas.board(card)
    plate = FRect(card.left + 6, card.top + 6, card.width - 12, 42)
    canvas.panel(plate, theme.PLAYER_COLOURS[side], 4)
    canvas.paragraph(name, plate.inflate(-12, -6), 28, theme.INK, Face.TITLE)


def draw_column(
    canvas: Canvas,
    card: FRect,
    side: int,
    name: str,
    ground: Colour = theme.WELL,
    lit: FRect | None = None,
) -> None:
    """A player's card beside the stage, empty but for their name. `lit` takes their colour too."""
    colour, plate = theme.PLAYER_COLOURS[side], FRect(card.topleft, (card.width, NAME_HEIGHT))
    canvas.board(card, colour, ground)
    canvas.panel(plate, colour, 8)
    if lit:
        canvas.panel(lit.inflate(0, 16).move(0, -8), colour, 8)
    canvas.paragraph(name, plate.inflate(-8, 0), 38, theme.INK, Face.TITLE)


def draw_stars(canvas: Canvas, area: FRect, won: int, needed: int) -> None:
    """A star for each win that is needed, lit if it has been won. They run along `area`."""
    along = Vector2(area.width, 0) if area.width > area.height else Vector2(0, area.height)
    size = min(along.length() / needed, *area.size)
    for place in range(needed):
        at = area.center + along * ((place + 0.5) / needed - 0.5)
        canvas.prop("star" if place < won else "no star", at, size)


def draw_barred(canvas: Canvas, throw: Throw, centre: Vector2, size: float) -> None:
    """A throw's chip, struck out."""
    reach = Vector2(0.42 * size)
    canvas.chip(throw, centre, size)
    canvas.lines([centre - reach, centre + reach], theme.THROW_COLOURS["rock"], size / 7)


def draw_shares(canvas: Canvas, bar: FRect, first_share: float) -> None:
    """A bar that the two players' colours share, with a notch where they meet."""
    canvas.panel(bar, theme.PLAYER_COLOURS[1], 4)
    canvas.panel((bar.topleft, (bar.width * first_share, bar.height)), theme.PLAYER_COLOURS[0], 4)
    x = bar.left + min(bar.width * first_share, bar.width - 4)
    canvas.panel((x, bar.top, 4, bar.height), theme.INK, 0)
