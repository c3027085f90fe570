"""Recordings of version 5, which give each side's fault as a code."""

from pathlib import Path

from game.faults import Fault
from rpsinc.storage.recordings import read_recording
from tests.support.games import pairs

SAMPLES = Path(__file__).parent.parent / "samples"


def test_a_recording_opens_whole():
    recording = read_recording(SAMPLES / "version-7" / "game.mkv")
    assert [(each.faults, each.step) for each in recording.rounds] == [
        ((None, None), 1),
        (("no_hand", "no_throw"), None),
        (("no_such_throw", None), 2),
    ]
    assert list(recording.game.rounds) == pairs("rs sp")
    assert recording.game.seats[1].control == "gamepad"
    stored = (SAMPLES / "version-7" / "game.recording.json").read_text("utf-8")
    assert recording.model_dump_json() == stored.strip()


def test_the_reasons_in_earlier_samples_become_codes():
    paths = sorted(SAMPLES.glob("version-[1-5]/**/*.recording.json"))
    recordings = (
        read_recording(path.with_name(path.name.split(".")[0] + ".mkv")) for path in paths
    )
    found = {(r.names, r.faults) for each in recordings for r in each.rounds if r.is_void}
    named = {(name, fault) for pair in found for name, fault in zip(*pair, strict=True) if fault}
    assert named == {
        ("Zoë", Fault.THUMBS_DOWN_TWICE),
        ("Zoë", Fault.TOO_DARK),
        ("Player 2", Fault.NOT_THROWN),
    }
