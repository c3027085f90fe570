"""Finds the beats in a video that comes with none: motion, then a held shape."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from vision.capture.frames import Frame
from vision.detection.classified import ClassifiedHand
from vision.detection.signs import Sign
from vision.tracking.frame_reader import FrameReader
from vision.tracking.readings import Attention, ZoneReading

_MEMORY_S = 2.2
_PUMPING_S = 0.55  # this much motion is a countdown, not a hand going back to rest
_LEAST_MOTION = 0.008
_PALMS_PER_S = 1.5
_DRIFT_PALMS = 0.3
_ROCK_HOLD_S, _SHAPE_HOLD_S = 0.36, 0.19
_ONE_ROUND_S = 0.9
_LEAD_S = 0.25


@dataclass(frozen=True)
class Landing:
    """A hand, or all of them, settling in a throw. With no pumping it may be no round."""

    time_s: float
    after_pumping: bool


class LandingFinder:
    """A finder of landings in one zone. It is fed the readings in order."""

    def __init__(self) -> None:
        self._history: deque[ZoneReading] = deque()
        self._settling: tuple[float, ClassifiedHand] | None = None
        self._seen_s = 0.0
        self._held: Sign | None = None
        self._landed_s = -_MEMORY_S

    @property
    def attention(self) -> Attention:
        """Second looks are worth their cost just after the motion stops."""
        recent = [each.motion for each in self._history][-12:]
        has_stopped = bool(recent) and recent[-1] < _LEAST_MOTION <= max(recent)
        return Attention.VERDICT if has_stopped else Attention.COUNTDOWN

    def observe(self, reading: ZoneReading) -> Landing | None:
        """The landing that this reading confirms, if any."""
        now, seen = reading.time_s, reading.classified
        self._history.append(reading)
        while self._history[0].time_s < now - _MEMORY_S:
            self._history.popleft()
        if seen is None or seen.sure_sign is None:
            return None
        if self._settling is None or not self._continues(self._settling[1], seen, now):
            self._settling = now, seen
        self._seen_s, since_s = now, self._settling[0]
        hold_s = _ROCK_HOLD_S if seen.sign is Sign.ROCK else _SHAPE_HOLD_S
        if now - since_s < hold_s or since_s <= self._landed_s:
            return None
        after_pumping = self._moving_s(self._landed_s, since_s) >= _PUMPING_S
        is_new_shape = seen.sign not in {self._held, Sign.ROCK}
        self._held, self._landed_s = seen.sign, since_s
        counts = seen.sign.throw and (after_pumping or is_new_shape)
        return Landing(since_s, after_pumping) if counts else None

    def _continues(self, first: ClassifiedHand, seen: ClassifiedHand, now: float) -> bool:
        is_in_place = seen.hand.palms_from(first.hand) < _DRIFT_PALMS
        return seen.sign is first.sign and is_in_place and now - self._seen_s < 0.25

    def _moving_s(self, after_s: float, until_s: float) -> float:
        total = 0.0
        for before, reading in pairwise(self._history):
            if after_s < reading.time_s <= until_s:
                step_s = reading.time_s - before.time_s
                moving = reading.motion > _LEAST_MOTION
                if moving and before.classified and reading.classified:
                    palms = reading.classified.hand.palms_from(before.classified.hand)
                    moving = palms > _PALMS_PER_S * step_s / 2
                total += step_s * moving
        return total


def spot_beats(frames: Iterable[Frame], reader: FrameReader) -> list[Landing]:
    """The moments at which hands were thrown."""
    finders = [LandingFinder() for _ in reader.zones]
    landings: list[Landing] = []
    for frame in frames:
        readings = reader.read(frame, [finder.attention for finder in finders])
        found = (finder.observe(reading) for finder, reading in zip(finders, readings, strict=True))
        landings.extend(filter(None, found))
    return beats_from(landings)


def beats_from(landings: Iterable[Landing]) -> list[Landing]:
    """Landings close together are one round, whose beat finds them all in time."""
    rounds: list[list[Landing]] = []
    for landing in sorted(landings, key=lambda landing: landing.time_s):
        if rounds and landing.time_s - rounds[-1][0].time_s < _ONE_ROUND_S:
            rounds[-1].append(landing)
        else:
            rounds.append([landing])
    return [
        Landing(
            round(max(group[0].time_s, group[-1].time_s - _LEAD_S), 3),
            any(landing.after_pumping for landing in group),
        )
        for group in rounds
    ]
