"""Draws small, smooth shapes at any size."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from assets.theme import Colour

_OVERSAMPLING = 4

Point = tuple[float, float]


class Pen:
    """A pen that draws on a square whose side is 100."""

    def __init__(self, size: int) -> None:
        self.image = Image.new("RGBA", (size * _OVERSAMPLING,) * 2)
        self._draw = ImageDraw.Draw(self.image)
        self._scale = size * _OVERSAMPLING / 100

    def polygon(self, colour: Colour, *points: Point) -> None:
        self._draw.polygon(self._scaled(points), colour)

    def stroke(self, colour: Colour, width: float, *points: Point) -> None:
        self._draw.line(self._scaled(points), colour, max(1, round(width * self._scale)))
        for point in points:
            self.disc(colour, point, width / 2)

    def disc(self, colour: Colour, centre: Point, radius: float) -> None:
        self._draw.circle(self._scaled([centre])[0], radius * self._scale, colour)

    def finished(self) -> Image.Image:
        """The drawing, at the size that was asked for."""
        return self.image.reduce(_OVERSAMPLING)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]
