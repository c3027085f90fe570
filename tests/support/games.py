"""Short ways to write games down."""

from game.rules import CLASSIC
from game.stock import Game
from game.typed_game import throw_named


def pairs(written):
    """Such as "rs tt"."""
    return [tuple(map(throw_named, pair)) for pair in written.split()]


def played(written, rules=CLASSIC):
    return Game.from_throws(rules, pairs(written))
