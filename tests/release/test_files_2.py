"""Files of version 2 open whole, and those of version 1 grow into it."""

import shutil

from rpsinc.data.opening import open_stores
from rpsinc.storage.recordings import read_recording
from tests.release.test_files_1 import assert_whole
from tests.release.test_surface_1 import SAMPLES as VERSION_1
from tests.support.commands import output
from tests.support.hands import appearance, chances
from vision.detection.classified import ClassifiedHand

SAMPLES = VERSION_1.with_name("version-2")


def test_stored_files(home):
    shutil.copytree(SAMPLES, home)
    stores = open_stores((warnings := []).append)
    opened = {
        "settings.json": stores.settings.current,
        "profiles/*.json": stores.profiles.require("Zoë"),
        "game.recording.json": read_recording(home / "game.mkv"),
    }
    assert_whole(opened, SAMPLES)
    assert warnings == []


def test_a_recording_is_replayed_as_strictly_as_it_was_played(rpsinc, weights):
    video = SAMPLES / "game.mkv"
    rounds = output(rpsinc("replay", video, "--json"))["rounds"]
    assert [each["throws"] for each in rounds] == [["paper", "rock"], ["scissors", None]]
    assert not any(each["differs"] for each in rounds)
    plainly = output(rpsinc("replay", video, "--beats", rounds[1]["beat_s"], "--json"))
    assert plainly["rounds"][0]["throws"] == ["scissors", "rock"]


def test_profiles_shows_and_clears_what_was_learned(rpsinc, home):
    shutil.copytree(SAMPLES, home)

    def after(*options):
        (listed,) = output(rpsinc("profiles", "--json", *options))["profiles"]
        return listed["learned"], listed["still_throws"]

    assert after() == (1, False)
    assert after("--still-throws", "zoë", "on") == (1, True)
    assert after("--forget", "ZOË") == (0, True)


def test_a_profile_of_version_1_still_helps_and_keeps_its_calibration(home):
    shutil.copytree(VERSION_1, home)
    store = open_stores(print).profiles
    old = store.require("Zoë")
    known = old.examples[0].known_hand()
    unsure = ClassifiedHand(known.hand, chances("other", 0.6), appearance=appearance("other"))
    assert old.adaptation()(unsure).sure_sign is known.sign
    store.change("Zoë", still_throws=True)
    assert store.require("Zoë") == old.model_copy(update={"still_throws": True})
