"""The rivals' faces, by their ids."""

import math
from collections.abc import Callable

from assets import theme
from assets.pen import Pen, Point
from assets.theme import CREAM, GOLD, INK, Colour

_RED, _BLUE = theme.THROW_COLOURS["rock"], theme.THROW_COLOURS["scissors"]
_PINK, _STEEL, _WOOD = (240, 150, 160), (150, 162, 184), (150, 96, 52)


def _shaded(colour: Colour) -> Colour:
    return theme.blend(colour, INK, 0.32)


def _both(*points: Point) -> tuple[list[Point], list[Point]]:
    """The left of a face, and its mirror image."""
    return list(points), [(100 - x, y) for x, y in points]


def _discs(pen: Pen, colour: Colour, left: Point, radius: float) -> None:
    for (centre,) in _both(left):
        pen.disc(colour, centre, radius)


def _strokes(pen: Pen, colour: Colour, width: float, *left: Point) -> None:
    for points in _both(*left):
        pen.stroke(colour, width, *points)


def _polygons(pen: Pen, colour: Colour, *left: Point) -> None:
    for points in _both(*left):
        pen.polygon(colour, *points)


def _eyes(pen: Pen, left: Point, radius: float, glance: Point = (0, 0)) -> None:
    for ((x, y),) in _both(left):
        pen.disc((255, 255, 255), (x, y), radius)
        pen.disc(INK, (x + glance[0], y + glance[1]), 0.55 * radius)


def _around(centre: Point, radius: float, turn: float) -> Point:
    angle = math.tau * turn
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def _clock(pen: Pen) -> None:
    _strokes(pen, theme.BRASS, 6, (32, 82), (24, 93))
    _discs(pen, GOLD, (25, 22), 14)
    pen.stroke(theme.BRASS, 4, (50, 20), (50, 10), (45, 10), (55, 10))
    pen.disc(_RED, (50, 55), 37)
    pen.disc(CREAM, (50, 55), 30)
    for hour in range(12):
        pen.disc(theme.FADED_INK, _around((50, 55), 26.5, hour / 12), 1.2)
    _discs(pen, INK, (39, 46), 4.5)
    _discs(pen, _PINK, (31, 57), 4.5)
    pen.stroke(INK, 2.6, *(_around((50, 58), 14, 0.34 + step * 0.04) for step in range(9)))
    pen.stroke(_BLUE, 2.6, (50, 36), (50, 56), (59, 58))


def _cat(pen: Pen) -> None:
    fur = (146, 152, 178)
    _polygons(pen, fur, (15, 48), (15, 9), (45, 28))
    _polygons(pen, _PINK, (21, 36), (20, 18), (35, 28))
    pen.disc(fur, (50, 56), 35)
    for x in (42, 50, 58):
        pen.stroke(_shaded(fur), 3, (x, 25), (x, 34))
    _discs(pen, theme.MINT, (35, 52), 9)
    _strokes(pen, INK, 4, (35, 49), (35, 57))
    _polygons(pen, _shaded(fur), (25, 42), (45, 42), (45, 51), (25, 50))
    _discs(pen, CREAM, (43, 72), 9)
    pen.polygon(_PINK, (44, 62), (56, 62), (50, 69))
    _strokes(pen, INK, 1.6, (50, 69), (46, 75), (40, 73))
    for y in (62, 71, 80):
        _strokes(pen, CREAM, 1.4, (30, 70), (6, y))


def _fox(pen: Pen) -> None:
    fur = (238, 128, 44)
    _polygons(pen, fur, (14, 46), (16, 6), (44, 28))
    _polygons(pen, _shaded(_shaded(fur)), (20, 32), (20, 15), (33, 27))
    pen.polygon(fur, (6, 58), (22, 28), (50, 22), (78, 28), (94, 58), (50, 93))
    _polygons(pen, CREAM, (6, 58), (34, 62), (50, 86), (50, 93), (24, 78))
    pen.disc(INK, (50, 87), 6)
    pen.disc(GOLD, (65, 49), 12)
    pen.stroke(GOLD, 1.5, (76, 52), (82, 70), (76, 88))
    _eyes(pen, (35, 49), 8.5, (-3, 0))
    pen.stroke(INK, 2.6, (26, 42), (44, 43))
    pen.stroke(INK, 2.6, (56, 34), (66, 30), (76, 34))


def _bear(pen: Pen) -> None:
    fur, muzzle = (134, 88, 56), (222, 186, 140)
    _discs(pen, fur, (22, 24), 15)
    _discs(pen, muzzle, (22, 24), 7)
    pen.disc(fur, (50, 55), 38)
    pen.disc(muzzle, (50, 71), 18)
    _eyes(pen, (35, 48), 7, (0, 1))
    _strokes(pen, INK, 4.5, (25, 37), (44, 45))
    pen.stroke(INK, 9, (47, 62), (53, 62))
    _strokes(pen, INK, 2.4, (50, 66), (50, 75), (44, 76), (39, 81))


