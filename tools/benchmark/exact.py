"""A rule set small enough to solve exactly, and so to measure true exploitability on."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from game.opponents.boards import NO_THROW, THUMB, Boards, Floats, Ints
from game.opponents.matrix import solve
from game.opponents.strategies import Strategy
from game.stock.rules import Rules

SMALL_RULES = Rules(name="small", values=(1, 2, 3))
MOST_CHIPS = 2
_SETTLED = 1e-5


class SmallGame:
    """Every unfinished board of `rules`, with holdings capped at `most_chips` of a company."""

    def __init__(self, rules: Rules = SMALL_RULES, most_chips: int = MOST_CHIPS) -> None:
        self._sizes = (rules.last_space - 1,) * 4 + (most_chips + 1,) * 6 + (2, 2)
        digits = np.indices(self._sizes).reshape(12, -1).T
        last = np.where(digits[:, 10:], THUMB, NO_THROW)
        self.boards = Boards(
            rules, digits[:, :4] + 1, digits[:, 4:10].reshape(-1, 2, 3), last, 0, most_chips
        )
        after = self.boards.successors()
        # Three more places after the boards stand for a loss, a draw and a win.
        ends = len(self.boards) + 1 + np.sign(after.margins)
        self._next = np.where(after.finished, ends, self._places(after)).reshape(-1, 4, 4)

    def start(self, games: int) -> Boards:
        """New games."""
        return replace(Boards.start(self.boards.rules, games), most_chips=self.boards.most_chips)

    def values(self) -> Floats:
        """Each board's exact value. The first is the start."""

        def minimax(payoffs: Floats, rows: Ints) -> Floats:
            boards = self.boards.take(rows)
            return solve(payoffs, boards.legal(0), boards.legal(1)).value

        return self._iterated(minimax)

    def best_response_score(self, strategy: Strategy) -> float:
        """The most that anybody can score against `strategy`."""
        parts = np.array_split(np.arange(len(self.boards)), 1 + len(self.boards) // 4000)
        theirs = np.concatenate(
            [strategy.mixes(self.boards.take(part).seen_by(1)) for part in parts]
        )
        legal = self.boards.legal(0)

        def best(payoffs: Floats, rows: Ints) -> Floats:
            worth = np.einsum("gab,gb->ga", payoffs, theirs[rows])
            return np.asarray(np.where(legal[rows], worth, -1).max(axis=1))

        return float(1 + self._iterated(best)[0]) / 2

    def _places(self, boards: Boards) -> Ints:
        digits = np.hstack((boards.spaces - 1, boards.chips.reshape(-1, 6), boards.last == THUMB))
        return np.asarray(np.ravel_multi_index(tuple(digits.T), self._sizes, mode="clip"))

    def _iterated(self, back_up: Callable[[Floats, Ints], Floats]) -> Floats:
        """Markers never move back, so settle the boards nearest the end first."""
        values = np.concatenate((np.zeros(len(self.boards)), (-1, 0, 1)))
        progress = self.boards.spaces.sum(axis=1)
        for stage in np.unique(progress)[::-1]:
            rows = np.flatnonzero(progress == stage)
            moved = np.ones(len(values), bool)
            while len(stale := rows[moved[self._next[rows]].any(axis=(1, 2))]):
                backed_up = back_up(values[self._next[stale]], stale)
                moved[:] = False
                moved[stale] = np.abs(backed_up - values[stale]) > _SETTLED
                values[stale] = backed_up
        return values[:-3]
