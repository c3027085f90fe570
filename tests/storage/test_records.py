import pytest

from game.career import LATEST_GAMES
from game.opponents.levels import RivalId
from game.stock.engine import Game, with_head_start
from game.stock.rules import QUICK
from game.throws import Throw
from rpsinc.config.seats import Seat
from rpsinc.storage.stores import Stores
from tests.support.games import ANN, BO, DRAWN, LOST, WON, pairs, played, record

CY = Seat(name="Cy")
FIRST, SECOND, THIRD = map(Seat.computer, list(RivalId)[:3])


@pytest.fixture
def stores():
    return Stores(pytest.fail)


def career(stores, name):
    return stores.records.career(name)


def test_a_page_adds_up_games_from_either_side_and_in_any_case(stores):
    for rounds in (WON, WON, WON, DRAWN):
        record(stores, (ANN, BO), rounds)
    record(stores, (BO, Seat(name="ANN")), LOST)
    record(stores, (BO, CY))
    ann = career(stores, "ann")
    assert ann.outcomes == ["won", "won", "won", "drawn", "won"]
    assert (ann.streaks, career(stores, "Cy").streaks) == ((1, 3), (0, 0))
    assert (ann.mix, career(stores, "Bo").mix[Throw.SCISSORS]) == ({Throw.ROCK: 24}, 4)
    (pair,) = stores.records.rivalries("ann")
    assert (pair.names, pair.wins, pair.draws) == (("Ann", "Bo"), [4, 0], 1)
    pairs = [(each.names, each.wins) for each in stores.records.rivalries()]
    assert pairs == [(("Bo", "Cy"), [1, 0]), (("Bo", "Ann"), [0, 4])]


def test_beating_a_rival_opens_the_next_and_nothing_else_does(stores):
    record(stores, (ANN, SECOND))
    record(stores, (ANN, FIRST), LOST)
    record(stores, (ANN, FIRST), DRAWN)
    record(stores, (ANN, FIRST), head_start=(1, 0))
    record(stores, (ANN, Seat(name=FIRST.name)))
    record(stores, (BO, FIRST))
    assert career(stores, "Ann").beaten == 0
    record(stores, (ANN, FIRST))
    assert [each.id for each in career(stores, "Ann").open_rivals] == [FIRST.level, SECOND.level]
    record(stores, (ANN, SECOND))
    record(stores, (ANN, FIRST), LOST)
    assert career(stores, "Ann").beaten == 2
    assert stores.records.in_brief()["Ann"] == (5, 8, 2)


def test_the_latest_games_come_back_as_played_and_a_damaged_one_is_left_out():
    stores = Stores((warnings := []).append)
    for _ in range(LATEST_GAMES):
        record(stores, (ANN, BO))
    ahead = Game.from_throws(QUICK, pairs(LOST), with_head_start(QUICK, (2, 0)))
    record(stores, (BO, ANN), ahead)
    record(stores, (ANN, BO), throws="tt tt")
    record(stores, (ANN, BO), rules=None)
    record(stores, (BO, CY))
    *earlier, last = stores.records.latest_games("ann")
    assert earlier == [(played(WON, QUICK), 0)] * (LATEST_GAMES - 2)
    assert (last, len(warnings)) == ((ahead, 1), 1)
