"""Settings of version 6, which have the keys and the ways of showing the game."""

import shutil

from rpsinc.data.opening import open_stores
from tests.release.test_files_1 import assert_whole
from tests.release.test_surface_1 import SAMPLES as VERSION_1

SAMPLES = VERSION_1.with_name("version-10")


def test_settings_open_whole(home):
    shutil.copytree(SAMPLES, home)
    settings = open_stores((warnings := []).append).settings.current
    assert_whole({"settings.json": settings}, SAMPLES)
    assert (settings.keys.right_rock, settings.show_camera, warnings) == ("keypad 1", False, [])
