import errno
import multiprocessing
import os
import random
import time
from pathlib import Path

import pytest

from calibration.profile import Profile
from game.showdown.party import STARTER_PARTY, load_party
from game.stock.rules import Rules
from game.throws import SHAPES, Throw
from rpsinc.play.lobby import Lobby
from rpsinc.storage.stores import Stores
from tests.support.games import TYPISTS
from tests.support.staged import StagedCamera

SAMPLES = Path(__file__).parent.parent / "samples" / "version-1"
ENDLESS = Rules(values=(1, 2))


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def stores(warnings):
    return Stores(warnings.append)


def new_game(stores):
    controller = Lobby(stores, StagedCamera(stores.settings)).new_game(ENDLESS, TYPISTS)
    controller.activate()
    return controller


def untied(number):
    return SHAPES[number % 3], SHAPES[(number + 1) % 3]


def enter(game, throws):
    game.update(0)
    for side, throw in enumerate(throws):
        game.throw(side, throw)
    game.update(0)


def play_for_ever(finished):
    game = new_game(Stores(print))
    while True:
        enter(game, untied(finished.value))
        finished.value += 1


@pytest.mark.skipif("sys.platform == 'win32'")
def test_a_game_resumes_after_being_killed_at_any_moment(tmp_path, monkeypatch, warnings):
    rng, context = random.Random(0), multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    for attempt in range(50):
        monkeypatch.setenv("RPSINC_HOME", home := str(tmp_path / str(attempt)))
        finished = context.RawValue("i", 0)
        player = context.Process(target=play_in, args=(home, finished))
        player.start()
        while finished.value == 0 and player.is_alive():
            time.sleep(0.001)
        time.sleep(rng.uniform(0, 0.03))
        player.kill()
        player.join()
        (saved,) = Stores(warnings.append).games.unfinished()
        rounds = saved.document.rounds
        assert len(rounds) - finished.value in {0, 1}
        assert list(rounds) == [untied(number) for number in range(len(rounds))]
    assert warnings == []


def play_in(home, finished):
    os.environ["RPSINC_HOME"] = home
    play_for_ever(finished)


def test_two_copies_keep_apart(stores):
    other = Stores(print)
    mine, theirs = new_game(stores), new_game(other)
    enter(mine, untied(0))
    enter(theirs, untied(1))
    assert other.games.unfinished() == []
    mine.close()
    assert [each.document.rounds for each in other.games.unfinished()] == [(untied(0),)]
    stores.settings.change(volume=0.2)
    other.settings.change(muted=True)
    merged = Stores(print).settings.current
    assert (merged.volume, merged.muted) == (0.2, True)


def test_a_finished_game_goes_to_the_records_and_an_undo_takes_it_out(stores):
    game = new_game(stores)
    enter(game, (Throw.ROCK, Throw.PAPER))
    enter(game, (Throw.ROCK, Throw.ROCK))
    assert stores.records.rivalries()[0].wins == [0, 1]
    assert list(stores.folder.path.glob("games/*.json")) == []
    game.undo()
    game.close()
    assert stores.records.rivalries() == []
    assert stores.games.unfinished()[0].document.tally.undos == 1


def test_a_finished_game_stays_saved_until_its_result_is_in_the_records(stores, home, warnings):
    (home / "records.json").mkdir(parents=True)
    game = new_game(stores)
    enter(game, (Throw.ROCK, Throw.PAPER))
    enter(game, (Throw.ROCK, Throw.ROCK))
    game.close()
    assert "records.json" in warnings[0]
    (home / "records.json").rmdir()
    later = Stores(print)
    (saved,) = later.games.unfinished()
    Lobby(later, StagedCamera(later.settings)).resume_game(saved.slot).close()
    assert (later.records.rivalries()[0].wins, later.games.unfinished()) == ([0, 1], [])


def test_a_party_file_stays_when_its_replacement_cannot_be_written(stores, home, monkeypatch):
    def fail(_descriptor):
        raise OSError(errno.ENOSPC, "No space")

    home.mkdir()
    stores.party.path.write_text(typed := (SAMPLES / "party.toml").read_text())
    monkeypatch.setattr(os, "fsync", fail)
    stores.party.save(STARTER_PARTY)
    assert stores.party.path.read_text() == typed


