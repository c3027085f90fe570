"""The hints of a stock game, each in its own player's colour."""

from collections.abc import Mapping

from pygame import FRect

from game.opponents.hints import Hint
from rpsinc.ui.kit import Canvas, Face, theme
from rpsinc.ui.views.layout import BANNER


def draw_hints(canvas: Canvas, hints: Mapping[int, Hint]) -> None:
    """On the banner, the throw to try, why, and how often a sound player would."""
    for place, (side, hint) in enumerate(hints.items()):
        width = (BANNER.width + 6) / len(hints)
        area = FRect(BANNER.left + width * place, BANNER.top, width - 6, BANNER.height)
        canvas.panel(area, theme.PLAYER_COLOURS[side], 10)
        canvas.chip(hint.throw, (area.left + 30, area.centery), 48)
        words = f"{hint.why} Throw it {round(10 * hint.mix[hint.throw])} times in 10."
        canvas.paragraph(words, area.inflate(-68, -2).move(26, 0), 28, theme.INK, Face.BOLD)
