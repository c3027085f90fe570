"""Showdown being played: a whole sitting, or one test to break a tie."""

from collections.abc import Sequence

import numpy as np

from game.showdown.duel import SIDES, Duel, Exchange, throw_round
from game.showdown.odds import should_bank
from game.showdown.sitting import Sitting
from game.throws import SHAPES, Throw
from rpsinc.play.seats import Control, Seat
from rpsinc.play.table import Fault, Showing
from rpsinc.play.taping import Taping
from rpsinc.storage.saved_sitting import SavedSitting
from rpsinc.storage.saves import Slot

NO_THUMBS = Fault("thumbs-down is no throw here", "Throw rock, paper or scissors.")


class PlainTest:
    """A `Contest`: one test with no powers. A sitting's tests build on it."""

    def __init__(self, seats: Sequence[Seat], rng: np.random.Generator) -> None:
        self.seats, self._rng = seats, rng
        self._exchanges: list[Exchange] = []

    @property
    def exchanges(self) -> list[Exchange]:
        """The rounds so far."""
        return self._exchanges

    @property
    def duel(self) -> Duel:
        """The test as it stands."""
        return self.exchanges[-1].duel if self.exchanges else Duel()

    @property
    def bank_offer(self) -> int | None:
        """The side that must say whether it banks, before there can be a countdown."""
        return None

    @property
    def wants_round(self) -> bool:
        """Whether a countdown should follow."""
        return self.duel.winner is None and self.bank_offer is None

    @property
    def can_undo(self) -> bool:
        """Whether a round has been played."""
        return bool(self.exchanges)

    def computer_throw(self, side: int) -> Throw:  # noqa: ARG002
        """At random, which is the equilibrium here, and what the odds assume."""
        return SHAPES[self._rng.integers(len(SHAPES))]

    def objection(self, side: int, throw: Throw) -> Fault | None:  # noqa: ARG002
        """Thumbs-down is void."""
        return None if throw in SHAPES else NO_THUMBS

    def enter(self, showing: Showing) -> None:
        """Play the round, if it counts."""
        if showing.counted:
            self._exchanges.append(throw_round(self.duel, showing.counted))

    def undo(self) -> None:
        """Take back the last round."""
        self._exchanges.pop()


class Evening:
    """A sitting that is saved after every change."""

    def __init__(self, saved: SavedSitting, slot: Slot, taping: Taping | None = None) -> None:
        self.sitting, self.controls = saved.sitting, list(saved.controls)
        self.taping, self._slot = taping, slot

    @property
    def step(self) -> int:
        """How many rounds have counted all evening."""
        return sum(len(turn.moves) for turn in self.sitting.turns)

    def control_of(self, character: int | None) -> Control:
        """How that character throws; None is the game master."""
        return self.controls[-1 if character is None else character]

    def set_control(self, character: int | None, control: Control) -> None:
        """Change how somebody throws."""
        self.controls[-1 if character is None else character] = control
        self.become(self.sitting)

    def become(self, sitting: Sitting) -> None:
        """Go on to `sitting`, and save it."""
        self.sitting = sitting
        saved = SavedSitting(sitting=sitting, controls=tuple(self.controls))
        if sitting.turns:
            self._slot.save(saved)
        else:
            self._slot.discard()
        if self.taping:
            self.taping.undo_to(self.step)
            self.taping.save(saved)

    def close(self) -> None:
        """Finish the recording, and let the sitting be resumed."""
        if self.taping:
            self.taping.close()
        self._slot.release()


class TurnTest(PlainTest):
    """The test of an evening's open turn, with its powers."""

    def __init__(self, evening: Evening, profiles: Sequence[str], rng: np.random.Generator) -> None:
        self.evening, self.turn = evening, evening.sitting.turns[-1]
        known = {name.casefold(): name for name in profiles}
        sides = zip(evening.sitting.names(self.turn), self.turn.characters, strict=True)
        seats = [
            Seat(
                name=name, control=evening.control_of(character), profile=known.get(name.casefold())
            )
            for name, character in sides
        ]
        super().__init__(seats, rng)
        self._declined: set[int] = set()
        self._follow()

    @property
    def duel(self) -> Duel:
        """The test as it stands."""
        return self._duel

    @property
    def bank_offer(self) -> int | None:
        """The actor is asked first."""
        return next((s for s in SIDES if self.duel.can_bank(s) and s not in self._declined), None)

    def computer_banks(self, side: int) -> bool:
        """The computer spends a bank at the best moment."""
        return should_bank(self.duel, side)

    def answer_offer(self, *, banks: bool) -> None:
        """Take the round with the bank on offer, or keep it for now."""
        side = self.bank_offer
        if banks:
            self._become(self.evening.sitting.play(1 if side else 0))
        elif side is not None:
            self._declined.add(side)

    def enter(self, showing: Showing) -> None:
        """Play the round, if it counts. A void one is thrown again without asking about banks."""
        if taping := self.evening.taping:
            taping.add_round(
                showing, self.seats, self.evening.step + 1 if showing.counted else None
            )
        if showing.counted:
            self._become(self.evening.sitting.play(showing.counted))

    def undo(self) -> None:
        """Take back the last round, and with it any bank that it spent."""
        self._become(self.evening.sitting.undo())

    def _become(self, sitting: Sitting) -> None:
        self.evening.become(sitting)
        self._declined.clear()
        self._follow()

    def _follow(self) -> None:
        self._exchanges, self._duel = self.evening.sitting.exchanges(), self.evening.sitting.duel()
