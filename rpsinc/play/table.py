"""Gathers one round's throws from hands, keys and the computer, on a countdown."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.throws import Throw
from rpsinc.play.cues import Cues
from rpsinc.play.seats import Control, Seat, sides_with
from rpsinc.storage.settings import Pace
from vision.frames import Picture
from vision.pipeline import Ruling
from vision.readings import Problem
from vision.referee import Verdict
from vision.signs import Sign
from vision.watcher import Watcher

COUNT_WORDS = ("Rock", "Paper", "Scissors", "Shoot!")
_TICK_S = {Pace.BRISK: 0.4, Pace.STEADY: 0.48, Pace.RELAXED: 0.56, Pace.THINKING: 0.5}
_TICKS_A_ROUND = {Pace.BRISK: 6, Pace.STEADY: 6, Pace.RELAXED: 8, Pace.THINKING: 6}
_LEAD_TICKS = len(COUNT_WORDS) - 1
_BREATH_S = 0.35
_FIST_HOLD_S = 0.25


@dataclass(frozen=True)
class Fault:
    """Why one side's throw does not count."""

    reason: str
    advice: str
    problem: Problem | None = None

    @classmethod
    def of(cls, problem: Problem) -> "Fault":
        """The fault for an unread hand."""
        return cls(problem.reason, problem.advice, problem)


NO_KEY = Fault("no key pressed", "Press your key during the countdown.")


@dataclass(frozen=True)
class Showing:
    """What each side showed in one round, and anything that voids it."""

    throws: tuple[Throw | None, ...]
    faults: tuple[Fault | None, ...]
    crops: tuple[Picture | None, ...] = (None, None)
    verdict: Verdict | None = None

    @property
    def counted(self) -> tuple[Throw, Throw] | None:
        """Both throws, unless the round is void."""
        first, second = self.throws
        return (first, second) if first and second and not any(self.faults) else None

    def void_reason(self, names: Sequence[str]) -> str | None:
        """Whose throw failed and why, or None if the round stands."""
        named = zip(names, self.faults, strict=False)
        return "; ".join(f"{name}: {fault.reason}" for name, fault in named if fault) or None


