"""Judges one hand on one beat, from timestamped readings alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from game.throws import Throw
from vision.readings import Problem, Reading, Sighting, unread_because
from vision.signs import Sign
from vision.timing import Timing

LOOK_BACK_S = 0.6
"""Readings from this long before the beat can matter."""

_LONGEST_MISS_S = 0.11  # a hand lost for longer may have pumped meanwhile
_LONGEST_STALL_S = 0.3
_ROCK_DRIFT = 0.2  # in palms
_SHAPE_DRIFT = 0.4
_CONTRADICTED = 0.15
_SWAY_PALMS = 0.09
_RISE_PALMS, _RISE_WITHIN_S = 0.3, 0.35
_SUSPECT_HOLD_S = 0.33  # half of the slowest pump


@dataclass(frozen=True)
class Call:
    """The ruling on one hand: a throw, or why there is none."""

    throw: Throw | None
    problem: Problem | None
    decided_s: float
    sighting: Sighting | None = None
    landed_s: float | None = None


@dataclass(frozen=True)
class _Seen:
    time_s: float
    sighting: Sighting


def judge(readings: Sequence[Reading], beat_s: float, timing: Timing) -> Call | None:
    """The call, as of the last of `readings`; None while it is too soon to say."""
    now = readings[-1].time_s
    if now > beat_s + timing.deadline_s + _LONGEST_STALL_S:
        return give_up(readings[:-1], beat_s, timing, now)
    beat = beat_s + timing.delay_s
    held = _held_throw(readings, beat, timing)
    if held is None:
        is_due = now >= beat_s + timing.deadline_s
        return give_up(readings, beat_s, timing, now) if is_due else None
    if held.time_s > beat + timing.late_s:
        return Call(None, Problem.LATE, now, held.sighting, held.time_s)
    return Call(held.sighting.sign.throw, None, now, held.sighting, held.time_s)


def give_up(readings: Sequence[Reading], beat_s: float, timing: Timing, now: float) -> Call:
    """The call on a hand that never showed a throw, with the likeliest reason."""
    beat = beat_s + timing.delay_s
    # By the deadline a hand may be pumping again, so look at the time when it had to be there.
    until = beat + timing.late_s + timing.rock_hold_s
    after = [reading for reading in readings if beat <= reading.time_s <= until]
    if not after or after[-1].time_s < beat + timing.rock_locks_s:
        return Call(None, Problem.NO_PICTURE, now)
    hindered_by = Counter(reading.hindrance for reading in after).most_common(1)[0][0]
    seen = [reading for reading in after if reading.sighting]
    if len(seen) < len(after) / 4 and not after[-1].sighting:
        return Call(None, hindered_by or Problem.NO_HAND, now)
    still = _still_run([r for r in after if r.time_s <= seen[-1].time_s], _SHAPE_DRIFT)
    pooled = _pooled(still)
    shows_throw = pooled.sure_sign is not None and pooled.sign.throw is not None
    if shows_throw or still[-1].time_s - still[0].time_s < timing.rock_hold_s:
        return Call(None, hindered_by or Problem.MOVING, now, pooled)
    return Call(None, unread_because(pooled, hindered_by), now, pooled)


def resting_since(readings: Sequence[Reading]) -> float | None:
    """When the hand came to rest where it was last seen, whatever it shows."""
    run = _still_run(readings, _ROCK_DRIFT)
    return run[0].time_s if len(run) > 1 else None


def _held_throw(readings: Sequence[Reading], beat: float, timing: Timing) -> _Seen | None:
    """The throw that the hand has settled in, and since when."""
    now, latest = readings[-1].time_s, readings[-1].sighting
    if latest is None or latest.sign.throw is None:
        return None
    sign = latest.sign
    is_rock = sign is Sign.ROCK
    if now < beat + (timing.rock_locks_s if is_rock else timing.shape_locks_s):
        return None
    run = _still_run(readings, _ROCK_DRIFT if is_rock else _SHAPE_DRIFT)
    doubts = [n for n, seen in enumerate(run) if seen.sighting.chances[sign] < _CONTRADICTED]
    run = run[doubts[-1] + 1 :] if doubts else run
    if len(run) < (3 if is_rock else 2) or now - run[0].time_s < _hold_s(
        sign, readings, run, timing
    ):
        return None
    # What the hand showed long before the beat is not evidence of what it shows now.
    pooled = _pooled([seen for seen in run if seen.time_s >= beat - timing.shape_hold_s])
    return _Seen(run[0].time_s, pooled) if pooled.sure_sign is sign else None


def _hold_s(sign: Sign, readings: Sequence[Reading], run: list[_Seen], timing: Timing) -> float:
    if sign is not Sign.ROCK:
        return timing.thumb_hold_s if sign is Sign.THUMBS_DOWN else timing.shape_hold_s
    is_suspect = _is_swaying(run, timing.rock_hold_s) or _has_risen(readings, run)
    return max(timing.rock_hold_s, _SUSPECT_HOLD_S) if is_suspect else timing.rock_hold_s


def _is_swaying(run: list[_Seen], within_s: float) -> bool:
    """A slow, small pump moves little as it turns, but a landed fist moves less."""
    recent = [seen.sighting.hand for seen in run if run[-1].time_s - seen.time_s < within_s + 0.02]
    heights = [float(hand.palm_centre[1]) for hand in recent]
    return max(heights) - min(heights) > _SWAY_PALMS * recent[-1].palm_size


def _has_risen(readings: Sequence[Reading], run: list[_Seen]) -> bool:
    """A fist that went up to get here may be hovering at the top of a pump."""
    fist, arrived_s = run[-1].sighting.hand, run[0].time_s
    drops = [
        float(reading.sighting.hand.palm_centre[1] - fist.palm_centre[1]) / fist.palm_size
        for reading in readings
        if reading.sighting and arrived_s - _RISE_WITHIN_S <= reading.time_s <= arrived_s
    ]
    return max(drops) > _RISE_PALMS and min(drops) > -_RISE_PALMS


def _still_run(readings: Sequence[Reading], drift: float) -> list[_Seen]:
    """The latest sightings, as far back as the hand stayed within `drift` of where it is."""
    run: list[_Seen] = []
    missed = False
    for reading in reversed(readings):
        if reading.sighting is None:
            missed = True
            continue
        if run:
            gap = run[-1].time_s - reading.time_s
            moved = reading.sighting.hand.palms_from(run[0].sighting.hand)
            if gap > (_LONGEST_MISS_S if missed else _LONGEST_STALL_S) or moved > drift:
                break
        run.append(_Seen(reading.time_s, reading.sighting))
        missed = False
    return run[::-1]


def _pooled(run: Sequence[_Seen]) -> Sighting:
    """The evidence of the whole run, with the latest hand."""
    return reduce(Sighting.pooled, (seen.sighting for seen in reversed(run)))
