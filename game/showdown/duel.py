"""One test: sets of three rounds, until a side has two wins in a set."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from game.errors import BannedThrowError, GameError, GameOverError
from game.throws import SHAPES, Throw

ROUNDS_A_SET = 3
WINS_NEEDED = 2
SIDES = (0, 1)  # the actor, then the opponent

Move = tuple[Throw, Throw] | Literal[0, 1]
"""Both sides' throws, or the side that spends its banked win."""


class Power(StrEnum):
    """What a trait does in a test."""

    TIES = "ties"
    CARRY = "carry"
    BANK = "bank"

    @property
    def effect(self) -> str:
        """The power in a few words."""
        return {
            Power.TIES: "Wins tied rounds",
            Power.CARRY: "Keeps a win for the next set",
            Power.BANK: "One free win an evening",
        }[self]


class CarryRule(StrEnum):
    """Whether `carry` needs a win to carry."""

    EARNED = "earned"
    ALWAYS = "always"


@dataclass(frozen=True)
class Duel:
    """A test in progress. A side's `powers` lose `bank` once it is spent."""

    powers: tuple[frozenset[Power], ...] = (frozenset(), frozenset())
    carry_rule: CarryRule = CarryRule.EARNED
    wins: tuple[int, ...] = (0, 0)
    rounds_used: int = 0

    @property
    def winner(self) -> int | None:
        """The side that has taken the test."""
        return self.wins.index(WINS_NEEDED) if WINS_NEEDED in self.wins else None

    def can_bank(self, side: int) -> bool:
        """Whether that side may take the next round without throwing."""
        return self.winner is None and Power.BANK in self.powers[side]


@dataclass(frozen=True)
class DuelRound:
    """One round of a test. `power` is the one that decided it, if any did."""

    throws: tuple[Throw, Throw] | None
    taker: int | None
    power: Power | None
    ended_set: bool
    duel: Duel

    def sentence(self, names: Sequence[str]) -> str:
        """The round in words."""
        result = self._result(names)
        return f"{result} {self._new_set(names)}" if self.ended_set else result

    def _result(self, names: Sequence[str]) -> str:
        if self.taker is None:
            return "A tie."
        if self.throws is None:
            return f"{names[self.taker]} spends the banked win."
        if self.power is Power.TIES:
            return f"A tie, and ties are wins for {names[self.taker]}."
        winning, losing = self.throws[self.taker], self.throws[1 - self.taker]
        return f"{winning.capitalize()} over {losing}: a win for {names[self.taker]}."

    def _new_set(self, names: Sequence[str]) -> str:
        match [names[side] for side in SIDES if self.duel.wins[side]]:
            case [first, second]:
                return f"New set: {first} and {second} carry a win over."
            case [carrier]:
                return f"New set: {carrier} carries a win over."
        return "New set: the wins are wiped."


def throw_round(duel: Duel, throws: tuple[Throw, Throw]) -> DuelRound:
    """A round in which both sides throw."""
    _check_open(duel)
    for side in SIDES:
        if throws[side] not in SHAPES:
            raise BannedThrowError("thumbs-down is not a throw in a showdown", side)
    if throws[0] is not throws[1]:
        return _score_round(duel, throws, int(throws[1].beats(throws[0])), None)
    holders = [side for side in SIDES if Power.TIES in duel.powers[side]]
    if len(holders) == 1:
        return _score_round(duel, throws, holders[0], Power.TIES)
    return _score_round(duel, throws, None, None)


def bank_round(duel: Duel, side: int) -> DuelRound:
    """A round that `side` takes with its banked win."""
    _check_open(duel)
    if not duel.can_bank(side):
        raise GameError("that side has no banked win to spend")
    powers = tuple(held - {Power.BANK} if n == side else held for n, held in enumerate(duel.powers))
    return _score_round(replace(duel, powers=powers), None, side, Power.BANK)


def play_move(duel: Duel, move: Move) -> DuelRound:
    """A round of either kind."""
    return bank_round(duel, move) if isinstance(move, int) else throw_round(duel, move)


def _check_open(duel: Duel) -> None:
    if duel.winner is not None:
        raise GameOverError("the test has already been taken")


def _score_round(
    duel: Duel, throws: tuple[Throw, Throw] | None, taker: int | None, power: Power | None
) -> DuelRound:
    wins = tuple(count + (side == taker) for side, count in enumerate(duel.wins))
    duel = replace(duel, wins=wins, rounds_used=duel.rounds_used + 1)
    ended_set = duel.winner is None and duel.rounds_used == ROUNDS_A_SET
    if ended_set:
        is_granted = duel.carry_rule is CarryRule.ALWAYS
        carried = (Power.CARRY in duel.powers[s] and (is_granted or wins[s] > 0) for s in SIDES)
        duel = replace(duel, wins=tuple(map(int, carried)), rounds_used=0)
    return DuelRound(throws, taker, power, ended_set, duel)
