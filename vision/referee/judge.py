"""Judges one hand on one beat, from timestamped readings alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

from vision.detection.classified import ClassifiedHand
from vision.detection.palm import may_support
from vision.detection.problems import Problem, unread_because
from vision.detection.signs import Sign
from vision.referee.pumping import Delivery, delivery
from vision.referee.timing import Standard, Timing
from vision.referee.verdicts import HandVerdict
from vision.tracking.readings import ZoneReading

LOOK_BACK_S = 0.6
"""Readings from this long before the beat can bear on the shape."""

_LONGEST_MISS_S = 0.11  # a hand lost for longer may have pumped meanwhile
_LONGEST_STALL_S = 0.3
_LONGEST_OPEN_STALL_S = 0.7  # an open hand that is the same on both sides of a stall did not pump
_ROCK_DRIFT = 0.2  # in palms
_SHAPE_DRIFT = 0.4
_CONTRADICTED = 0.15
_SWAY_PALMS = 0.09
_RISE_PALMS, _RISE_WITHIN_S = 0.3, 0.35
_SUSPECT_HOLD_S = 0.33  # half of the slowest pump


@dataclass(frozen=True)
class _Sample:
    time_s: float
    classified: ClassifiedHand


@dataclass(frozen=True)
class _Held:
    sign: Sign
    since_s: float
    classified: ClassifiedHand


def judge(readings: Sequence[ZoneReading], beat_s: float, standard: Standard) -> HandVerdict | None:
    """The verdict, as of the last of `readings`; None while it is too soon to say."""
    now, timing = readings[-1].time_s, standard.timing
    if now > beat_s + timing.deadline_s + _LONGEST_STALL_S:
        return give_up(readings[:-1], beat_s, standard, now)
    beat = beat_s + timing.delay_s
    held = _held_throw(readings, beat, timing)
    if held and standard.is_strict:
        held = _as_delivered(readings, held, beat)
    elif held:
        held = replace(held, classified=_as_shown(held.classified))
    if held is None or held.classified.sure_sign is not held.sign:
        is_due = now >= beat_s + timing.deadline_s
        return give_up(readings, beat_s, standard, now) if is_due else None
    if held.since_s > beat + timing.late_s:
        return HandVerdict(None, Problem.LATE, now, held.classified, held.since_s)
    # A shape that may be shown, and was there all along, says nothing about the time.
    was_there = not standard.is_strict and held.since_s < beat - LOOK_BACK_S + _LONGEST_MISS_S
    landed_s = None if was_there else held.since_s
    return HandVerdict(held.sign.throw, None, now, held.classified, landed_s)


def give_up(
    readings: Sequence[ZoneReading], beat_s: float, standard: Standard, now: float
) -> HandVerdict:
    """The verdict on a hand that never showed a throw, with the likeliest reason."""
    timing = standard.timing
    beat = beat_s + timing.delay_s
    # By the deadline a hand may be pumping again, so look at the time when it had to be there.
    until = beat + timing.late_s + timing.rock_hold_s
    after = [reading for reading in readings if beat <= reading.time_s <= until]
    if not after or after[-1].time_s < beat + timing.rock_locks_s:
        return HandVerdict(None, Problem.NO_PICTURE, now)
    hindered_by = Counter(reading.hindrance for reading in after).most_common(1)[0][0]
    seen = [reading for reading in after if reading.classified]
    if len(seen) < len(after) / 4 and not after[-1].classified:
        return HandVerdict(None, hindered_by or Problem.NO_HAND, now)
    still = _still_run([r for r in after if r.time_s <= seen[-1].time_s], _SHAPE_DRIFT)
    pooled, has_rested = _pooled(still), still[-1].time_s - still[0].time_s >= timing.rock_hold_s
    pooled = pooled if standard.is_strict else _as_shown(pooled)
    shows_throw = pooled.sure_sign is not None and pooled.sign.throw is not None
    problem = unread_because(pooled, hindered_by)
    if shows_throw or not has_rested:
        problem = hindered_by or Problem.MOVING
    if not standard.is_strict:
        return HandVerdict(None, problem, now, pooled)
    landed_s = resting_since(readings)
    so_far = [reading for reading in readings if reading.time_s <= still[-1].time_s]
    if delivery(so_far, pooled, still[0].time_s, beat) is Delivery.SHOWN:
        problem, landed_s = Problem.NOT_THROWN if shows_throw and has_rested else problem, None
    return HandVerdict(None, problem, now, pooled, landed_s)


def resting_since(readings: Sequence[ZoneReading]) -> float | None:
    """When the hand came to rest where it was last seen, whatever it shows."""
    run = _still_run(readings, _ROCK_DRIFT)
    return run[0].time_s if len(run) > 1 else None


def _as_shown(seen: ClassifiedHand) -> ClassifiedHand:
    """With no motion to go by, a level paper may be the palm beneath a fist that was not found."""
    return seen.unconfirmed() if may_support(seen) and not seen.is_sure_alone else seen


def _as_delivered(readings: Sequence[ZoneReading], held: _Held, beat: float) -> _Held | None:
    """A shape that is only shown is no throw, and one that was pumped is the likelier to be."""
    how = delivery(readings, held.classified, held.since_s, beat)
    if how is Delivery.PUMPED:
        return replace(held, classified=held.classified.known_to_be_thrown())
    return held if how is Delivery.MADE else None


def _held_throw(readings: Sequence[ZoneReading], beat: float, timing: Timing) -> _Held | None:
    """The throw that the hand may have settled in. How sure that is, is left to the caller."""
    readings = [reading for reading in readings if reading.time_s >= beat - LOOK_BACK_S]
    if not readings or (latest := readings[-1].classified) is None:
        return None
    now, sign = readings[-1].time_s, latest.known_to_be_thrown().sign
    is_rock = sign is Sign.ROCK
    if not sign.throw or now < beat + (timing.rock_locks_s if is_rock else timing.shape_locks_s):
        return None
    run = _still_run(readings, _ROCK_DRIFT if is_rock else _SHAPE_DRIFT)
    doubts = [n for n, seen in enumerate(run) if seen.classified.chances[sign] < _CONTRADICTED]
    run = run[doubts[-1] + 1 :] if doubts else run
    if len(run) < (3 if is_rock else 2) or now - run[0].time_s < _hold_s(
        sign, readings, run, timing
    ):
        return None
    # What the hand showed long before the beat is not evidence of what it shows now.
    pooled = _pooled([seen for seen in run if seen.time_s >= beat - timing.shape_hold_s])
    return _Held(sign, run[0].time_s, pooled)


def _hold_s(
    sign: Sign, readings: Sequence[ZoneReading], run: list[_Sample], timing: Timing
) -> float:
    if sign is not Sign.ROCK:
        return timing.thumb_hold_s if sign is Sign.THUMBS_DOWN else timing.shape_hold_s
    is_suspect = _is_swaying(run, timing.rock_hold_s) or _has_risen(readings, run)
    return max(timing.rock_hold_s, _SUSPECT_HOLD_S) if is_suspect else timing.rock_hold_s


def _is_swaying(run: list[_Sample], within_s: float) -> bool:
    """A slow, small pump moves little as it turns, but a landed fist moves less."""
    recent = [
        seen.classified.hand for seen in run if run[-1].time_s - seen.time_s < within_s + 0.02
    ]
    heights = [float(hand.palm_centre[1]) for hand in recent]
    return max(heights) - min(heights) > _SWAY_PALMS * recent[-1].palm_size


def _has_risen(readings: Sequence[ZoneReading], run: list[_Sample]) -> bool:
    """A fist that went up to get here may be hovering at the top of a pump."""
    fist, arrived_s = run[-1].classified.hand, run[0].time_s
    drops = [
        float(reading.classified.hand.palm_centre[1] - fist.palm_centre[1]) / fist.palm_size
        for reading in readings
        if reading.classified and arrived_s - _RISE_WITHIN_S <= reading.time_s <= arrived_s
    ]
    return max(drops) > _RISE_PALMS and min(drops) > -_RISE_PALMS


def _still_run(readings: Sequence[ZoneReading], drift: float) -> list[_Sample]:
    """The latest samples, as far back as the hand stayed within `drift` of where it is."""
    run: list[_Sample] = []
    missed = False
    for reading in reversed(readings):
        if reading.classified is None:
            missed = True
            continue
        if run:
            gap = run[-1].time_s - reading.time_s
            moved = reading.classified.hand.palms_from(run[0].classified.hand)
            is_open = reading.classified.sign is run[0].classified.sign is not Sign.ROCK
            stall_s = _LONGEST_OPEN_STALL_S if is_open else _LONGEST_STALL_S
            if gap > (_LONGEST_MISS_S if missed else stall_s) or moved > drift:
                break
        run.append(_Sample(reading.time_s, reading.classified))
        missed = False
    return run[::-1]


def _pooled(run: Sequence[_Sample]) -> ClassifiedHand:
    """The evidence of the whole run, with the latest hand."""
    return reduce(ClassifiedHand.pooled, (seen.classified for seen in reversed(run)))
