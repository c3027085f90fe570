"""Showdown's game master, who looks grimmer at each difficulty."""

from collections.abc import Callable
from functools import partial

from assets import theme
from assets.pen import Pen
from assets.theme import CREAM, GOLD, INK, Colour


def _hooded(pen: Pen, robe: Colour, frown: float = 0, horn: float = 0) -> None:
    for way in (-1, 1) if horn else ():
        outline = ((12, 28), (27, 22), (34, 24 - horn), (41, 28), (24, 44))
        pen.polygon(theme.BRASS, *((50 + way * x, y) for x, y in outline))
    pen.polygon(theme.blend(robe, INK, 0.32), (8, 96), (20, 70), (80, 70), (92, 96))
    pen.polygon(robe, (50, 4), (76, 30), (24, 30))
    pen.disc(robe, (50, 48), 31.5)
    pen.disc(INK, (50, 51), 23)
    for way in (-1, 1):
        pen.disc(GOLD, (50 + 10 * way, 48), 6)
        if frown:
            pen.polygon(INK, (50, 38), (50 + 17 * way, 38), (50 + 17 * way, 43), (50, 43 + frown))
    pen.stroke(GOLD, 2.4, (43, 62), (47, 64 - frown / 2), (53, 64 - frown / 2), (57, 62))
    pen.polygon(CREAM, (50, 74), (60, 79.5), (60, 90.5), (50, 96), (40, 90.5), (40, 79.5))  # a die
    pen.stroke(INK, 1.4, (50, 79), (56, 89), (44, 89), (50, 79))


GAME_MASTERS: dict[str, Callable[[Pen], None]] = {
    "fair game master": partial(_hooded, robe=(122, 96, 204)),
    "tough game master": partial(_hooded, robe=(226, 124, 44), frown=5),
    "deadly game master": partial(_hooded, robe=(200, 48, 52), frown=9, horn=20),
}
