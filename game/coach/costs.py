"""What each throw cost in chance of winning, judged on what could be known before it."""

from dataclasses import dataclass

import numpy as np

from game.coach.habits import Habit, foreseen
from game.coach.past import Past
from game.coach.reasons import reason
from game.opponents.boards import THUMB, Floats, normalised
from game.opponents.matrix import solve
from game.stock.engine import Game
from game.throws import THROWS, Throw

LEAST_COST = 0.01  # anything less may be only the value network's error
_ROUNDS_TO_FORGET = 10


@dataclass(frozen=True)
class CostlyRound:
    """A round with a better throw. `before` is the game as it stood."""

    before: Game
    thrown: Throw
    better: Throw
    cost: float
    why: str

    @property
    def number(self) -> int:
        """The round's number, from 1."""
        return len(self.before.rounds) + 1


def throw_costs(past: Past, habits: dict[int, Habit]) -> Floats:
    """For each round, how far each throw falls short of the best. One that is barred gives NaN.

    `habits` are the opponent's, as `foreseen` gives them. Without one, a sound throw is free.
    """
    chances = np.einsum("rab,rb->ra", past.chances, _expected(past, habits))
    chances[~past.boards.legal()] = np.nan
    is_free = past.sound[:, 0] > 0
    is_free[list(habits)] = False
    return np.where(is_free, 0, np.nanmax(chances, axis=1, keepdims=True) - chances).round(6)


def costliest_rounds(game: Game, side: int, count: int = 3) -> list[CostlyRound]:
    """That player's worst throws, the worst first. Good play has fewer, or none."""
    if not game.rounds:
        return []
    past = Past.of(game, side)
    habits = foreseen(past.swapped)
    costs, expected, found = throw_costs(past, habits), _expected(past, habits), []
    paid = costs[np.arange(len(costs)), past.thrown[:, 0]]
    for place in np.argsort(-paid, kind="stable")[:count].tolist():
        if paid[place] < LEAST_COST:
            break
        chances, thrown = past.chances[place] * expected[place], past.thrown[place, 0]
        worth = np.where(np.isnan(costs[place]), -1, chances.sum(axis=1))
        # Of the best throws, the one that sound play makes most.
        better = np.where(worth > worth.max() - 1e-6, past.sound[place, 0], -1).argmax()
        gains = chances[better] - chances[thrown]
        telling = [THROWS[each] for each in np.argsort(-gains) if gains[each] > 0]
        before = Game(game.rules, game.rounds[:place], game.start)
        throws = THROWS[thrown], THROWS[better]
        why = reason(before.state, side, *throws, telling, habits.get(place))
        found.append(CostlyRound(before, *throws, float(paid[place]), why))
    return found


def _expected(past: Past, habits: dict[int, Habit]) -> Floats:
    """The opponent's mix in each round: the equilibrium, unless a habit was showing."""
    legal, rounds = past.boards.legal(1), np.arange(len(past.thrown))
    # Many people never use thumbs-down, and it is no mistake to stop guarding against theirs.
    latest = np.maximum.accumulate(np.where(past.thrown[:, 1] == THUMB, rounds + 1, 0))
    in_use = legal.copy()
    in_use[:, THUMB] &= rounds - np.append(0, latest[:-1]) < _ROUNDS_TO_FORGET
    expected = solve(past.chances, past.boards.legal(0), in_use).theirs
    for place, habit in habits.items():
        is_foretold = np.array([throw is habit.throw for throw in THROWS])
        otherwise = normalised(legal[place] & ~is_foretold)
        expected[place] = habit.rate * is_foretold + (1 - habit.rate) * otherwise
    return expected
