"""Sittings of version 3, recordings of version 6 and a database of version 2: a difficulty."""

import shutil

import pytest

from game.showdown.log import markdown_log
from rpsinc.data.opening import open_stores
from rpsinc.storage.files import as_json
from rpsinc.storage.recordings import read_recording
from tests.release.test_files_1 import assert_whole
from tests.release.test_surface_1 import SAMPLES as VERSION_1

SAMPLES = VERSION_1.with_name("version-9")


def assert_as_played(sitting):
    assert [sitting.duel(number).wins for number in range(3)] == [(1, 2), (1, 2), (2, 0)]
    assert markdown_log(sitting) == (SAMPLES / "log.md").read_text("utf-8")
    assert sitting.difficulty == "tough"


@pytest.mark.parametrize("left_out", ["rpsinc.db", "sittings"])
def test_a_sitting_opens_whole_from_its_file_or_the_database(home, left_out):
    shutil.copytree(SAMPLES, home, ignore=shutil.ignore_patterns(left_out))
    (saved,) = open_stores((warnings := []).append).sittings.unfinished()
    assert_whole({"sittings/*.json": saved.document}, SAMPLES)
    assert_as_played(saved.document.sitting)
    assert warnings == []


def test_a_recording_opens_whole():
    recording = read_recording(SAMPLES / "sitting.mkv")
    assert_as_played(recording.sitting.sitting)
    assert as_json(recording) == (SAMPLES / "sitting.recording.json").read_text("utf-8").strip()