@pytest.mark.parametrize("content", ['{"version": 1, "res', '{"version": 1, "results": 9}'])
def test_a_damaged_file_is_set_aside(home, warnings, content):
    home.mkdir()
    (home / "records.json").write_text(content)
    assert Stores(warnings.append).records.rivalries() == []
    assert (home / "records.json.damaged").read_text() == content
    assert "set aside" in warnings[0]


@pytest.mark.parametrize(("refusals", "is_saved"), [(3, True), (99, False)])
def test_a_file_that_a_virus_scanner_holds_is_tried_again(monkeypatch, refusals, is_saved):
    stores, tries, replace = Stores((warnings := []).append), [], os.replace

    def held(*paths):
        tries.append(paths)
        if len(tries) <= refusals:
            raise PermissionError(13, "Access is denied")
        replace(*paths)

    monkeypatch.setattr(os, "replace", held)
    stores.settings.change(muted=True)
    assert (Stores(print).settings.current.muted, not warnings) == (is_saved, is_saved)
    assert len(tries) < 10


@pytest.mark.parametrize("content", ["", "[]", "\0\0"])
def test_a_settings_file_with_no_settings_in_it_is_set_aside(home, warnings, content):
    home.mkdir()
    (home / "settings.json").write_text(content)
    Stores(warnings.append).settings.change(muted=True)
    assert (home / "settings.json.damaged").read_text() == content
    assert "set aside" in warnings[0]
    assert Stores(print).settings.current.muted


def test_a_file_from_a_newer_version_is_refused_and_left_alone(home, warnings):
    home.mkdir()
    (home / "settings.json").write_text(newer := '{"version": 99}')
    Stores(warnings.append).settings.change(muted=True)
    assert (home / "settings.json").read_text() == newer
    assert len(warnings) == 1
    assert "newer rpsinc" in warnings[0]


@pytest.mark.parametrize("fault", [errno.ENOSPC, errno.EROFS])
def test_a_failed_save_warns_once_and_the_game_goes_on(stores, warnings, monkeypatch, fault):
    def fail(_descriptor):
        raise OSError(fault, os.strerror(fault))

    game = new_game(stores)
    enter(game, untied(0))
    monkeypatch.setattr(os, "fsync", fail)
    enter(game, untied(1))
    enter(game, untied(2))
    game.close()
    assert game.view.mode.step == 3
    assert len(warnings) == 1
    assert os.strerror(fault) in warnings[0]
    assert len(stores.games.unfinished()[0].document.rounds) == 1
    assert list(stores.folder.path.rglob("*.tmp")) == []


def test_a_home_that_cannot_exist_is_only_a_warning(home, warnings):
    home.write_text("a file is in the way")
    stores = Stores(warnings.append)
    stores.settings.change(muted=True)
    game = new_game(stores)
    enter(game, untied(0))
    enter(game, (Throw.ROCK, Throw.ROCK))
    assert game.view.mode.winner == 1
    assert "You can still play" in warnings[0]


@pytest.mark.parametrize("name", ["../../x", "a/b\\c", "..", "CON", "李雷", "محمد", "Zoë"])
def test_any_name_stays_a_name(stores, name):
    assert stores.profiles.save(Profile(name=name))
    assert [profile.name for profile in stores.profiles.all()] == [name]
    assert [path.parent.name for path in stores.folder.path.parent.rglob("*.json")] == ["profiles"]


def test_a_party_file_with_its_authors_comments_is_kept_when_the_window_saves(stores, home):
    home.mkdir()
    stores.party.path.write_text(typed := "# mine\n" + (SAMPLES / "party.toml").read_text())
    stores.party.save(STARTER_PARTY)
    stores.party.save(STARTER_PARTY)
    assert [path.read_text() for path in home.glob("party.before*")] == [typed]
    assert load_party(stores.party.path) == STARTER_PARTY
