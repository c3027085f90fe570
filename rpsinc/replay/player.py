"""Plays verdicts that have already been reached, through the controller of live play."""

from collections.abc import Sequence
from typing import Generic

from typing_extensions import override

from game.throws import Throw
from rpsinc.play.controller import GameController
from rpsinc.play.rounds import RoundResult
from rpsinc.play.video import VideoInput
from rpsinc.play.view import ModeT, RoundPlayed
from vision.referee.verdicts import BeatVerdict


class VerdictPlayer(VideoInput, Generic[ModeT]):
    """A controller for `mode`, and its source of hands: whatever verdict `play` is given."""

    is_scripted = True

    def __init__(self, mode: ModeT) -> None:
        self._verdict: BeatVerdict | None = None
        self._controller = GameController(mode, self)
        self._controller.attend()

    @property
    def mode(self) -> ModeT:
        """The game so far."""
        return self._controller.view.mode

    def play(self, verdict: BeatVerdict, keys: Sequence[Throw | None] = ()) -> RoundResult:
        """One round. Any side with no hand throws what `keys` has for it."""
        self._controller.update(verdict.beat_s)
        for side, throw in enumerate(keys):
            if throw:
                self._controller.throw(side, throw)
        self._verdict = verdict
        events = self._controller.update(verdict.decided_s)
        return next(event.result for event in events if isinstance(event, RoundPlayed))

    @property
    @override
    def next_beat_in_s(self) -> float:
        return 0.0

    @override
    def next_verdict(self) -> BeatVerdict | None:
        verdict, self._verdict = self._verdict, None
        return verdict
