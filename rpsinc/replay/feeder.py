"""Plays verdicts that have already been reached, through the controller of live play."""

from collections.abc import Sequence
from typing import Generic

from game.throws import Throw
from rpsinc.config.reading import ReadingSetup
from rpsinc.play.controller import GameController
from rpsinc.play.rounds import RoundResult
from rpsinc.play.video import OnFrame, VideoInput
from rpsinc.play.view import ModeT, RoundPlayed
from vision.referee.verdicts import BeatVerdict


class VerdictFeeder(VideoInput, Generic[ModeT]):
    """A controller for `mode`, and its source of hands: whatever verdict `play` is given."""

    is_scripted, is_strict = True, False

    def __init__(self, mode: ModeT) -> None:
        super().__init__(None)
        self._verdict: BeatVerdict | None = None
        self._controller = GameController(mode, self)
        self._controller.activate()

    @property
    def mode(self) -> ModeT:
        """The game so far."""
        return self._controller.view.mode

    def play(self, verdict: BeatVerdict, pressed: Sequence[int] = ()) -> RoundResult:
        """One round. The `pressed` sides had sealed a legal throw; which one cannot void it."""
        self._controller.update(verdict.beat_s)
        for side in pressed:
            self._controller.throw(side, Throw.ROCK)
        self._verdict = verdict
        events = self._controller.update(verdict.decided_s)
        return next(event.result for event in events if isinstance(event, RoundPlayed))

    @property
    def next_beat_in_s(self) -> float:
        return 0.0

    def watch(self, setup: ReadingSetup, on_frame: OnFrame | None = None) -> None:
        """The hands have been read already."""

    def next_verdict(self) -> BeatVerdict | None:
        verdict, self._verdict = self._verdict, None
        return verdict
