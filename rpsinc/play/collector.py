"""Gathers one round's throws from hands, keys and the computer."""

from game.throws import Throw
from rpsinc.config.seats import Control, Seat, sides_with
from rpsinc.config.settings import Pace
from rpsinc.play.countdown import TICK_S, Countdown
from rpsinc.play.modes.mode import Mode
from rpsinc.play.rounds import RoundResult
from rpsinc.play.video import VideoInput

_BREATH_S = 0.35


class ThrowCollector:
    """One open round. `sealed` holds the throws that are in, and is never shown.

    Its countdown starts no sooner than `earliest_s`, and in step with the one `after` which it
    comes. A clip's rounds fall on its own beats, whatever the pace.
    """

    def __init__(
        self,
        seats: tuple[Seat, ...],
        video: VideoInput,
        sealed: dict[int, Throw],
        pace: Pace,
        earliest_s: float,
        after: Countdown | None,
    ) -> None:
        self.sealed = sealed
        self.countdown: Countdown | None = None
        self._seats, self._pace, self._earliest_s, self._after = seats, pace, earliest_s, after
        self._video = video if sides_with(Control.HAND, seats) else None

    @property
    def awaits_fists(self) -> bool:
        """Whether the thinking pace is holding the countdown back."""
        return bool(self._video) and self._pace is Pace.THINKING and self.countdown is None

    def press(self, side: int, throw: Throw, now: float) -> bool:
        """Take a keyboard throw. A hand may open early, so against one the first key is final."""
        is_late = self.countdown is not None and now > self.countdown.beat_s
        is_final = self._video is not None and side in self.sealed
        if is_late or is_final or self._seats[side].control is not Control.KEYS:
            return False
        self.sealed[side] = throw
        return True

    def count_down(self, now: float, *, has_fists: bool) -> None:
        """Set the beat, if it is time to. Keys need no rhythm unless they play against a hand."""
        video, is_new = self._video, self.countdown is None
        has_rhythm = video or not sides_with(Control.KEYS, self._seats)
        is_ready = not self.awaits_fists or (has_fists and now >= self._earliest_s)
        if video and (beat_in_s := video.next_beat_in_s) is not None:
            self.countdown = Countdown(now + beat_in_s, TICK_S[self._pace])  # a clip may lag
        elif is_new and has_rhythm and is_ready:
            earliest_s = max(now + _BREATH_S, self._earliest_s)
            self.countdown = Countdown.starting(earliest_s, self._pace, self._after)
        if video and is_new and self.countdown:
            video.expect(self.countdown.beat_s)

    def result(self, now: float, mode: Mode) -> RoundResult | None:
        """The round, once every throw is in."""
        verdict = None
        if self._video:
            is_in = bool(self.countdown and (verdict := self._video.next_verdict()))
        else:
            is_due = self.countdown is None or now >= self.countdown.beat_s
            is_in = is_due and len(self.sealed) == len(self._seats)
        if not is_in:
            return None
        return RoundResult.judged(self._seats, self.sealed, verdict, mode.objection)
