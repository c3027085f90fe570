"""The ups and downs of a pumping hand, from the flow of the picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from vision.detection.hands import Hand
from vision.detection.signs import Sign
from vision.tracking.readings import ZoneReading

LEAST_STROKE = 0.15
"""In palms. A hand that is held out sways less."""
JOLT_S = 0.12
_CREEP = 0.02
_SLOW_STEP_S, _REACH = 0.06, 3.0


@dataclass(frozen=True)
class Stroke:
    """One way of a pump: when it ended, and how many palms it came down. Going up is negative."""

    ended_s: float
    fall: float


def strokes(readings: Sequence[ZoneReading], hand: Hand) -> list[Stroke]:
    """The strokes of whatever moved above the place where `hand` is now."""
    found: list[Stroke] = []
    height = started_at = lowest = highest = 0.0
    for before, reading in pairwise((*readings[:1], *readings)):
        step = _fall(before, reading, hand)
        height += step
        lowest, highest = min(lowest, height), max(highest, height)
        way = found[-1].fall if found else 0.0
        if (height - started_at - way) * way > 0:  # further the same way
            ended_s = reading.time_s if abs(step) > _CREEP else found[-1].ended_s
            found[-1] = Stroke(ended_s, height - started_at)
            continue
        turn = started_at + way if found else (lowest if step > 0 else highest)
        if abs(height - turn) >= LEAST_STROKE:
            found.append(Stroke(reading.time_s, height - turn))
            started_at = turn
    return found


def _fall(before: ZoneReading, now: ZoneReading, hand: Hand) -> float:
    """By the flow. On a slow camera a fist outruns that, so its own leap counts instead."""
    fists = [
        each.hand for each in (before.classified, now.classified) if each and each.sign is Sign.ROCK
    ]
    if len(fists) == 2 and now.time_s - before.time_s > _SLOW_STEP_S:
        right, down = (fists[1].palm_centre - fists[0].palm_centre) / hand.palm_size
        if abs(down) > max(LEAST_STROKE, abs(right)) and fists[1].palms_from(hand) < _REACH:
            return float(down)
    return now.flow.fall_towards(hand) if now.flow else 0.0


def up_to_landing(moves: Sequence[Stroke]) -> Sequence[Stroke]:
    """`moves` as far as the fall that the hand landed with; none if it has gone up again since."""
    if len(moves) > 1 and moves[-1].fall < 0:
        fall, rise = moves[-2:]
        is_rebound = -rise.fall < fall.fall / 2 or rise.ended_s - fall.ended_s < JOLT_S
        moves = moves[:-1] if is_rebound else moves
    return moves if moves and moves[-1].fall > 0 else ()


def pump_s(moves: Sequence[Stroke]) -> float | None:
    """How long a pump takes, if `moves` end in one of three even strokes.

    Flow loses a hand that opens as it falls, so the last two strokes need only keep the time.
    """
    if (last := _even_pump_s(moves)) or not (before := _even_pump_s(moves[:-2])):
        return last
    return before if moves[-1].ended_s - moves[-3].ended_s < 1.5 * before else None


def _even_pump_s(moves: Sequence[Stroke]) -> float | None:
    if len(moves) < 3:
        return None
    sizes = [abs(stroke.fall) for stroke in moves[-3:]]
    return moves[-1].ended_s - moves[-3].ended_s if max(sizes) < 3 * min(sizes) else None
