"""Whether somebody's throws are costing less from game to game."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from game.coach.costs import LEAST_COST, throw_costs
from game.coach.habits import foreseen
from game.coach.past import Past
from game.stock.engine import Game

FEWEST_GAMES = 8
_CLEAR_TREND = 2.1  # standard deviations


class Trend(StrEnum):
    """The verdict, as a player reads it."""

    UNKNOWN = "Too soon to tell"
    IMPROVING = "Improving"
    STEADY = "No clear change"
    SLIPPING = "Slipping"


@dataclass(frozen=True)
class Progress:
    """A `waste` for each game, the oldest first."""

    wastes: tuple[float, ...]

    @classmethod
    def of(cls, games: Iterable[tuple[Game, int]]) -> "Progress":
        """From games, each with the side that was theirs."""
        wastes = (waste(game, side) for game, side in games)
        return cls(tuple(each for each in wastes if each is not None))

    @property
    def trend(self) -> Trend:
        """By Spearman's rank correlation with time, which one freak game cannot sway."""
        if len(self.wastes) < FEWEST_GAMES:
            return Trend.UNKNOWN
        ranks = np.sign(np.subtract.outer(self.wastes, self.wastes)).sum(axis=1)
        correlation = np.corrcoef(ranks, np.arange(len(ranks)))[0, 1] if ranks.any() else 0
        if abs(correlation) * np.sqrt(len(ranks) - 1) < _CLEAR_TREND:
            return Trend.STEADY
        return Trend.SLIPPING if correlation > 0 else Trend.IMPROVING


def waste(game: Game, side: int) -> float | None:
    """The average cost of a round, as a share of what random throws would cost on those boards.

    Plain costs would follow the length of the track and the closeness of the game. For the same
    reason a throw may either be sound or use a habit: only some opponents have one to miss.
    A game with no room for a mistake gives None.
    """
    if not game.rounds:
        return None
    past = Past.of(game, side)
    costs = np.minimum(throw_costs(past, {}), throw_costs(past, foreseen(past.swapped)))
    at_random = np.nanmean(costs, axis=1).sum()
    paid = costs[np.arange(len(costs)), past.thrown[:, 0]].sum()
    return float(paid / at_random) if at_random >= LEAST_COST else None
