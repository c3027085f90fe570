"""A player who knows how `hard` mixes on every board, and steers for those where it errs."""

from dataclasses import dataclass

import numpy as np

from game.opponents.boards import Boards, Floats
from game.opponents.features import board_features
from game.opponents.matrix import solve
from game.opponents.strategies import Strategy, hurried
from game.opponents.values import Values, settled
from models.network import Array, Network
from tools.train_values.fit import best_throws

_AT_ONCE = 2**12  # a processor is fastest within its cache


@dataclass(frozen=True)
class Outlook:
    """One round against `hard`. I am the attacker."""

    my_mixes: Floats
    their_mixes: Floats
    worth: Floats


@dataclass(frozen=True)
class Attacker(Strategy):
    """Values a board as `hard` does, plus its own edge."""

    values: Values
    edge: Network

    def mixes(self, boards: Boards) -> Floats:
        """All on the throw that does best."""
        return self.outlook(boards).my_mixes

    def outlook(self, boards: Boards) -> Outlook:
        """The round as both sides mean to play it."""
        after = boards.successors()
        parts = np.array_split(np.arange(len(after)), 1 + len(after) // _AT_ONCE)
        both = np.hstack([self._fair_and_own_scores(after.take(rows)) for rows in parts])
        fair, own = (settled(after, scores).reshape(-1, 4, 4) for scores in both)
        theirs = solve(hurried(-fair.mT), boards.legal(1), boards.legal(0)).mine
        worth, mine = best_throws(own, boards, theirs)
        return Outlook(mine, theirs, worth)

    def _fair_and_own_scores(self, boards: Boards) -> Array:
        seen = board_features(boards)
        fair = self.values.scores(seen)
        return np.stack((fair, fair + self.edge(seen.mine)[:, 0]))