def _squirrel(pen: Pen) -> None:
    fur, cheek = (196, 96, 56), (244, 206, 164)
    pen.stroke(_shaded(fur), 22, (74, 80), (83, 50), (78, 20))
    _polygons(pen, fur, (26, 40), (24, 8), (44, 28))
    pen.disc(fur, (50, 50), 28)
    _discs(pen, cheek, (32, 64), 18)
    pen.disc(cheek, (50, 66), 13)
    _eyes(pen, (39, 43), 8.5, (1, -1))
    pen.disc(INK, (50, 56), 3.6)
    _strokes(pen, INK, 1.6, (50, 58), (50, 63), (43, 63))
    _polygons(pen, (255, 255, 255), (45, 64), (49.5, 64), (49.5, 72), (45, 72))
    pen.disc(GOLD, (50, 86), 9)
    pen.stroke(_shaded(_WOOD), 7, (42, 79), (58, 79))


def _bull(pen: Pen) -> None:
    hide = (84, 104, 164)
    _polygons(pen, CREAM, (32, 40), (12, 33), (5, 20), (10, 6), (17, 21), (36, 26))
    _polygons(pen, _shaded(hide), (26, 40), (7, 46), (14, 55), (28, 53))
    pen.disc(hide, (50, 48), 29)
    pen.polygon(_shaded(hide), (38, 20), (62, 20), (56, 32), (50, 26), (45, 33))
    _eyes(pen, (37, 46), 7, (0, 1))
    _strokes(pen, INK, 4, (28, 37), (45, 43))
    pen.stroke(_PINK, 28, (40, 70), (60, 70))
    _discs(pen, INK, (40, 68), 3.6)
    pen.stroke(GOLD, 3.6, *(_around((50, 82), 10, 0.12 + step * 0.076) for step in range(11)))


def _abacus(pen: Pen) -> None:
    pen.polygon(_WOOD, (10, 14), (90, 14), (90, 90), (10, 90))
    pen.polygon(theme.PANEL, (17, 21), (83, 21), (83, 83), (17, 83))
    for y in (40, 60, 73):
        pen.stroke(theme.BRASS, 1.6, (17, y), (83, y))
    _discs(pen, GOLD, (36, 40), 12)
    _eyes(pen, (36, 40), 9.5)
    _strokes(pen, CREAM, 3, (27, 26), (42, 24))
    _discs(pen, _BLUE, (30, 60), 5.5)
    for x in (39, 50, 61):
        pen.disc(_RED, (x, 73), 5.5)
    pen.polygon(INK, (34, 14), (36, 4), (64, 4), (66, 14))


def _vault(pen: Pen) -> None:
    _strokes(pen, _shaded(_STEEL), 9, (22, 86), (22, 91))
    pen.polygon(_shaded(_STEEL), (9, 9), (91, 9), (91, 87), (9, 87))
    pen.polygon(_STEEL, (15, 15), (85, 15), (85, 81), (15, 81))
    for y in (20, 76):
        _discs(pen, CREAM, (20, y), 1.8)
    _strokes(pen, INK, 10, (29, 31), (41, 33))
    _strokes(pen, theme.MINT, 4, (30, 31), (40, 33))
    pen.disc(INK, (50, 59), 14)
    for spoke in range(6):
        pen.stroke(GOLD, 3.4, (50, 59), _around((50, 59), 17, spoke / 6))
    pen.disc(theme.BRASS, (50, 59), 6.5)


def _oracle(pen: Pen) -> None:
    glass, iris = (92, 68, 168), (178, 166, 224)
    pen.disc(iris, (50, 40), 34)
    pen.disc(glass, (50, 40), 31)
    pen.polygon(theme.BRASS, (24, 66), (76, 66), (86, 91), (14, 91))
    pen.stroke(GOLD, 5, (22, 67), (78, 67))
    lid = [(26 + 4 * step, 15 * math.sin(math.pi * step / 12)) for step in range(13)]
    pen.polygon(CREAM, *((x, 40 - y) for x, y in lid), *((x, 40 + y) for x, y in lid[::-1]))
    for colour, radius in ((GOLD, 12), (INK, 6.5)):
        pen.disc(colour, (50, 40), radius)
    pen.disc(CREAM, (54, 36), 2.5)
    pen.stroke(INK, 7, (38, 78), (56, 78))
    pen.stroke(CREAM, 5, (46, 78), (66, 80), (78, 74), (90, 78), (92, 92))


FACES: dict[str, Callable[[Pen], None]] = {
    "ticktock": _clock,
    "copycat": _cat,
    "hindsight": _fox,
    "grizzle": _bear,
    "stash": _squirrel,
    "stampede": _bull,
    "abacus": _abacus,
    "vault": _vault,
    "oracle": _oracle,
}
