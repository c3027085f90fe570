"""The stock game's board: the ticker, each player's holdings, and the track."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pygame import FRect, Vector2

from game.stock.engine import State
from game.stock.events import (
    COMPANY_NAMES,
    BlackMarkerAdvanced,
    ChipsLost,
    ChipsWon,
    CompanyAdvanced,
    Event,
)
from game.throws import SHAPES, THROWS, Throw
from rpsinc.ui.kit import Canvas, Face, theme
from rpsinc.ui.kit.easing import eased
from rpsinc.ui.views.panels import SIDE_PANELS, draw_nameplate

TRACK = FRect(16, 514, 1248, 196)
ANIMATION_S = 0.9
_LANES = FRect(TRACK.left + 160, TRACK.top + 44, TRACK.width - 172, 144)
_LANE_HEIGHT = _LANES.height / 4
_FLIGHT_S, _FLIGHT_GAP_S = 0.5, 0.1
_TENSE_SPACES = 2


@dataclass(frozen=True)
class Change:
    """The round being animated: the board before it, what it did, and how long ago."""

    before: State
    event: Event
    age_s: float


def is_tense(state: State) -> bool:
    """Whether the next round could end the game."""
    return state.rules.last_space - 1 in state.spaces and not state.finished


def draw_board(
    canvas: Canvas, state: State, names: Sequence[str], change: Change | None, pulse: float = 0
) -> None:
    """The holdings and the track. `pulse` is a time, which makes the last spaces throb."""
    is_in_flight = change and isinstance(change.event, ChipsWon) and change.age_s < _FLIGHT_S
    for side, name in enumerate(names):
        shown = change.before if change and is_in_flight else state
        is_barred = state.barred[side] and not state.finished
        canvas.part(SIDE_PANELS[side], _draw_holdings, shown, side, name, is_barred=is_barred)
    _draw_track(canvas, state, change, pulse)


def draw_flying_chips(canvas: Canvas, state: State, change: Change | None) -> None:
    """Chips on their way to a winner, or falling from a loser. Drawn over all else."""
    if change is None or not isinstance(event := change.event, ChipsWon | ChipsLost):
        return
    place = THROWS.index(event.company)
    holding = Vector2(SIDE_PANELS[event.player].left + 38, _holding_y(place))
    marker = Vector2(_space_x(state, state.spaces[place]), _lane_y(place))
    start, end = (marker, holding) if isinstance(event, ChipsWon) else (holding, marker)
    for number in range(min(event.count, 4)):
        share = (change.age_s - number * _FLIGHT_GAP_S) / _FLIGHT_S
        if 0 <= share < 1:
            arc = math.sin(math.pi * share)
            at = start.lerp(end, share * share * (3 - 2 * share)) - (0, 70 * arc)
            canvas.chip(event.company, at, 40 + 8 * round(3 * arc))


def _holding_y(place: int) -> float:
    return SIDE_PANELS[0].top + 160 + 42 * place


def _draw_holdings(
    canvas: Canvas, panel: FRect, state: State, side: int, name: str, *, is_barred: bool
) -> None:
    draw_nameplate(canvas, side, name)
    colour = theme.PLAYER_COLOURS[side]
    canvas.title(str(state.scores[side]), (panel.centerx, panel.top + 94), 76, colour, width=132)
    if is_barred:
        _draw_ban(canvas, Vector2(panel.right - 32, panel.top + 86))
    for place, company in enumerate(SHAPES):
        y, held, price = _holding_y(place), state.chips[side][place], state.prices[place]
        canvas.chip(company, (panel.left + 38, y), 36, 255 if held else 110)
        ink = theme.CREAM if held else theme.FAINT
        canvas.title(str(held), (panel.left + 112, y), 30, ink, "midright", 52)
        at = panel.left + 120, y + 2
        canvas.text(f"× {price}", at, 22, theme.MUTED, anchor="midleft", width=52)
        canvas.text(str(held * price), (panel.right - 20, y), 26, ink, Face.BOLD, "midright", 64)


def _draw_ban(canvas: Canvas, at: Vector2) -> None:
    canvas.disc(at, 24, theme.ALARM)
    canvas.chip(Throw.THUMBS_DOWN, at, 40)
    canvas.lines([at - Vector2(15), at + Vector2(15)], theme.ALARM, 4)
    canvas.text("barred", (at.x, at.y + 34), 16, theme.ALARM, Face.BOLD)


def _lane_y(place: int) -> float:
    return _LANES.top + _LANE_HEIGHT * (place + 0.5)


def _space_x(state: State, space: float) -> float:
    return _LANES.left + _LANES.width * (space - 0.5) / state.rules.last_space


def _draw_track(canvas: Canvas, state: State, change: Change | None, pulse: float) -> None:
    event = change.event if change else None
    rise = event if isinstance(event, CompanyAdvanced) and event.value != event.old_value else None
    canvas.part(TRACK, _draw_bare_track, state)
    if is_tense(state):
        throb = 0.125 * (1 + math.sin(5 * pulse))
        for space in _spaces(state)[-1 - _TENSE_SPACES :]:
            _draw_space(canvas, state, space, throb=round(throb * 16) / 16)
    if change and rise:
        glow = 1 - eased(change.age_s - 0.3, ANIMATION_S - 0.3)
        _draw_space(canvas, state, rise.space, glow=round(glow * 6) / 10)
    for place, throw in enumerate(THROWS):
        reached = float(state.spaces[place])
        if change and isinstance(event, CompanyAdvanced | BlackMarkerAdvanced):
            before = change.before.spaces[place]
            reached = before + (reached - before) * eased(change.age_s, 0.45)
        x, y = _space_x(state, reached), _lane_y(place)
        trail = _LANES.left + 6, y - 3, max(x - _LANES.left - 6, 1), 6
        canvas.panel(trail, theme.THROW_COLOURS[throw], 3)
        canvas.chip(throw, (x, y), 36)
    if change and rise:
        x, y = _space_x(state, rise.space), _lane_y(THROWS.index(rise.company))
        way = 1 if x + 120 < TRACK.right else -1  # near the end, there is room only behind
        tag = FRect(x - 42 + way * (58 + 12 * eased(change.age_s, 0.5)), y - 15, 84, 30)
        canvas.panel(tag, theme.GOLD, 15)
        canvas.title(f"{rise.value - rise.old_value:+} each", tag.center, 20, theme.INK, width=74)


def _spaces(state: State) -> range:
    return range(1, state.rules.last_space + 1)


def _draw_bare_track(canvas: Canvas, area: FRect, state: State) -> None:
    canvas.panel(area, theme.PANEL)
    canvas.text("Chip value", (area.left + 18, area.top + 25), 20, theme.MUTED, anchor="midleft")
    for place, throw in enumerate(THROWS):
        name, at = COMPANY_NAMES.get(throw, "Black marker"), (area.left + 18, _lane_y(place))
        canvas.text(name, at, 22, face=Face.BOLD, anchor="midleft", width=134)
    for space in _spaces(state):
        _draw_space(canvas, state, space)


def _draw_space(
    canvas: Canvas, state: State, space: int, glow: float = 0, throb: float = 0
) -> None:
    rules = state.rules
    width = _LANES.width / rules.last_space
    left = _space_x(state, space) - width / 2
    area = FRect(left + 2, TRACK.top + 8, width - 4, TRACK.height - 14)
    worth = rules.value(space) / max(rules.values)
    colour = theme.blend(theme.PANEL, theme.PANEL_LIGHT, 0.35 + 0.9 * worth)
    to_go = rules.last_space - space
    if to_go <= _TENSE_SPACES:
        nearness = max(0, 1 - (rules.last_space - max(state.spaces) - 1) / 3)
        alarm = (0.55 + 0.2 * min(nearness, 1) + throb) / (1 + to_go)
        colour = theme.blend(colour, theme.ALARM_DEEP, alarm)
    canvas.panel(area, theme.blend(colour, theme.GOLD, glow), 8)
    for place in range(len(THROWS)):
        canvas.disc((area.centerx, _lane_y(place)), 3, theme.FAINT)
    label = f"{rules.value(space)} · end" if to_go == 0 and width > 80 else str(rules.value(space))
    canvas.title(label, (area.centerx, area.top + 18), 26, theme.GOLD, width=width - 8)
