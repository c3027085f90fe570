"""Turns readings and beats into verdicts. It has no clock, so a clip always gives the same."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from game.throws import Throw
from vision.follower import Attention
from vision.judge import LOOK_BACK_S, Call, give_up, judge
from vision.readings import Problem, Reading
from vision.timing import Timing

_COUNTDOWN_S = 1.3
_MEMORY_S = 4.0


@dataclass(frozen=True)
class Verdict:
    """The calls on every hand for one beat."""

    beat_s: float
    calls: tuple[Call, ...]

    @property
    def decided_s(self) -> float:
        """The time of the last frame that was needed."""
        return max(call.decided_s for call in self.calls)

    @property
    def throws(self) -> tuple[Throw | None, ...]:
        """What was read."""
        return tuple(call.throw for call in self.calls)


@dataclass
class _OpenRound:
    beat_s: float
    calls: list[Call | None]

    def lock(self, zone: int, call: Call | None) -> None:
        """A hand on the centre line can pass from one zone to the other, but it throws once."""
        locked = [each for each in self.calls if each and each.throw]
        thrown = [each.sighting.hand for each in locked if each.sighting]
        if call and call.sighting and any(map(call.sighting.hand.is_on_top_of, thrown)):
            call = Call(None, Problem.NO_HAND, call.decided_s)
        self.calls[zone] = call


class Referee:
    """Each hand locks on its own, and nothing is told until all have."""

    def __init__(self, timings: Sequence[Timing]) -> None:
        self._timings = timings
        self._readings: list[deque[Reading]] = [deque() for _ in timings]
        self._open: list[_OpenRound] = []

    @property
    def is_waiting(self) -> bool:
        """Whether any beat is still to be judged."""
        return bool(self._open)

    def expect(self, beat_s: float) -> None:
        """Judge the hands on this beat, when it comes."""
        self._open.append(_OpenRound(beat_s, [None] * len(self._timings)))
        self._open.sort(key=lambda opened: opened.beat_s)

    def cancel(self) -> None:
        """Forget the beats that are still to be judged."""
        self._open.clear()

    def attention(self, time_s: float) -> list[Attention]:
        """How closely each zone of the frame at `time_s` must be watched."""
        levels = [Attention.GLANCE] * len(self._timings)
        for opened in self._due(time_s + _COUNTDOWN_S):
            for zone, timing in enumerate(self._timings):
                if opened.calls[zone] is None:
                    is_on = time_s >= opened.beat_s + timing.delay_s
                    level = Attention.VERDICT if is_on else Attention.COUNTDOWN
                    levels[zone] = max(levels[zone], level)
        return levels

    def observe(self, readings: Sequence[Reading]) -> list[Verdict]:
        """Take in one frame's readings, and give the verdicts that they complete."""
        now = readings[0].time_s
        for zone, reading in enumerate(readings):
            self._readings[zone].append(reading)
            for opened in self._due(now + LOOK_BACK_S):
                if opened.calls[zone] is None and (recent := self._recent(zone, opened)):
                    opened.lock(zone, judge(recent, opened.beat_s, self._timings[zone]))
            while self._readings[zone][0].time_s < now - _MEMORY_S:
                self._readings[zone].popleft()
        return self._completed()

    def close_until(self, time_s: float, now: float) -> list[Verdict]:
        """Give up on beats whose deadline is before `time_s`: no more frames are coming."""
        for opened in self._open:
            for zone, timing in enumerate(self._timings):
                if opened.calls[zone] is None and opened.beat_s + timing.deadline_s < time_s:
                    recent = self._recent(zone, opened)
                    opened.calls[zone] = give_up(recent, opened.beat_s, timing, now)
        return self._completed()

    def _due(self, time_s: float) -> list[_OpenRound]:
        return [opened for opened in self._open if opened.beat_s <= time_s]

    def _recent(self, zone: int, opened: _OpenRound) -> list[Reading]:
        since = opened.beat_s + self._timings[zone].delay_s - LOOK_BACK_S
        return [reading for reading in self._readings[zone] if reading.time_s >= since]

    def _completed(self) -> list[Verdict]:
        verdicts = []
        while self._open and all(self._open[0].calls):
            opened = self._open.pop(0)
            verdicts.append(Verdict(opened.beat_s, tuple(filter(None, opened.calls))))
        return verdicts
