"""A chip for each throw, with its own shape and emblem, so that nothing rests on colour alone."""

from collections.abc import Callable

from PIL import Image

from assets import theme
from assets.pen import Pen, Point
from assets.theme import Colour


def _boulder(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.polygon(ink, (23, 59), (29, 37), (47, 25), (67, 31), (78, 52), (71, 71), (35, 73))
    pen.stroke(ground, 2.6, (29, 37), (45, 47), (63, 44), (67, 31))
    pen.stroke(ground, 2.6, (45, 47), (41, 73))
    pen.stroke(ground, 2.6, (63, 44), (72, 70))


def _sheet(pen: Pen, ink: Colour, _ground: Colour) -> None:
    pen.stroke(ink, 4, (66, 9), (66, 32), (91, 32))
    for y, right in ((34, 52), (50, 73), (64, 73), (77, 56)):
        pen.stroke(ink, 5, (26, y), (right, y))


def _shears(pen: Pen, ink: Colour, ground: Colour) -> None:
    for side in (-1, 1):
        blade = ((17, 20), (17, 31), (2, 56), (-9, 64), (-12, 60), (-5, 49))
        pen.polygon(ink, *((50 + side * x, y) for x, y in blade))
        pen.disc(ink, (50 - side * 14, 67), 11)
        pen.disc(ground, (50 - side * 14, 67), 5.6)
    pen.disc(ground, (50, 49), 2.2)


def thumb(pen: Pen, ink: Colour, ground: Colour) -> None:
    """A thumbs-down."""
    pen.polygon(ink, (22, 29), (31, 29), (31, 57), (22, 57))
    pen.polygon(ink, (35, 30), (44, 26), (62, 26), (62, 60), (50, 66), (35, 55))
    pen.stroke(ink, 12, (44, 56), (52, 73))
    for y, right in ((30, 67), (38.8, 71), (47.6, 73), (56.4, 72)):
        pen.stroke(ink, 8, (56, y), (right, y))
        pen.stroke(ground, 1.3, (61, y - 4.4), (right + 4, y - 4.4))


_EMBLEMS: dict[str, Callable[[Pen, Colour, Colour], None]] = {
    "rock": _boulder,
    "paper": _sheet,
    "scissors": _shears,
    "thumbs_down": thumb,
}


_CORNERS: dict[str, tuple[Point, ...]] = {  # the others are round
    "rock": ((50, 4), (96, 39), (79, 94), (21, 94), (4, 39)),
    "paper": ((9, 9), (91, 9), (91, 91), (9, 91)),
    "thumbs_down": ((8, 7), (92, 7), (92, 58), (50, 96), (8, 58)),
}


def chip(throw: str, size: int) -> Image.Image:
    """The chip for a throw, `size` pixels across. "thumbs_up" is the ready sign."""
    pen, is_up = Pen(size), throw == "thumbs_up"
    ground = theme.MINT if is_up else theme.THROW_COLOURS[throw]
    ink = theme.INK if is_up or throw == "paper" else theme.CREAM
    edge = theme.TRAILS[throw] if throw == "thumbs_down" else theme.INK  # or black would not show
    if corners := _CORNERS.get(throw):
        pen.polygon(ground, *corners)
        pen.stroke(edge, 6, *corners, corners[0])
    else:
        pen.disc(edge, (50, 50), 49.5)
        pen.disc(ground, (50, 50), 44)
    _EMBLEMS.get(throw, thumb)(pen, ink, ground)
    return pen.finished().transpose(Image.Transpose.FLIP_TOP_BOTTOM) if is_up else pen.finished()


def icon(size: int) -> Image.Image:
    """The game's icon."""
    return chip("scissors", size)
