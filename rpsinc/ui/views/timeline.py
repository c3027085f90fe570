"""A replay's timeline, which is dragged or stepped along."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame
from pygame import Event, FRect, Vector2

from rpsinc.replay.history import History
from rpsinc.ui.kit import Canvas, Face, Widget, theme

_STEPS_S = {pygame.K_LEFT: -5, pygame.K_RIGHT: 5}
_LEGEND = (("Round", theme.MUTED), ("Unread", theme.ALARM), ("Corrected", theme.MINT))


def clock(time_s: float) -> str:
    """Such as "3:07"."""
    return f"{int(time_s) // 60}:{int(time_s) % 60:02}"


@dataclass
class Timeline(Widget):
    """A mark for each round, void and turning point, and a knob at `time_s`."""

    history: History
    time_s: float
    on_change: Callable[[float], object]

    def draw(self, canvas: Canvas, *, focused: bool) -> None:
        canvas.part(self.area, _draw_marks, self.history, focused=focused)
        area, x = self.area, _x_of(self.area, self.history, self.time_s)
        canvas.panel((x - 2, area.top + 5, 4, 30), theme.CREAM, 2)
        canvas.disc((x, area.top + 30), 7, theme.CREAM)
        where = f"{clock(self.time_s)} of {clock(self.history.length_s)}"
        canvas.text(where, (area.left + 16, area.bottom - 13), 18, face=Face.BOLD, anchor="midleft")

    def click(self, at: Vector2) -> None:
        """Jump to the time under the pointer."""
        track = _track(self.area)
        self.on_change(self.history.length_s * (at.x - track.left) / track.width)

    def drag(self, at: Vector2) -> None:
        self.click(at)

    def handle(self, event: Event) -> bool:
        """The left and right keys move by five seconds."""
        is_step = event.type == pygame.KEYDOWN and event.key in _STEPS_S
        if is_step:
            self.on_change(self.time_s + _STEPS_S[event.key])
        return is_step


def _track(area: FRect) -> FRect:
    return FRect(area.left + 18, area.top + 27, area.width - 36, 6)


def _x_of(area: FRect, history: History, time_s: float) -> float:
    track = _track(area)
    return track.left + track.width * time_s / max(history.length_s, 1e-3)


def _draw_marks(canvas: Canvas, area: FRect, history: History, *, focused: bool) -> None:
    track = _track(area)
    canvas.board(area, theme.CREAM if focused else theme.BRASS, theme.WELL)
    canvas.panel(track, theme.PANEL_LIGHT, 3)
    for each in sorted(history.rounds, key=lambda each: (each.is_corrected, each.round.is_void)):
        _, colour = _LEGEND[2 if each.is_corrected else each.round.is_void]
        x, height = _x_of(area, history, each.decided_s), 8 if colour == theme.MUTED else 16
        canvas.panel((x - 1, track.bottom - 4 - height, 2 + (height > 8), height + 4), colour, 0)
    for each in history.turning_points:
        canvas.prop("star", (_x_of(area, history, each.decided_s), area.top + 13), 20)
    y = area.bottom - 15
    for place, (word, colour) in enumerate(_LEGEND):
        left = area.right - 430 + 84 * place
        canvas.panel((left, y - 6, 3, 12), colour, 0)
        canvas.text(word, (left + 9, y), 17, theme.MUTED, anchor="midleft", largest=19)
    canvas.prop("star", (area.right - 142, y), 17)
    turning = "Took a test" if history.sitting else "Turning point"
    canvas.text(
        turning, (area.right - 128, y), 17, theme.MUTED, anchor="midleft", width=120, largest=19
    )
