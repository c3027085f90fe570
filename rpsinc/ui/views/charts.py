"""Small line charts of a finished game."""

from collections.abc import Sequence

from pygame import FRect

from game.stock.engine import State
from game.throws import SHAPES
from rpsinc.ui.kit import Canvas, Face, theme

_MOST_POINTS = 160


def draw_frame(canvas: Canvas, area: FRect, title: str) -> FRect:
    """A panel with a title. Gives the room for a plot."""
    canvas.panel(area, theme.PANEL)
    at = area.left + 18, area.top + 22
    canvas.text(title, at, 21, theme.MUTED, Face.BOLD, "midleft", area.w - 36)
    return FRect(area.left + 58, area.top + 54, area.width - 142, area.height - 74)


def _rule(canvas: Canvas, plot: FRect, share: float, label: str) -> None:
    y = plot.bottom - share * plot.height
    canvas.panel((plot.left, y, plot.width, 1), theme.PANEL_LIGHT, 0)
    canvas.text(label, (plot.left - 8, y), 16, theme.MUTED, anchor="midright", width=46)


def draw_prices(canvas: Canvas, area: FRect, states: Sequence[State]) -> None:
    """Each company's price, round by round."""
    plot = draw_frame(canvas, area, "Price of a chip")
    low, high = min(states[0].rules.values), max(states[0].rules.values)
    span = max(high - low, 1)
    for price in sorted({low, high} | (set(range(low, high)) if span <= 4 else set())):
        _rule(canvas, plot, (price - low) / span, str(price))
    for place, company in enumerate(SHAPES):
        points: list[tuple[float, float]] = []
        for number, state in enumerate(states):
            x = plot.left + plot.width * number / (len(states) - 1)
            # A little apart, so that equal prices do not hide each other.
            y = plot.bottom - plot.height * (state.prices[place] - low) / span + 4 * (place - 1)
            if not points or y != points[-1][1]:
                points += [(x, points[-1][1]), (x, y)] if points else [(x, y)]
        end = plot.right + 12 + 22 * place, points[-1][1]
        canvas.lines([*points, end], theme.THROW_COLOURS[company], 3)
        canvas.chip(company, end, 24)


def draw_chances(
    canvas: Canvas, area: FRect, chances: Sequence[float], marked: Sequence[int], name: str
) -> None:
    """The first player's chance of winning, with the `marked` rounds numbered."""
    plot = draw_frame(canvas, area, f"Chance that {name} wins")
    for share in (0, 0.5, 1):
        _rule(canvas, plot, share, f"{share:.0%}")
    points = [
        (plot.left + plot.width * number / (len(chances) - 1), plot.bottom - plot.height * chance)
        for number, chance in enumerate(chances)
    ]
    canvas.lines([*points[:: 1 + len(points) // _MOST_POINTS], points[-1]], theme.GOLD, 3)
    for number in marked:
        canvas.disc(points[number], 7, theme.CREAM)
        canvas.disc(points[number], 4, theme.INK)
