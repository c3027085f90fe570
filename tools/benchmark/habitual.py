"""Players with habits, for the master level to find out."""

import numpy as np

from game.opponents.boards import NO_THROW, THUMB, Boards, Ints, beats
from game.opponents.tells import Habitual


def _win_stay_lose_shift(boards: Boards) -> Ints:
    mine, theirs = boards.last.T
    return np.asarray(np.where(beats(mine, theirs), mine, mine + 1) % 3)


def _raids(boards: Boards) -> Ints:
    return np.where(boards.legal()[:, THUMB], THUMB, NO_THROW)


HABITUAL_PLAYERS = {
    "favours rock": Habitual(lambda boards: np.zeros(len(boards), np.int64), 0.3),
    "win-stay, lose-shift": Habitual(_win_stay_lose_shift, 0.5),
    "cycles": Habitual(lambda boards: np.full(len(boards), boards.rounds % 3), 0.5),
    "beats your last throw": Habitual(lambda boards: (boards.last[:, 1] + 1) % 3, 0.5),
    "thumbs-down when it can": Habitual(_raids, 0.7),
}