class Table:
    """`begin` opens a round, and `update` gives its `Showing` once every throw is in.

    With `beats` the source is a clip, whose rounds fall on those times whatever the pace.
    """

    def __init__(
        self,
        seats: Sequence[Seat],
        watcher: Watcher | None,
        computer_throw: Callable[[int], Throw],
        beats: Sequence[float] | None = None,
    ) -> None:
        self.seats = tuple(seats)
        self.hand_sides = sides_with(Control.HAND, seats)
        self.watcher = watcher if self.hand_sides else None
        self.pace = Pace.STEADY
        self.cues = Cues(len(self.hand_sides))
        self.is_open = False
        self.beat_s: float | None = None
        self.now = 0.0
        self._computer_throw = computer_throw
        self._script = deque(beats) if beats is not None and self.watcher else None
        self._script_announced = False
        self._hidden: dict[int, Throw] = {}
        self._last_beat_s: float | None = None
        self._not_before_s = 0.0

    @property
    def tick_s(self) -> float:
        """The time between two words of the countdown."""
        return _TICK_S[self.pace]

    @property
    def is_scripted(self) -> bool:
        """Whether the beats are a clip's."""
        return self._script is not None

    @property
    def has_run_out(self) -> bool:
        """Whether a clip has no beats left."""
        return self._script is not None and not self._script

    @property
    def has_countdown(self) -> bool:
        """Keys need no rhythm unless they play against a hand."""
        return bool(self.hand_sides) or not sides_with(Control.KEYS, self.seats)

    @property
    def awaits_fists(self) -> bool:
        """Whether the thinking pace is holding the countdown back."""
        return self.is_open and self.has_countdown and self.beat_s is None

    def count(self) -> float | None:
        """The countdown's progress: 0 on "rock", 3 on "shoot", and negative before it starts."""
        if self.beat_s is None:
            return None
        return _LEAD_TICKS + (self.now - self.beat_s) / self.tick_s

    def is_sealed(self, side: int) -> bool:
        """Whether that side's throw is in, though hidden."""
        return side in self._hidden

    def begin(self, wait_s: float = 0.0) -> None:
        """Open a round, whose countdown starts no sooner than `wait_s` from now."""
        self._hidden = {
            side: self._computer_throw(side) for side in sides_with(Control.COMPUTER, self.seats)
        }
        self.is_open, self.beat_s = not self.has_run_out, None
        self._not_before_s = self.now + max(wait_s, _BREATH_S)
        if self.watcher and self._script:
            self._play_script(self.watcher, self._script)
        elif self.is_open and self.has_countdown and not self._is_thinking:
            self.count_down()

    def count_down(self) -> None:
        """Set the beat, in step with the last one if there has been no break."""
        beat_s = max(self.now + _BREATH_S, self._not_before_s) + _LEAD_TICKS * self.tick_s
        if self._last_beat_s is not None and not self._is_thinking:
            ticks = -((self._last_beat_s - beat_s) // self.tick_s)
            beat_s = self._last_beat_s + max(ticks, _TICKS_A_ROUND[self.pace]) * self.tick_s
        self.beat_s = beat_s
        if self.watcher:
            self.watcher.expect(beat_s)

    def hold(self) -> None:
        """Drop the open round, and with it every hidden throw."""
        self.is_open, self.beat_s, self._last_beat_s, self._hidden = False, None, None, {}
        self.cues.spend()
        if self.watcher and self.is_scripted:
            self.watcher.source.set_paused(True)
        elif self.watcher:
            self.watcher.cancel()

    def press(self, side: int, throw: Throw) -> bool:
        """Take a keyboard throw. Once the other hand may be showing, it is too late."""
        is_late = self.beat_s is not None and self.now > self.beat_s + self.tick_s / 2
        if not self.is_open or is_late or self.seats[side].control is not Control.KEYS:
            return False
        self._hidden[side] = throw
        return True

    def update(self, wall_s: float) -> Showing | None:
        """Move on to the present. `wall_s` is the clock used where there is no camera."""
        self.now = self.watcher.source.now() if self.watcher else wall_s
        if self.watcher and self.watcher.latest:
            self.cues.observe(self.watcher.latest.readings)
        if not self.is_open:
            return None
        if self.awaits_fists:
            if self.now >= self._not_before_s and self.cues.all_hold(Sign.ROCK, _FIST_HOLD_S):
                self.count_down()
            return None
        if self.watcher:
            ruling = self._ruling(self.watcher)
            return self._reveal(ruling) if ruling else None
        is_due = self.beat_s is None or self.now >= self.beat_s
        return self._reveal(None) if is_due and len(self._hidden) == len(self.seats) else None

    @property
    def _is_thinking(self) -> bool:
        return self.pace is Pace.THINKING and bool(self.hand_sides)

    def _play_script(self, watcher: Watcher, script: deque[float]) -> None:
        if not self._script_announced:  # all at once, so that none depends on the window's speed
            self._script_announced = True
            for beat_s in script:
                watcher.expect(beat_s)
        self.beat_s = script[0]
        watcher.source.set_paused(False)

    def _ruling(self, watcher: Watcher) -> Ruling | None:
        while ruling := watcher.next_ruling():
            if ruling.verdict.beat_s == self.beat_s:  # others are left over from before a pause
                return ruling
        return None

    def _reveal(self, ruling: Ruling | None) -> Showing:
        sides = range(len(self.seats))
        throws = [self._hidden.get(side) for side in sides]
        faults = [None if throw else NO_KEY for throw in throws]
        crops: list[Picture | None] = [None for _ in sides]
        if ruling:
            for side, call, crop in zip(
                self.hand_sides, ruling.verdict.calls, ruling.crops, strict=True
            ):
                throws[side], crops[side] = call.throw, crop
                faults[side] = Fault.of(call.problem) if call.problem else None
        if self._script:
            self._script.popleft()
        self.is_open, self._last_beat_s, self.beat_s, self._hidden = False, self.beat_s, None, {}
        verdict = ruling.verdict if ruling else None
        return Showing(tuple(throws), tuple(faults), tuple(crops), verdict)
