"""The computer's levels of play."""

from enum import StrEnum


class Level(StrEnum):
    """A strength of play. docs/opponent.md describes each."""

    RANDOM = "random"
    GREEDY = "greedy"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    MASTER = "master"
