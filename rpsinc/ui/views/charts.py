"""The charts of finished games, in ink on cream."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from pygame import FRect

from game.stock.engine import State
from game.throws import SHAPES, THROWS, Throw
from rpsinc.ui.kit import Canvas, Face, theme

_MOST_POINTS = 160


def draw_pin(canvas: Canvas, centre: tuple[float, float], number: int) -> None:
    """A numbered pin, which links a point on a chart to the note about it."""
    canvas.disc(centre, 16, theme.INK)
    canvas.title(str(number), centre, 22, theme.CREAM, width=18)


def draw_name(canvas: Canvas, plate: FRect, side: int, name: str) -> None:
    """A player's name, on their colour."""
    canvas.framed(plate, theme.PLAYER_COLOURS[side], theme.INK)
    canvas.paragraph(name, plate.inflate(-16, -6), min(0.7 * plate.h, 36), theme.INK, Face.TITLE)


def draw_prices(canvas: Canvas, area: FRect, states: Sequence[State]) -> None:
    """Each company's price, round by round."""
    plot = FRect(area.left + 34, area.top + 14, area.width - 130, area.height - 28)
    low, high = min(states[0].rules.values), max(states[0].rules.values)
    span = max(high - low, 1)
    for price in sorted({low, high} | (set(range(low, high)) if span <= 4 else set())):
        y = plot.bottom - plot.height * (price - low) / span
        canvas.panel((plot.left, y, plot.width, 1), theme.blend(theme.CREAM, theme.INK, 0.2), 0)
        canvas.text(str(price), (plot.left - 8, y), 22, theme.INK, Face.BOLD, "midright", 26)
    for place, company in enumerate(SHAPES):
        points: list[tuple[float, float]] = []
        for number, state in enumerate(states):
            x = plot.left + plot.width * number / max(len(states) - 1, 1)
            # A little apart, so that equal prices do not hide each other.
            y = plot.bottom - plot.height * (state.prices[place] - low) / span + 5 * (place - 1)
            if not points or y != points[-1][1]:
                points += [(x, points[-1][1]), (x, y)] if points else [(x, y)]
        end = plot.right + 16 + 31 * place, points[-1][1]
        canvas.lines([*points, end], theme.COMPANY_INKS[company], 4)
        canvas.chip(company, end, 32)


def draw_chances(
    canvas: Canvas, area: FRect, chances: Sequence[float], pins: Sequence[int], names: Sequence[str]
) -> None:
    """Who was likelier to win: the line rises into the first player's half."""
    for side, name in enumerate(names):
        half = FRect(area.left, area.top + side * area.height / 2, area.width, area.height / 2)
        canvas.panel(half, theme.blend(theme.CREAM, theme.PLAYER_COLOURS[side], 0.5), 0)
        at = half.left + 10, area.bottom - 17 if side else area.top + 17
        canvas.title(name, at, 24, theme.INK, "midleft", area.width - 20)
    plot = area.inflate(-40, -100)
    step = plot.width / max(len(chances) - 1, 1)
    points = [(plot.left + step * n, plot.bottom - plot.height * c) for n, c in enumerate(chances)]
    canvas.lines([*points[:: 1 + len(points) // _MOST_POINTS], points[-1]], theme.INK, 4)
    right = plot.right + 34
    for number, (x, y) in reversed([(n, points[pin]) for n, pin in enumerate(pins, 1)]):
        right = min(x, right - 34)  # keeps the pins of neighbouring rounds apart
        canvas.lines([(x, y), (right, y)], theme.INK, 2)
        draw_pin(canvas, (right, y), number)


def draw_mix(canvas: Canvas, area: FRect, mix: Counter[Throw]) -> None:
    """Each throw on a column, as tall as it was common."""
    step = area.width / len(THROWS)
    for place, throw in enumerate(THROWS):
        height = 4 + (area.height - step - 8) * mix[throw] / max((1, *mix.values()))
        column = FRect(area.left + step * (place + 0.2), area.bottom - height, 0.6 * step, height)
        canvas.framed(column, theme.TRAILS[throw], theme.INK, 2)
        canvas.prop(throw, (column.centerx, column.top - step / 2 - 2), 0.9 * step)


def draw_progress(canvas: Canvas, area: FRect, wastes: Sequence[float]) -> None:
    """A dot for each game, higher for better throws, and the line through their running mean."""
    canvas.lines([area.topleft, area.bottomleft, area.bottomright], theme.FADED_INK, 2)
    plot, worst = area.inflate(-28, -28), max((1, *wastes))
    step = plot.width / max(len(wastes) - 1, 1)
    dots = [(plot.left + step * n, plot.top + plot.h * w / worst) for n, w in enumerate(wastes)]
    for dot in dots:
        canvas.disc(dot, 8, theme.INK)
        canvas.disc(dot, 6, theme.GOLD)
    heights = [y for _, y in dots]
    means = [(x, fmean(heights[max(n - 3, 0) : n + 4])) for n, (x, _) in enumerate(dots)]
    canvas.lines(means, theme.INK, 5)
