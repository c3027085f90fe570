"""The rhythm of the rounds."""

import math
from dataclasses import dataclass

from rpsinc.config.settings import Pace

COUNT_WORDS = ("Rock", "Paper", "Scissors", "Shoot!")
TICK_S = {Pace.BRISK: 0.4, Pace.STEADY: 0.48, Pace.RELAXED: 0.56, Pace.THINKING: 0.5}
_TICKS_A_ROUND = {Pace.BRISK: 6, Pace.STEADY: 6, Pace.RELAXED: 8, Pace.THINKING: 0}
_LEAD_TICKS = len(COUNT_WORDS) - 1


@dataclass(frozen=True)
class Countdown:
    """The words before a throw: `tick_s` apart, with "shoot" on `beat_s`."""

    beat_s: float
    tick_s: float

    @classmethod
    def starting(cls, earliest_s: float, pace: Pace, after: "Countdown | None") -> "Countdown":
        """The first that starts from `earliest_s` on, in step with the one before if any."""
        tick_s = TICK_S[pace]
        beat_s = earliest_s + _LEAD_TICKS * tick_s
        if after and _TICKS_A_ROUND[pace]:
            ticks = max(math.ceil((beat_s - after.beat_s) / tick_s), _TICKS_A_ROUND[pace])
            beat_s = after.beat_s + ticks * tick_s
        return cls(beat_s, tick_s)

    def count(self, now: float) -> float:
        """Its progress: 0 on "rock", 3 on "shoot", and negative before it starts."""
        return _LEAD_TICKS + (now - self.beat_s) / self.tick_s
