import shutil
from datetime import date

import pytest
from rpsinc.storage.career import Career

from game.contests.contest import Contest, Format
from game.opponents.levels import Level, RivalId
from game.stock.rules import QUICK
from game.throws import Throw
from rpsinc.config.seats import Control, Seat
from rpsinc.errors import AppError
from rpsinc.storage import people
from rpsinc.storage.contests import SavedContest
from rpsinc.storage.stores import Stores
from tests.release.test_surface_1 import SAMPLES
from tests.support.games import ANN, BO, DRAWN, LOST, WON, record, saved_game, stored

CY = Seat(name="Cy")
FIRST, SECOND, THIRD = map(Seat.computer, list(RivalId)[:3])


@pytest.fixture
def stores():
    return Stores(pytest.fail)


def career(stores, name):
    return Career.of(name, stores.records.scores())


def test_a_page_adds_up_games_from_either_side_and_in_any_case(stores):
    for rounds in (WON, WON, WON, DRAWN):
        record(stores, (ANN, BO), rounds)
    record(stores, (BO, Seat(name="ANN")), LOST)
    record(stores, (BO, CY))
    ann = career(stores, "ann")
    assert ann.outcomes == ["won", "won", "won", "drawn", "won"]
    assert (ann.streak, ann.best_streak, career(stores, "Cy").streak) == (1, 3, 0)
    assert (ann.mix, career(stores, "Bo").mix[Throw.SCISSORS]) == ({Throw.ROCK: 24}, 4)
    (pair,) = ann.rivalries()
    assert (pair.names, pair.wins, pair.draws) == (("ANN", "Bo"), [4, 0], 1)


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


def test_the_first_releases_records_make_a_page_and_stay_whole(home):
    shutil.copytree(SAMPLES, home)
    stores = Stores(pytest.fail)
    (old,) = stores.records.scores()
    against_computer = old.model_copy(update={"game_id": "c", "names": ("Zoë", "Computer (hard)")})
    stores.records.enter("c", against_computer)
    record(stores, (Seat(name="Zoë"), FIRST))
    assert stores.records.scores()[:2] == (old, against_computer)
    assert against_computer.computer(1) is Level.HARD
    zoe = career(stores, "Zoë")
    assert (zoe.best_streak, zoe.beaten, zoe.guesses().throws) == (3, 1, 5)
    assert "Computer (hard)" not in people.known_names(stores)


@pytest.fixture
def club(stores):
    """Ann is in every kind of file."""
    for seats in ((ANN, BO), (ANN, FIRST), (BO, CY)):
        record(stores, seats)
    stores.profiles.change("Ann", forgiving=True)
    stores.solving.change("Ann", lambda own: own.model_copy(update={"solved": ("bell-1",)}))
    stores.settings.change(seats=(ANN, Seat(name="Bo", profile="Ann")))
    stored(stores.games, saved_game((ANN, CY), "rs"))
    contest = Contest(format=Format.ROUND_ROBIN, size=3)
    saved = SavedContest(contest=contest, seats=(BO, ANN, CY), rules=QUICK, begun=date(2026, 1, 1))
    stored(stores.contests, saved.model_copy(update={"game": saved_game((ANN, CY), "pp")}))
    return stores


def everything(home):
    return {path: path.read_text(encoding="utf-8") for path in home.rglob("*.json")}


@pytest.mark.parametrize("new_name", ["Åsa", "ANN"])
def test_a_renamed_player_keeps_everything(club, home, new_name):
    assert people.rename(club, "Ann", f" {new_name}\n") == new_name
    assert not any("Ann" in text for text in everything(home).values())
    assert people.known_names(club) == sorted([new_name, "Bo", "Cy"], key=str.casefold)
    assert (career(club, new_name).outcomes, career(club, new_name).beaten) == (["won"] * 2, 1)
    assert (club.profiles.get(new_name).forgiving, club.solving.of(new_name).count) == (True, 1)
    assert club.games.unfinished()[0].document.names == (new_name, "Cy")
    assert club.contests.unfinished()[0].document.game.names == (new_name, "Cy")
    assert club.settings.current.seats[1].profile == new_name


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("bo", "already"),
        ("Former player", "already"),
        ("Computer (easy)", "already"),
        (" ", "from 1 to 40"),
    ],
)
def test_a_name_that_cannot_be_had_changes_nothing(club, home, typed, cause):
    before = everything(home)
    with pytest.raises(AppError, match=cause):
        people.rename(club, "Ann", typed)
    assert everything(home) == before


def test_nor_does_a_change_while_a_game_is_open_elsewhere(club, home):
    before, (game,) = everything(home), club.games.unfinished()
    game.file.claim()
    for change in (lambda: people.rename(club, "Ann", "Di"), lambda: people.delete(club, "Ann")):
        with pytest.raises(AppError, match="another window"):
            change()
    assert everything(home) == before


def test_a_deleted_player_is_gone_and_others_keep_their_results(club, home):
    people.delete(club, "Ann")
    assert not any("Ann" in text for text in everything(home).values())
    assert people.known_names(club) == ["Bo", "Cy"]
    assert (career(club, "Bo").outcomes, len(club.records.scores())) == (["lost", "won"], 2)
    assert club.contests.unfinished()[0].document.next_game().names == ("Cy", "Bo")
    assert club.contests.unfinished()[0].document.again() is None


def test_nobody_ends_up_in_both_seats(stores):
    people.take_first_seat(stores, "Player 2", Control.KEYS)
    with pytest.raises(AppError, match="already"):
        people.rename(stores, "Player 2", "Player 1")
    people.delete(stores, "Player 2")
    seats = stores.settings.current.seats
    assert [(seat.name, seat.control) for seat in seats] == [
        ("Player 2", "keys"),
        ("Player 1", "hand"),
    ]


def test_a_file_that_cannot_be_changed_is_named_and_the_rest_are_renamed(club, home):
    (home / "puzzles.json").write_text('{"version": 99}')
    club.folder.on_warning = (warnings := []).append
    assert people.rename(club, "Ann", "Di") == "Di"
    assert career(club, "Di").beaten == 1
    assert ["puzzles.json" in warnings[0], "still have the name Ann" in warnings[1]] == [True, True]


def test_a_stored_name_that_could_not_be_seated_is_not_offered(stores):
    stores.solving.change("x" * 41, lambda own: own)
    assert people.known_names(stores) == []
