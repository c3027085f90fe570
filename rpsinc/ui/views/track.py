"""The board: one track of spaces with their values, and the four markers that hop along it."""

import math

from pygame import FRect, Vector2

from game.stock.engine import State
from game.throws import SHAPES, THROWS
from rpsinc.ui.kit import Canvas, Colour, Face, theme
from rpsinc.ui.kit.easing import bump
from rpsinc.ui.views import signs
from rpsinc.ui.views.round_animation import RoundAnimation

_RISE, _HEAD = 0.16, 0.32  # of the track's height: how far its steps climb, and a value's room
_BLACK_SHARE = 0.8  # the black marker has no price, so alone it is smaller than a company


def draw_track(
    canvas: Canvas,
    area: FRect,
    state: State,
    animation: RoundAnimation | None = None,
    swung_s: float = 0,
) -> None:
    """The whole track. In the last stretch its bell swings, by the clock `swung_s`."""
    shown = animation.board if animation else state
    canvas.part(area, _draw_spaces, shown)
    if (last := shown.rules.last_space) not in shown.spaces:
        floor = _floor(area, shown, last)
        plate = FRect(0, 0, min(floor.width, 130), 0.3 * floor.height)
        plate.midbottom = floor.midbottom
        size, at = (
            min(floor.width, 0.8 * floor.height),
            (floor.centerx, floor.top + 0.36 * floor.height),
        )
        signs.draw_bell(canvas, at, size, swung_s % 1.5 * shown.is_closing)
        canvas.panel(plate, theme.ALARM_DEEP)
        canvas.paragraph("END", plate.inflate(-4, 0), 34, face=Face.TITLE)
    before, hop = (animation.before, animation.flown) if animation else (state, 1)
    for place in sorted(range(len(THROWS)), key=lambda n: state.spaces[n] - before.spaces[n]):
        (start, was), (end, size) = (marker(area, each, place) for each in (before, state))
        lift = 0.5 * area.height * bump(hop, 1) * (state.spaces[place] - before.spaces[place])
        canvas.chip(THROWS[place], start.lerp(end, hop) - (0, lift), size if hop > 0.5 else was)


def marker(area: FRect, state: State, place: int) -> tuple[Vector2, float]:
    """A marker's middle and its size. Those on one space share it, as large as they fit."""
    space = state.spaces[place]
    sharing = [each for each, at in enumerate(state.spaces) if at == space]
    floor, count = _floor(area, state, space), len(sharing)
    size, across = max(
        (min(floor.width / across, floor.height / math.ceil(count / across)), across)
        for across in range(1, count + 1)
    )
    line, step = divmod(sharing.index(place), across)
    in_line, lines = min(across, count - line * across), math.ceil(count / across)
    offset = Vector2(step - (in_line - 1) / 2, line - (lines - 1) / 2) * size
    return floor.center + offset, size * (_BLACK_SHARE if sharing == [len(SHAPES)] else 1)


def _space(area: FRect, state: State, space: int) -> FRect:
    """The dearer a space, the taller."""
    rules = state.rules
    width, gap = area.width / rules.last_space, min(5, 0.06 * area.width / rules.last_space)
    low, high = min(rules.values), max(rules.values)
    drop = _RISE * area.height * (high - rules.value(space)) / max(high - low, 1)
    left = area.left + width * (space - 1) + gap / 2
    return FRect(left, area.top + drop, width - gap, area.height - drop)


def _floor(area: FRect, state: State, space: int) -> FRect:
    """Where the markers stand."""
    whole, head = _space(area, state, space), _HEAD * area.height
    return FRect(whole.left + 3, whole.top + head, whole.width - 6, whole.height - head - 6)


def _colours(state: State, space: int) -> tuple[Colour, Colour]:
    """A space's ground and ink. The way that has been gone is light, and what is left is dark."""
    if space <= max(state.spaces):
        return theme.SAND, theme.INK
    return theme.ALARM_DEEP if state.is_closing else theme.PANEL_LIGHT, theme.CREAM


def _draw_spaces(canvas: Canvas, area: FRect, state: State) -> None:
    rules, head = state.rules, _HEAD * area.height
    for space in range(1, rules.last_space + 1):
        whole, (ground, ink) = _space(area, state, space), _colours(state, space)
        is_last = space == rules.last_space
        canvas.board(whole, theme.ALARM if state.is_closing else theme.SAND, ground)
        at, room = (whole.centerx, whole.top + 0.54 * head), whole.width - 6
        canvas.title(str(rules.value(space)), at, min(head, 1.2 * room), ink, width=room)
        if is_last:
            _draw_finish_line(canvas, _floor(area, state, space))


def _draw_finish_line(canvas: Canvas, floor: FRect) -> None:
    lines = 6
    side = floor.height / lines
    for line in range(lines):
        for step in range(int(floor.width // side)):
            if (line + step) % 2:
                left = floor.left + floor.width % side / 2 + side * step
                canvas.panel((left, floor.top + side * line, side, side), theme.CREAM, 0)
