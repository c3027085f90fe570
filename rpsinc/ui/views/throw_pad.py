"""The buttons that throw, for a player at the keys, the mouse or a gamepad."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from pygame import Vector2

from game.throws import THROWS, Throw
from rpsinc.config.seats import KEYS, Seat
from rpsinc.play.sources import source_kinds
from rpsinc.play.view import GameView
from rpsinc.ui.kit import Button, Canvas, Colour, keyboard, theme
from rpsinc.ui.views import panels

THROW_KEYS = [dict(zip(THROWS, map(ord, row.upper()), strict=True)) for row in keyboard.THROW_ROWS]


def sides_with_buttons(view: GameView[Any]) -> list[int]:
    """The sides whose throws can be clicked."""
    kinds = source_kinds()
    return [side for side, seat in enumerate(view.seats) if kinds[seat.control].has_buttons]


def draw_button_name(
    canvas: Canvas, seat: Seat, side: int, throw: Throw, at: Vector2, size: float, ink: Colour
) -> None:
    """The key's letter, or else the button's place among four, since pads differ in lettering."""
    if seat.control == KEYS:
        canvas.title(keyboard.label(THROW_KEYS[side][throw]), at, size, ink, width=2.1 * size)
        return
    for place, each in enumerate(THROWS):
        centre = at + Vector2(-0.32 * size, 0).rotate(90 * place)
        canvas.disc(centre, size * (0.2 if each is throw else 0.1), ink)


@dataclass(kw_only=True)
class ThrowButton(Button):
    """A chip over its key. It never shows the focus, which would give the throw away."""

    takes_focus = False

    throw: Throw
    seat: Seat
    side: int
    is_barred: bool

    def draw(self, canvas: Canvas, *, focused: bool) -> None:
        area, size = self.area, min(self.area.width - 4, 0.6 * self.area.height)
        canvas.board(area, colour=theme.WELL if self.is_barred else theme.PANEL_LIGHT)
        x, y = area.centerx, area.top + 0.36 * area.height
        draw = partial(panels.draw_barred, canvas) if self.is_barred else canvas.chip
        draw(self.throw, Vector2(x, y), size)
        ink = theme.FAINT if self.is_barred else theme.CREAM
        at = Vector2(x, area.bottom - 0.18 * area.height)
        draw_button_name(canvas, self.seat, self.side, self.throw, at, 0.26 * area.height, ink)
