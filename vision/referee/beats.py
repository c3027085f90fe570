"""Finds the beats in a video that comes with none: pumping, then a held shape."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from vision.capture.frames import Frame
from vision.detection.classified import ClassifiedHand
from vision.detection.signs import Sign
from vision.referee.pumping import fist_pump_s
from vision.tracking.frame_reader import FrameReader
from vision.tracking.readings import Attention, ZoneReading

_MEMORY_S = 4.5  # two pumps, even in slow motion
_LEAST_MOTION = 0.008
_ROCK_DRIFT, _SHAPE_DRIFT = 0.3, 0.45  # in palms
_LONGEST_MISS_S = 0.25
_LEAST_HOLD_S = 0.32  # the briefest real throw is held for 0.4
_ROCK_HOLD_S = 0.6  # with no beat to go by, a briefer fist is as likely to be emphasis
_HOLD_PUMPS = 0.6  # at any speed, a hand lingers for less than this at the turn of a pump
_SHOWN_HOLD_S, _SHOWN_SHARE = 0.6, 0.3
_READY_S = 1.3  # a fist that pauses this shortly before a throw was only getting ready
_ONE_ROUND_S = 0.9
_LEAD_S = 0.25


@dataclass(frozen=True)
class Landing:
    """A hand, or all of them, settling in a throw. With no pumping it may be no round."""

    time_s: float
    after_pumping: bool


@dataclass
class _Hold:
    first: ClassifiedHand
    since_s: float
    until_s: float
    pump_s: float | None = None

    @property
    def seconds(self) -> float:
        return self.until_s - self.since_s

    def continues(self, seen: ClassifiedHand, now: float) -> bool:
        drift = _SHAPE_DRIFT if self.is_shape else _ROCK_DRIFT
        is_in_place = seen.hand.palms_from(self.first.hand) < drift
        return seen.sign is self.first.sign and is_in_place and now - self.until_s < _LONGEST_MISS_S

    @property
    def is_shape(self) -> bool:
        """Whether it is a throw that no hand makes by resting."""
        return self.first.sign.throw is not None and self.first.sign is not Sign.ROCK

    @property
    def is_thrown(self) -> bool:
        if self.pump_s is None or not self.first.sign.throw:
            return False
        return self.seconds >= max(_HOLD_PUMPS * self.pump_s, 0 if self.is_shape else _ROCK_HOLD_S)


class LandingFinder:
    """A finder of landings in one zone. It is fed the readings in order."""

    def __init__(self) -> None:
        self._history: deque[ZoneReading] = deque()
        self._settling: _Hold | None = None
        self._holds: list[_Hold] = []
        self._started_s: float | None = None

    @property
    def attention(self) -> Attention:
        """Second looks are worth their cost just after the motion stops."""
        recent = [each.motion for each in self._history][-12:]
        has_stopped = bool(recent) and recent[-1] < _LEAST_MOTION <= max(recent)
        return Attention.VERDICT if has_stopped else Attention.COUNTDOWN

    def observe(self, reading: ZoneReading) -> None:
        """Take in the next reading."""
        now, seen = reading.time_s, reading.classified
        self._started_s = now if self._started_s is None else self._started_s
        self._history.append(reading)
        while self._history[0].time_s < now - _MEMORY_S:
            self._history.popleft()
        if seen is None or seen.sure_sign is None:
            return
        if not ((hold := self._settling) and hold.continues(seen, now)):
            hold = self._settling = _Hold(seen, now, now)
        hold.until_s = now
        if hold.seconds >= _LEAST_HOLD_S and not (self._holds and self._holds[-1] is hold):
            hold.pump_s = fist_pump_s(list(self._history), seen.hand, hold.since_s)
            if self._holds and _is_emphasis(self._holds[-1], hold):
                hold.pump_s = None
            self._holds.append(hold)

    def landings(self) -> list[Landing]:
        """The throws so far."""
        thrown = [hold for hold in self._holds if hold.is_thrown]
        pumped = [
            Landing(hold.since_s, after_pumping=True)
            for hold, following in zip(thrown, [*thrown[1:], None], strict=False)
            if not (following and _leads_into(hold, following))
        ]
        return pumped + self._shown()

    def _shown(self) -> list[Landing]:
        """Shapes with no pumping count in a video that is given over to them, unlike a talk."""
        steady = [hold for hold in self._holds if hold.seconds >= _SHOWN_HOLD_S]
        shapes = [hold for hold in self._holds if hold.is_shape]
        length_s = self._history[-1].time_s - (self._started_s or 0) if self._history else 0
        if sum(hold.seconds for hold in shapes) < _SHOWN_SHARE * length_s:
            return []
        return [
            Landing(hold.since_s, after_pumping=False)
            for before, hold in zip([None, *steady], steady, strict=False)
            if hold.is_shape and not hold.is_thrown
            if not (before and before.first.sign is hold.first.sign)
        ]


def _is_emphasis(before: _Hold, hold: _Hold) -> bool:
    """A fist that stayed put for most of its last pump was only shaken."""
    if hold.is_shape or hold.pump_s is None:
        return False
    stayed_s = before.until_s - max(before.since_s, hold.since_s - hold.pump_s)
    return stayed_s >= _HOLD_PUMPS * hold.pump_s


def _leads_into(hold: _Hold, following: _Hold) -> bool:
    return hold.first.sign is Sign.ROCK and following.since_s - hold.since_s < _READY_S


def spot_beats(frames: Iterable[Frame], reader: FrameReader) -> list[Landing]:
    """The moments at which hands were thrown."""
    finders = [LandingFinder() for _ in reader.zones]
    for frame in frames:
        readings = reader.read(frame, [finder.attention for finder in finders])
        for finder, reading in zip(finders, readings, strict=True):
            finder.observe(reading)
    return beats_from([landing for finder in finders for landing in finder.landings()])


def beats_from(landings: Sequence[Landing]) -> list[Landing]:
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
