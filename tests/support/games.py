"""Short ways to write games down."""

from game.stock.engine import Game
from game.stock.rules import CLASSIC, QUICK
from game.stock.typed_game import throw_named
from rpsinc.config.seats import Control, Seat
from rpsinc.storage.saved import SavedGame
from rpsinc.storage.saves import Unfinished


def pairs(written):
    """Such as "rs tt"."""
    return [tuple(map(throw_named, pair)) for pair in written.split()]


def played(written, rules=CLASSIC):
    return Game.from_throws(rules, pairs(written))


ANN, BO = Seat(name="Ann"), Seat(name="Bo")
TYPISTS = ANN.using(Control.KEYS), BO.using(Control.KEYS)


def saved_game(seats=(ANN, BO), rounds=""):
    return SavedGame(rules=QUICK, seats=seats, rounds=tuple(pairs(rounds)))


def stored(store, document):
    file = store.new_file()
    file.save(document)
    file.release()
    return Unfinished(file, document)
