"""Files with volumes, forgiving timing, a head start and a concession open whole."""

import shutil

from rpsinc.data.opening import open_stores
from rpsinc.storage.recordings import read_recording
from tests.release.test_files_1 import assert_whole
from tests.release.test_surface_1 import SAMPLES as VERSION_1
from tests.support.commands import output

SAMPLES = VERSION_1.with_name("version-3")  # its games and records are of version 2


def test_stored_files(home):
    shutil.copytree(SAMPLES, home)
    stores = open_stores((warnings := []).append)
    opened = {
        "settings.json": stores.settings.current,
        "profiles/*.json": stores.profiles.require("Bo"),
        "games/*.json": stores.games.unfinished()[0].document,
        "records.json": {"results": stores.records.scores()},
        "game.recording.json": read_recording(home / "game.mkv"),
    }
    assert_whole(opened, SAMPLES)
    (rivalry,) = stores.records.rivalries()
    assert (rivalry.wins, rivalry.conceded, rivalry.head_starts) == ([1, 0], 1, 1)
    assert warnings == []


def test_a_recording_replays_with_its_head_start_and_its_concession(rpsinc, weights):
    state = output(rpsinc("replay", SAMPLES / "game.mkv", "--json"))["state"]
    assert (state["scores"], state["finished"], state["winner"]) == ([2, 6], True, 0)


def test_records_of_version_1_take_a_new_result_and_lose_none(home, seat):
    shutil.copytree(VERSION_1, home)
    players = seat(rounds="rs")
    players.controller.send(type(players.view.mode).concede, 1)
    assert [each.wins for each in players.stores.records.rivalries()] == [[1, 0], [1, 0]]
