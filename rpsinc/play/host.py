"""Keeps rounds coming for any contest: starts, voids, pauses and resumes them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Protocol

from game.throws import Throw
from rpsinc.play.seats import Seat
from rpsinc.play.table import Fault, Showing, Table
from vision.readings import Problem
from vision.signs import Sign

UNDO_HOLD_S = 1.4
_VOID_READING_S = 1.6
_VOIDS_BEFORE_HELP = 3
_ABSENT = {Problem.NO_HAND, Problem.NO_PICTURE}


class Contest(Protocol):
    """Whatever the throws are for: the stock game, a showdown or the tutorial."""

    @property
    def seats(self) -> Sequence[Seat]:
        """The two sides."""

    @property
    def wants_round(self) -> bool:
        """Whether another round should follow at once."""

    @property
    def can_undo(self) -> bool:
        """Whether there is something to take back."""

    def computer_throw(self, side: int) -> Throw:
        """The computer's throw. It is asked before the countdown."""

    def objection(self, side: int, throw: Throw) -> Fault | None:
        """Why that side may not make that throw now, if it may not."""

    def enter(self, showing: Showing) -> None:
        """Take in a round, whether it counts or is void."""

    def undo(self) -> None:
        """Take back the last thing done."""


class Why(Enum):
    """Why no rounds are being played."""

    NOT_STARTED = auto()
    ASKED = auto()
    UNDONE = auto()
    CORRECTED = auto()
    HANDS_AWAY = auto()
    MANY_VOIDS = auto()
    CAMERA = auto()
    CLIP_ENDED = auto()


@dataclass(frozen=True)
class Shown:
    """The last round, and when it was revealed."""

    showing: Showing
    at_s: float


class Host:
    """`paused` is None while the rounds run."""

    def __init__(self, contest: Contest, table: Table) -> None:
        self.contest, self.table = contest, table
        self.paused: Why | None = Why.NOT_STARTED
        self.last: Shown | None = None
        self._voids: list[Showing] = []

    @property
    def trouble(self) -> str | None:
        """What is wrong with the camera, if anything."""
        return self.table.watcher.source.trouble if self.table.watcher else None

    @property
    def needs_ready_sign(self) -> bool:
        """Whether there are live hands, whose owners must say that they are ready."""
        return bool(self.table.hand_sides) and not self.table.is_scripted

    def resume(self, wait_s: float = 0.0) -> None:
        """Start the rounds, if the camera allows."""
        self._voids.clear()
        if self.trouble:
            self.pause(Why.CAMERA)
        else:
            self.table.hold()
            self.paused = None
            self._next_round(wait_s)

    def pause(self, why: Why = Why.ASKED) -> None:
        """Stop the rounds. The computer's sealed throw is thrown away."""
        self.table.hold()
        self.paused = why

    def undo(self) -> None:
        """Take back a round. Hands get a pause to see the board; keys carry straight on."""
        if self.contest.can_undo:
            was_running = self.paused is None
            self.pause(Why.UNDONE)
            self.contest.undo()
            self.last = None
            if was_running and not self.needs_ready_sign:
                self.resume()

    def update(self, wall_s: float) -> Showing | None:
        """Move on to the present, and give a round that has just been revealed."""
        showing = self.table.update(wall_s)
        if showing:
            showing = self._ruled(showing)
            self.last = Shown(showing, wall_s)
            self.contest.enter(showing)
            self._carry_on(showing)
        elif self.paused and self.needs_ready_sign:
            if self.table.cues.all_hold(Sign.THUMBS_UP):
                self.resume()
            elif self.table.cues.all_hold(Sign.THUMBS_DOWN, UNDO_HOLD_S):
                self.undo()
        return showing

    def _ruled(self, showing: Showing) -> Showing:
        faults = tuple(
            fault or (self.contest.objection(side, throw) if throw else None)
            for side, (throw, fault) in enumerate(zip(showing.throws, showing.faults, strict=True))
        )
        return replace(showing, faults=faults)

    def _carry_on(self, showing: Showing) -> None:
        is_void = any(showing.faults)
        self._voids = [*self._voids, showing] if is_void else []
        if self.needs_ready_sign and (why := self._reason_to_stop()):
            self.pause(why)
        else:
            self._next_round(_VOID_READING_S if is_void else 0.0)

    def _reason_to_stop(self) -> Why | None:
        if self.trouble:
            return Why.CAMERA
        away = [
            {side for side, fault in enumerate(void.faults) if fault and fault.problem in _ABSENT}
            for void in self._voids
        ]
        if len(away) >= 2 and away[-1] & away[-2]:
            return Why.HANDS_AWAY
        return Why.MANY_VOIDS if len(away) >= _VOIDS_BEFORE_HELP else None

    def _next_round(self, wait_s: float) -> None:
        if not self.contest.wants_round:
            self.table.hold()
        elif self.table.has_run_out:
            self.pause(Why.CLIP_ENDED)
        else:
            self.table.begin(wait_s)
