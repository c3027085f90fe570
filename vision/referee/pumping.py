"""Tells a throw that was made from a shape that is only shown."""

import math
from collections.abc import Sequence
from enum import Enum, auto

from vision.detection.classified import ClassifiedHand
from vision.detection.hands import Hand
from vision.detection.signs import Sign
from vision.referee.strokes import JOLT_S, LEAST_STROKE, Stroke, pump_s, strokes, up_to_landing
from vision.tracking.readings import ZoneReading

_PUMP_S = (0.2, 0.8)  # people take from 0.35 to 0.65
_EARLIEST_S = 0.75  # before the beat, so that a throw on "scissors" still counts
_SETTLES_WITHIN_S = 0.35
_LONE_STROKE, _LARGE_STROKE, _LARGEST_STROKE = 0.25, 0.5, 3.0  # in palms
_JUST_BEFORE_S = (0.8, 0.15)
_AT_REST_S = 0.6
_QUIET_S, _QUIET_PALMS = 0.1, 0.15
_SAME_COLUMN = 1.5
_OPEN, _CLOSED = {Sign.PAPER, Sign.SCISSORS}, {Sign.ROCK, Sign.THUMBS_UP}

Sightings = Sequence[ClassifiedHand | None]


class Delivery(Enum):
    """How a hand came by the shape that it holds."""

    SHOWN = auto()  # it was there already, or drifted in
    MADE = auto()  # a fist opened into it, or came down once
    PUMPED = auto()


def delivery(
    readings: Sequence[ZoneReading], held: ClassifiedHand, since_s: float, beat: float
) -> Delivery:
    """How the hand, which has held its shape from `since_s`, came by it on the countdown."""
    if readings[-1].time_s - since_s > _AT_REST_S and _is_stirring(readings, held.hand):
        return Delivery.SHOWN  # another hand has yet to land on it
    all_moves = _strokes_until_still(readings, held.hand, since_s)
    moves = _landing(all_moves, max(beat - _EARLIEST_S, since_s - _SETTLES_WITHIN_S))
    before = _just_before(readings, held.hand, moves[-1].ended_s if moves else since_s)
    if _is_in_rhythm(moves) and (_is_vigorous(moves) or not _waved(before)):
        # A phantom, or a hand in the background, is too small to have made those strokes.
        is_own = max(abs(stroke.fall) for stroke in moves[-3:]) < _LARGEST_STROKE
        return Delivery.PUMPED if is_own else Delivery.MADE
    if since_s < beat - _EARLIEST_S or not _was_fist(before):
        return Delivery.SHOWN
    rise = -moves[-2].fall if len(moves) > 1 else 0.0
    came_down = bool(moves) and moves[-1].fall >= max(_LONE_STROKE, 0.7 * rise)
    has_wandered = any(stroke.fall < -_LARGE_STROKE for stroke in all_moves)
    has_opened = held.sign is not Sign.ROCK and (_is_in_rhythm(all_moves) or not has_wandered)
    return Delivery.MADE if came_down or has_opened else Delivery.SHOWN


def fist_pump_s(readings: Sequence[ZoneReading], hand: Hand, since_s: float) -> float | None:
    """How long a pump took, at any speed, if a fist pumped until `hand` settled at `since_s`."""
    moves = _landing(_strokes_until_still(readings, hand, since_s), since_s - _SETTLES_WITHIN_S)
    if not moves:
        return None
    before = _just_before(readings, hand, moves[-1].ended_s)
    is_fist = _was_fist(before) or (_is_vigorous(moves) and not _waved(before))
    return pump_s(moves) if is_fist else None


def _strokes_until_still(
    readings: Sequence[ZoneReading], hand: Hand, since_s: float
) -> list[Stroke]:
    moves = strokes(readings, hand)
    # Once a hand that has just landed is seen to be still, what rises in its column is not it.
    if moves and moves[-1].fall < 0 and readings[-1].time_s - since_s <= _AT_REST_S:
        return strokes([each for each in readings if each.time_s <= since_s + JOLT_S], hand)
    return moves


def _landing(moves: Sequence[Stroke], earliest_s: float) -> Sequence[Stroke]:
    moves = up_to_landing(moves)
    return moves if moves and moves[-1].ended_s >= earliest_s else ()


def _is_stirring(readings: Sequence[ZoneReading], hand: Hand) -> bool:
    latest = (each.flow for each in readings if readings[-1].time_s - each.time_s <= _QUIET_S)
    return sum(abs(flow.fall_towards(hand)) for flow in latest if flow) > _QUIET_PALMS


def _just_before(readings: Sequence[ZoneReading], hand: Hand, landed_s: float) -> Sightings:
    earliest_s, latest_s = (landed_s - before_s for before_s in _JUST_BEFORE_S)

    def in_column(seen: ClassifiedHand | None) -> ClassifiedHand | None:
        aside = abs(seen.hand.palm_centre[0] - hand.palm_centre[0]) if seen else math.inf
        return seen if aside < _SAME_COLUMN * hand.palm_size else None

    return [
        in_column(each.classified) for each in readings if earliest_s <= each.time_s <= latest_s
    ]


def _is_in_rhythm(moves: Sequence[Stroke]) -> bool:
    return _PUMP_S[0] <= (pump_s(moves) or 0) <= _PUMP_S[1]


def _is_vigorous(moves: Sequence[Stroke]) -> bool:
    """Three large pumps are meant, even by a child who shows each shape as it is called."""
    return len(moves) >= 5 and min(abs(stroke.fall) for stroke in moves[-5:]) >= _LARGE_STROKE


def _waved(sightings: Sightings) -> bool:
    """People who talk move an open hand. A palm that is thrown onto keeps still."""
    hands = [each.hand for each in sightings if each and each.sign in _OPEN]
    is_open = len(hands) > 0.3 * len(sightings)
    return is_open and max(hand.palms_from(hands[-1]) for hand in hands) > LEAST_STROKE


def _was_fist(sightings: Sightings) -> bool:
    seen = [each.sign for each in sightings if each]
    fists = sum(sign in _CLOSED for sign in seen)
    return fists >= max(2, 0.8 * len(seen), 0.4 * len(sightings))
