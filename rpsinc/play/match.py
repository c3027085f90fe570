"""One stock game being played: its computer, its tally, and its saving."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from game.opponents.computer import Computer
from game.stock import State, Throws
from game.throws import Throw
from rpsinc.play.seats import Control, Seat, sides_with
from rpsinc.play.table import Fault, Showing
from rpsinc.play.taping import Taping
from rpsinc.storage.records import RecordBook, Result
from rpsinc.storage.saved_game import SavedGame
from rpsinc.storage.saves import Slot

BANNED = Fault("thumbs-down twice running", "Throw rock, paper or scissors this time.")


@dataclass(frozen=True)
class Ledger:
    """Where a game is kept. The demo has none."""

    slot: Slot
    records: RecordBook


class Match:
    """A `Contest`. Every change is saved as it happens."""

    def __init__(
        self,
        saved: SavedGame,
        rng: np.random.Generator,
        ledger: Ledger | None = None,
        taping: Taping | None = None,
    ) -> None:
        self.game, self.seats, self.tally = saved.game(), saved.seats, saved.tally
        self.taping = taping
        self.tiebreak_winner: int | None = None
        self.computers = {
            side: Computer(self.seats[side].level, saved.rules, side, rng)
            for side in sides_with(Control.COMPUTER, self.seats)
        }
        self._ledger = ledger
        self._last_void: Showing | None = None

    @property
    def names(self) -> tuple[str, str]:
        """The two players."""
        return self.seats[0].name, self.seats[1].name

    @property
    def is_kept(self) -> bool:
        """Whether it is saved, and goes into the records."""
        return self._ledger is not None

    @property
    def wants_round(self) -> bool:
        """Whether the game goes on."""
        return not self.game.state.finished

    @property
    def can_undo(self) -> bool:
        """Whether any round has counted."""
        return bool(self.game.rounds)

    @property
    def winner(self) -> int | None:
        """Who won, on points or by the tiebreak."""
        return self.game.state.winner if self.tiebreak_winner is None else self.tiebreak_winner

    @property
    def last_throws(self) -> tuple[Throw | None, ...] | None:
        """What was read in the last round, void or not."""
        if self._last_void:
            return self._last_void.throws
        return self.game.rounds[-1].throws if self.game.rounds else None

    @property
    def before_last_round(self) -> State:
        """The board on which the last round, void or not, was thrown."""
        return self.game.state if self._last_void else self.game.undo().state

    def written(self) -> SavedGame:
        """The game as it is saved."""
        rounds = tuple(played.throws for played in self.game.rounds)
        return SavedGame(rules=self.game.rules, seats=self.seats, rounds=rounds, tally=self.tally)

    def computer_throw(self, side: int) -> Throw:
        """A fresh draw, made from the finished rounds alone."""
        return self.computers[side].choose(self.game)

    def objection(self, side: int, throw: Throw) -> Fault | None:
        """The ban on a second thumbs-down."""
        return None if throw in self.game.state.legal_throws(side) else BANNED

    def enter(self, showing: Showing) -> None:
        """Play the round, or count it as void."""
        throws = showing.counted
        self._last_void = None if throws else showing
        if throws:
            self.game = self.game.play(throws)
        else:
            self.tally = self.tally.plus(voids=1)
        step = len(self.game.rounds) if throws else None
        self._keep(lambda taping: taping.add_round(showing, self.seats, step))

    def undo(self) -> None:
        """Take back the last round that counted."""
        if self.game.state.finished and self._ledger:
            self._ledger.records.enter(self._ledger.slot.path.stem, None)
        self.game, self._last_void, self.tiebreak_winner = self.game.undo(), None, None
        self.tally = self.tally.plus(undos=1)
        self._keep(lambda taping: taping.undo_to(len(self.game.rounds)))

    def correct(self, throws: Throws) -> None:
        """Replace the last round, void or not, by what was really thrown."""
        was_finished = self.game.state.finished
        self.game = (self.game if self._last_void else self.game.undo()).play(throws)
        if was_finished and self._ledger:
            self._ledger.records.enter(self._ledger.slot.path.stem, None)
        was_void, self._last_void, self.tiebreak_winner = bool(self._last_void), None, None
        self.tally = self.tally.plus(corrections=1)
        step = len(self.game.rounds)
        self._keep(lambda taping: taping.correct(throws, step, was_void=was_void))

    def count_hint(self) -> None:
        """Note that a hint was shown."""
        self.tally = self.tally.plus(hints=1)
        self._keep()

    def reseat(self, seats: tuple[Seat, Seat]) -> None:
        """Let people change between hand and keys, or take up a profile."""
        self.seats = seats
        self._keep()

    def settle_tie(self, winner: int) -> None:
        """Enter the result of a showdown after a draw."""
        self.tiebreak_winner = winner
        self._keep()

    def close(self) -> None:
        """Finish the recording, and let the game be resumed."""
        if self.taping:
            self.taping.close()
        if self._ledger:
            self._ledger.slot.release()

    def _keep(self, note: Callable[[Taping], None] | None = None) -> None:
        written = self.written()
        if self._ledger and self.game.state.finished:
            first, second = self.game.state.scores
            game_id = self._ledger.slot.path.stem
            result = Result(
                game_id=game_id,
                names=self.names,
                scores=(first, second),
                winner=self.winner,
                tally=self.tally,
            )
            self._ledger.records.enter(game_id, result)
            self._ledger.slot.discard()
        elif self._ledger and self.game.rounds:
            self._ledger.slot.save(written)
        elif self._ledger:
            self._ledger.slot.discard()
        if self.taping:
            if note:
                note(self.taping)
            self.taping.save(written)
