"""Rock, Paper, Scissors, Inc. The names below are all that programs may rely on."""

from game.errors import GameError
from game.stock.engine import Game, State
from game.stock.rules import Rules, load_rules
from game.throws import Throw

__all__ = ["Game", "GameError", "Rules", "State", "Throw", "load_rules"]
