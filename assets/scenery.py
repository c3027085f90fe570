"""The hall of the exchange."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from assets import theme
from assets.theme import Colour

Pixels = NDArray[np.uint8]

_BITS = 4  # of a coordinate, below the pixel
# All dark enough for any of our text to stand on.
_CEILING, _WALL, _GLASS, _STONE = (9, 15, 30), (20, 33, 58), (28, 49, 82), (24, 37, 62)
_BAY = 320


def _fixed(points: ArrayLike) -> list[NDArray[np.int32]]:
    return [np.round(np.asarray(points) * 2**_BITS).astype(np.int32)]


class _Wall:
    """A picture, painted in units of a 720-high page from the middle of its top edge."""

    def __init__(self, width: int, height: int) -> None:
        shades = np.array([[_CEILING], [_WALL], [_WALL], [theme.FLOOR]], np.uint8)
        self.pixels = np.asarray(cv2.resize(shades, (width, height)), np.uint8)
        self._scale, self._origin = height / 720, (width / 2, 0)
        self.reach = int(width / 2 / self._scale) + _BAY

    def fill(self, colour: Colour, points: ArrayLike) -> None:
        placed = np.asarray(points) * self._scale + self._origin
        cv2.fillPoly(self.pixels, _fixed(placed), colour, cv2.LINE_AA, _BITS)

    def box(self, colour: Colour, x: float, top: float, width: float, height: float) -> None:
        left, right, bottom = x - width / 2, x + width / 2, top + height
        self.fill(colour, [(left, top), (right, top), (right, bottom), (left, bottom)])

    def line(self, colour: Colour, width: float, points: ArrayLike) -> None:
        placed = _fixed(np.asarray(points) * self._scale + self._origin)
        thickness = max(1, round(width * self._scale))
        cv2.polylines(self.pixels, placed, False, colour, thickness, cv2.LINE_AA, _BITS)


def _arc(x: float, y: float, radius: float, turns: float = 0.5) -> NDArray[np.float64]:
    angles = np.linspace(0, 2 * np.pi * turns, 37)
    return np.column_stack((x + radius * np.cos(angles), y - radius * np.sin(angles)))


def _bay(wall: _Wall, x: float) -> None:
    """An arched window, and the pillar to its right."""
    arch = _arc(x, 210, 104)
    wall.fill(_GLASS, [*arch, (x - 104, 520), (x + 104, 520)])
    for spoke in arch[::6]:
        wall.line(_WALL, 4, [(x, 210), spoke])
    wall.line(_WALL, 4, _arc(x, 210, 52))
    for across in (-52, 0, 52):
        wall.box(_WALL, x + across, 210, 4, 310)
    for y in range(208, 520, 78):
        wall.box(_WALL, x, y, 210, 4)
    pillar = x + _BAY / 2
    wall.box(_STONE, pillar, 70, 52, 560)
    for flute in (-14, 0, 14):
        wall.box(_CEILING, pillar + flute, 104, 2, 500)
    for step in range(3):
        wall.box(_GLASS, pillar, 88 - 11 * step, 60 + 12 * step, 8)


def _crowd(wall: _Wall, floor: float, colour: Colour, rng: np.random.Generator) -> None:
    """A row of traders, some of them bidding."""
    for place in range(-wall.reach, wall.reach, 64):
        x, y = place + rng.uniform(-14, 14), floor + rng.uniform(-12, 12)
        wall.fill(colour, _arc(x, y, 16, 1))
        wall.fill(colour, [*_arc(x, y + 46, 32), (x - 34, 730), (x + 34, 730)])
        if rng.random() < 0.5:
            wall.box(colour, x, y - 11, 44, 4)
            wall.box(colour, x, y - 25, 26, 16)
        if rng.random() < 0.45:
            hand = x + rng.uniform(30, 44), y - rng.uniform(30, 48)
            wall.line(colour, 11, [(x + 22, y + 34), (x + 40, y + 4), hand])
            wall.fill(colour, _arc(*hand, 9, 1))
            for finger in rng.choice((-7, 0, 7), rng.integers(3), replace=False):
                wall.line(colour, 4, [hand, (hand[0] + finger, hand[1] - 21)])


def hall(width: int, height: int) -> Pixels:
    """The trading floor, in RGB."""
    wall, rng = _Wall(width, height), np.random.default_rng(2003)
    bays = wall.reach // _BAY + 1
    for bay in range(-bays, bays):
        _bay(wall, (bay + 0.5) * _BAY)
    wall.box(theme.FLOOR, 0, 610, 2 * wall.reach, 120)
    _crowd(wall, 590, (13, 22, 41), rng)
    _crowd(wall, 650, theme.WELL, rng)
    return wall.pixels
