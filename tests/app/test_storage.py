import errno
import multiprocessing
import os
import random
import time
from pathlib import Path

import numpy as np
import pytest

from calibration.profile import Profile
from game.rules import Rules
from game.showdown.party import STARTER_PARTY, load_party
from game.throws import SHAPES, Throw
from rpsinc.play.match import Ledger, Match
from rpsinc.play.seats import Seat
from rpsinc.play.table import Showing
from rpsinc.storage.library import Library
from rpsinc.storage.saved_game import SavedGame

SAMPLES = Path(__file__).parent.parent / "samples" / "version-1"
ENDLESS = SavedGame(rules=Rules(values=(1, 2)), seats=(Seat(name="Ann"), Seat(name="Bo")))


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def library(warnings):
    return Library(warnings.append)


def new_match(library):
    return Match(
        ENDLESS, np.random.default_rng(0), Ledger(library.games.new_slot(), library.records)
    )


def untied(number):
    return SHAPES[number % 3], SHAPES[(number + 1) % 3]


def enter(match, throws):
    match.enter(Showing(throws, (None, None)))


def play_for_ever(finished):
    match = new_match(Library(print))
    while True:
        enter(match, untied(finished.value))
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
        (saved,) = Library(warnings.append).games.resumable()
        rounds = saved.document.rounds
        assert len(rounds) - finished.value in {0, 1}
        assert list(rounds) == [untied(number) for number in range(len(rounds))]
    assert warnings == []


def play_in(home, finished):
    os.environ["RPSINC_HOME"] = home
    play_for_ever(finished)


def test_two_copies_keep_apart(library):
    other = Library(print)
    mine, theirs = new_match(library), new_match(other)
    enter(mine, untied(0))
    enter(theirs, untied(1))
    assert other.games.resumable() == []
    mine.close()
    assert [each.document.rounds for each in other.games.resumable()] == [(untied(0),)]
    library.settings.change(volume=0.2)
    other.settings.change(muted=True)
    merged = Library(print).settings.current
    assert (merged.volume, merged.muted) == (0.2, True)


def test_a_finished_game_goes_to_the_records_and_an_undo_takes_it_out(library):
    match = new_match(library)
    enter(match, (Throw.ROCK, Throw.PAPER))
    enter(match, (Throw.ROCK, Throw.ROCK))
    assert library.records.rivalries()[0].wins == [0, 1]
    assert list(library.home.folder.glob("games/*.json")) == []
    match.undo()
    match.close()
    assert library.records.rivalries() == []
    assert library.games.resumable()[0].document.tally.undos == 1


@pytest.mark.parametrize(
    "content", ["", '{"version": 1, "vol', "[]", '{"version": 1, "volume": 9}', "\0\0"]
)
def test_a_damaged_file_is_set_aside(home, warnings, content):
    home.mkdir()
    (home / "settings.json").write_text(content)
    Library(warnings.append).settings.change(muted=True)
    assert (home / "settings.json.damaged").read_text() == content
    assert "set aside" in warnings[0]
    assert Library(print).settings.current.muted


def test_a_file_from_a_newer_version_is_refused_and_left_alone(home, warnings):
    home.mkdir()
    (home / "settings.json").write_text(newer := '{"version": 2}')
    Library(warnings.append).settings.change(muted=True)
    assert (home / "settings.json").read_text() == newer
    assert len(warnings) == 1
    assert "newer rpsinc" in warnings[0]


@pytest.mark.parametrize("fault", [errno.ENOSPC, errno.EROFS])
def test_a_failed_save_warns_once_and_the_game_goes_on(library, warnings, monkeypatch, fault):
    def fail(_descriptor):
        raise OSError(fault, os.strerror(fault))

    match = new_match(library)
    enter(match, untied(0))
    monkeypatch.setattr(os, "fsync", fail)
    enter(match, untied(1))
    enter(match, untied(2))
    match.close()
    assert len(match.game.rounds) == 3
    assert len(warnings) == 1
    assert os.strerror(fault) in warnings[0]
    assert len(library.games.resumable()[0].document.rounds) == 1
    assert list(library.home.folder.rglob("*.tmp")) == []


def test_a_home_that_cannot_exist_is_only_a_warning(home, warnings):
    home.write_text("a file is in the way")
    library = Library(warnings.append)
    library.settings.change(muted=True)
    match = new_match(library)
    enter(match, untied(0))
    enter(match, (Throw.ROCK, Throw.ROCK))
    assert match.winner == 1
    assert "You can still play" in warnings[0]


@pytest.mark.parametrize("name", ["../../x", "a/b\\c", "..", "CON", "李雷", "محمد", "Zoë"])
def test_any_name_stays_a_name(library, name):
    assert library.profiles.save(Profile(name=name))
    assert [profile.name for profile in library.profiles.all()] == [name]
    assert [path.parent.name for path in library.home.folder.parent.rglob("*.json")] == ["profiles"]


def test_a_party_file_with_its_authors_comments_is_kept_when_the_window_saves(library, home):
    home.mkdir()
    library.party_path.write_text(typed := "# mine\n" + (SAMPLES / "party.toml").read_text())
    library.save_party(STARTER_PARTY)
    library.save_party(STARTER_PARTY)
    assert [path.read_text() for path in home.glob("party.before*")] == [typed]
    assert load_party(library.party_path) == STARTER_PARTY
