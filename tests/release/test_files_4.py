"""Files with rivals, a tournament and puzzles open whole."""

import shutil

from rpsinc.storage.career import Career

from game.contests.standings import standings
from rpsinc.storage.files import read_document
from rpsinc.storage.recordings import read_recording
from rpsinc.storage.records import Records
from rpsinc.storage.solving import Solving
from rpsinc.storage.stores import Stores
from tests.release.test_files_1 import assert_whole
from tests.release.test_surface_1 import SAMPLES as VERSION_1

# Its games and records are of version 3, and its contests and puzzles of version 1.
SAMPLES = VERSION_1.with_name("version-4")


def test_stored_files(home):
    shutil.copytree(SAMPLES, home)
    stores = Stores((warnings := []).append)
    opened = {
        "settings.json": stores.settings.current,
        "games/*.json": stores.games.unfinished()[0].document,
        "records.json": read_document(home / "records.json", Records),
        "contests/*.json": (saved := stores.contests.unfinished()[0].document),
        "puzzles.json": read_document(home / "puzzles.json", Solving),
        "game.recording.json": read_recording(home / "game.mkv"),
    }
    assert_whole(opened, home)
    assert Career.of("Ann", stores.records.scores()).beaten == 1
    assert (stores.solving.of("Ann").count, stores.solving.of("Ann").next_puzzle().id) == (
        1,
        "bell-4",
    )
    assert (saved.next_game().names, len(saved.next_game().rounds)) == (("Ann", "Di"), 1)
    assert [saved.names[each.entrant] for each in standings(saved.contest) if each.has_left] == [
        "Cy"
    ]
    assert warnings == []
