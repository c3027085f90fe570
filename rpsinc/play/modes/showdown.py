"""Showdown, as modes: a whole sitting, or one test by itself."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from game.showdown.difficulty import Difficulty
from game.showdown.duel import SIDES, Duel, DuelRound, Move, play_move
from game.showdown.odds import should_bank
from game.showdown.sitting import Sitting, Turn
from game.throws import Throw
from rpsinc.config.seats import Seat
from rpsinc.play.modes.mode import Offer, OfferingMode
from rpsinc.storage.save_formats import SavedSitting


@dataclass(frozen=True)
class DuelMode(OfferingMode):
    """One test. The computer throws at random, which is the equilibrium here."""

    rounds: tuple[DuelRound, ...] = ()
    opening: Duel = Duel()
    # The sides that have kept their bank in this round.
    declined: frozenset[int] = field(default=frozenset(), compare=False)

    @property
    def duel(self) -> Duel:
        """The test as it stands."""
        return self.rounds[-1].duel if self.rounds else self.opening

    @property
    def step(self) -> int:
        return len(self.rounds)

    @property
    def is_over(self) -> bool:
        return self.duel.winner is not None

    @property
    def news(self) -> str:
        return self.rounds[-1].sentence(self.names) if self.rounds else ""

    @cached_property
    def offer(self) -> Offer[Self] | None:
        """A side with a banked win may take the round without throwing."""
        for side in SIDES:
            if self.duel.can_bank(side) and side not in self.declined:
                kept = replace(self, declined=self.declined | {side})
                return Offer(
                    side, self._after(1 if side else 0), kept, should_bank(self.duel, side)
                )
        return None

    def play(self, throws: Sequence[Throw]) -> Self:
        return self._after((throws[0], throws[1]))

    def undo(self) -> Self:
        mode = self._before()
        return mode.undo() if mode.can_undo and mode._goes_on_by_itself() else mode

    def _after(self, move: Move) -> Self:
        played = play_move(self.duel, move)
        return replace(self, rounds=(*self.rounds, played), declined=frozenset())

    def _before(self) -> Self:
        return replace(self, rounds=self.rounds[:-1], declined=frozenset())

    def _goes_on_by_itself(self) -> bool:
        """Whether the computer would move next, before any person has a choice to make."""
        if (offer := self.offer) and self.seats[offer.side].is_computer:
            return offer.is_worth_taking or offer.declined._goes_on_by_itself()
        return all(seat.is_computer for seat in self.seats) and not self.is_over


@dataclass(frozen=True, kw_only=True)
class SittingMode(DuelMode):
    """A whole sitting. Its test is the open turn's; between turns nobody is seated."""

    sitting: Sitting
    players: tuple[Seat, ...]  # each character, and last the game master
    party_file: str | None = None

    @classmethod
    def of(cls, saved: SavedSitting) -> Self:
        """The sitting where it was left. A character uses the profile of the same name."""
        party = saved.sitting.party
        names = (*(each.name for each in party.characters), party.game_master)
        players = tuple(
            Seat(name=name, control=control, profile=name)
            for name, control in zip(names, saved.controls, strict=True)
        )
        unseated = cls((), sitting=saved.sitting, players=players, party_file=saved.party_file)
        return unseated._at(saved.sitting)

    def player(self, character: int | None) -> Seat:
        """That character's seat; None is the game master."""
        return self.players[-1 if character is None else character]

    @property
    def step(self) -> int:
        return sum(len(turn.moves) for turn in self.sitting.turns)

    @property
    def is_over(self) -> bool:
        return self.sitting.open_turn is None or super().is_over

    @property
    def names(self) -> list[str]:
        """The opposition's name is only shown. Its hand, and so its seat, is the game master's."""
        turn = self.sitting.open_turn
        return list(self.sitting.names(turn)) if turn else []

    @property
    def can_undo(self) -> bool:
        return bool(self.sitting.turns)

    @property
    def saved(self) -> SavedSitting:
        """The sitting as it is stored."""
        controls = tuple(each.control for each in self.players)
        return SavedSitting(sitting=self.sitting, controls=controls, party_file=self.party_file)

    def reseated(self, seats: tuple[Seat, ...]) -> Self:
        changed = {seat.name: seat for seat in seats}  # a party's names are all different
        players = tuple(changed.get(each.name, each) for each in self.players)
        return replace(self, players=players)._at(self.sitting)

    def prepared(self, turn: Turn) -> Turn:
        """The turn as it would begin now. Only the computer has traits as game master."""
        return turn.at(self.sitting.difficulty if self.player(None).is_computer else None)

    def choose_difficulty(self, difficulty: Difficulty) -> Self:
        """Command: set how hard the computer is as game master, from the next test on."""
        return self._at(self.sitting.with_difficulty(difficulty))

    def begin_turn(self, turn: Turn) -> Self:
        """Command: start a test, or pass."""
        return self._at(self.sitting.begin(self.prepared(turn)))

    def close_turn(self, penalty: str) -> Self:
        """Command: end the turn whose test has been taken."""
        return self._at(self.sitting.close(penalty))

    def lift_penalty(self, number: int, *, lifted: bool) -> Self:
        """Command: lift that turn's penalty, or put it back."""
        return self._at(self.sitting.lift(number, lifted=lifted))

    def name_opposition(self, name: str) -> Self:
        """Command: offer that name for the game master's side, for the rest of the sitting."""
        return self._at(self.sitting.with_opposition(name))

    def forget_opposition(self, name: str) -> Self:
        """Command: offer it no longer."""
        return self._at(self.sitting.without_opposition(name))

    def _after(self, move: Move) -> Self:
        return self._at(self.sitting.play(move))

    def _before(self) -> Self:
        return self._at(self.sitting.undo())

    def _at(self, sitting: Sitting) -> Self:
        turn = sitting.open_turn
        return replace(
            self,
            sitting=sitting,
            seats=tuple(map(self.player, turn.characters)) if turn else (),
            rounds=tuple(sitting.rounds()) if turn else (),
            opening=sitting.opening(turn, -1) if turn else Duel(),
            declined=frozenset(),
        )
