"""Kills the real command while it records, and finds out what is left."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from rpsinc.replay.footage import Footage
from vision.errors import VisionError

# The real command, which says the time of each frame that it means to record.
_TELLTALE = """
from rpsinc import cli
cli.prepare_process()
from vision.capture.recorder import VideoRecorder
add = VideoRecorder.add
def told(recorder, frame):
    add(recorder, frame)
    print(frame.time_s - recorder.origin_s, flush=True)
VideoRecorder.add = told
cli.main()
"""


@dataclass(frozen=True)
class Remains:
    """How long it had filmed, how much of that plays, and the rounds that `replay` gives."""

    filmed_s: float
    kept_s: float
    rounds: int | None  # None if it would not open


def killed_after(seconds: float, clip: Path, beats: list[float], folder: Path) -> Remains:
    """Play `clip` in an unseen window, and kill it once it has recorded for so long."""
    (home := folder / "home").mkdir(parents=True)
    (home / "settings.json").write_text('{"version": 2, "checked": ["clip"]}')
    unseen = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "RPSINC_HOME": str(home)}
    tape, environment = folder / "tape", os.environ | unseen
    options = ["--source", str(clip), "--beats", ",".join(map(str, beats)), "--record", str(tape)]
    command = [sys.executable, "-c", _TELLTALE, "play", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as game:
        assert game.stdout
        try:
            filmed_s = next(float(line) for line in game.stdout if float(line) >= seconds)
        finally:
            game.kill()
        filmed_s = max([filmed_s, *map(float, game.stdout)])
    try:
        kept_s = max(frame.time_s for frame in Footage.open(tape).clip.frames())
    except VisionError:
        kept_s = 0.0
    command = [sys.executable, "-m", "rpsinc", "replay", str(tape), "--json"]
    replay = subprocess.run(command, capture_output=True, env=environment, check=False)
    rounds = None if replay.returncode else len(json.loads(replay.stdout)["rounds"])
    return Remains(filmed_s, kept_s, rounds)
