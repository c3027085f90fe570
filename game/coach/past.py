"""A game's rounds as arrays, from one player's side."""

from dataclasses import dataclass

import numpy as np

from game.opponents.boards import Boards, Floats, Ints, numbered
from game.opponents.matrix import solve
from game.opponents.strategies import with_tie_bonus
from game.opponents.values import Values
from game.stock.engine import Game


@dataclass(frozen=True, eq=False)
class Past:
    """A row for each round. Player 0 is "me", and throws are numbered as in `THROWS`."""

    boards: Boards  # as they stood before the round
    thrown: Ints  # round, player
    chances: Floats  # round, my throw, their throw: my chance of winning the game after those
    sound: Floats  # round, player, throw: the mix that `hard` would play

    @classmethod
    def of(cls, game: Game, side: int) -> "Past":
        """A game that has at least one round."""
        boards = Boards.of(game.states[:-1]).seen_by(side)
        thrown = numbered([played.throws for played in game.rounds])
        payoffs = Values.for_rules(game.rules).payoffs(boards)
        legal, rounds = (boards.legal(0), boards.legal(1)), np.arange(len(boards))
        mine = solve(with_tie_bonus(payoffs, game.rules, rounds), *legal).mine
        seen_by_them = -payoffs.transpose(0, 2, 1)
        theirs = solve(with_tie_bonus(seen_by_them, game.rules, rounds), *legal[::-1]).mine
        return cls(
            boards,
            thrown[:, [side, 1 - side]],
            (1 + payoffs) / 2,
            np.stack((mine, theirs), axis=1),
        )

    @property
    def swapped(self) -> "Past":
        """The same rounds, with the other player as "me"."""
        return Past(
            self.boards.seen_by(1),
            self.thrown[:, ::-1],
            1 - self.chances.transpose(0, 2, 1),
            self.sound[:, ::-1],
        )
