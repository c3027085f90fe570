"""Analyses a game for its players: winning chances and turning points."""

from collections.abc import Sequence

import numpy as np

from game.opponents.boards import Boards
from game.opponents.values import Values
from game.stock.engine import State

_SMALLEST_SWING = 0.03


def winning_chances(states: Sequence[State]) -> list[float]:
    """The first player's chance in each state, if both play soundly. A draw counts half."""
    values = Values.for_rules(states[0].rules).of(Boards.of(states))
    return [(1 + value) / 2 for value in values.tolist()]


def turning_points(chances: Sequence[float], count: int = 3) -> list[int]:
    """The numbers of the rounds that moved the chances most, in order."""
    swings = np.abs(np.diff(chances))
    largest = np.argsort(-swings, kind="stable")[:count]
    return sorted(int(place) + 1 for place in largest if swings[place] >= _SMALLEST_SWING)
