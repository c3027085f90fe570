"""Players with habits, for the master level to find out."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from game.opponents.boards import THUMB, Boards, Floats, Ints, beats, normalised
from game.opponents.strategies import Strategy


@dataclass(frozen=True)
class Habitual(Strategy):
    """Makes the throw that `habit` names, this often; else a random one."""

    habit: Callable[[Boards], Ints]
    strength: float = 0.5

    def mixes(self, boards: Boards) -> Floats:
        """The habit, where it is legal."""
        legal = boards.legal()
        urge = self.strength * np.eye(4)[self.habit(boards)]
        return normalised((urge + (1 - self.strength) * normalised(legal)) * legal)


def _win_stay_lose_shift(boards: Boards) -> Ints:
    mine, theirs = boards.last.T
    return np.asarray(np.where(beats(mine, theirs), mine, mine + 1) % 3)


HABITUAL_PLAYERS = {
    "favours rock": Habitual(lambda boards: np.zeros(len(boards), np.int64), 0.3),
    "win-stay, lose-shift": Habitual(_win_stay_lose_shift),
    "cycles": Habitual(lambda boards: np.full(len(boards), boards.rounds % 3)),
    "beats your last throw": Habitual(lambda boards: (boards.last[:, 1] + 1) % 3),
    "thumbs-down when it can": Habitual(lambda boards: np.full(len(boards), THUMB), 0.7),
}
