"""Shows that a replay's memory does not depend on the clip's length."""

import tempfile
from pathlib import Path

import cv2

from game.throws import SHAPES
from rpsinc.play.demo import DrawnClip
from tools.benchmark.memory import cost_of
from tools.benchmark.sheet import show


def write_clip(clip: DrawnClip, path: Path) -> None:
    """Save drawn hands as an ordinary video."""
    writer = cv2.VideoWriter()
    for frame in clip.frames():
        if not writer.isOpened():
            height, width = frame.picture.shape[:2]
            writer.open(str(path), cv2.VideoWriter.fourcc(*"mp4v"), clip.fps, (width, height))
        writer.write(cv2.cvtColor(frame.picture, cv2.COLOR_RGB2BGR))
    writer.release()


def _peak_megabytes(rounds: int, folder: Path) -> float:
    clip, path = (
        DrawnClip([(SHAPES[n % 3], SHAPES[n % 2]) for n in range(rounds)], 15),
        folder / "clip.mp4",
    )
    write_clip(clip, path)
    beats = ",".join(map(str, clip.beats))
    return cost_of("replay", path, "--json", "--beats", beats).megabytes


def run() -> None:
    """Print the most memory that a short and a long replay use."""
    with tempfile.TemporaryDirectory() as folder:
        rows = [[rounds, f"{_peak_megabytes(rounds, Path(folder)):.0f} MB"] for rounds in (4, 40)]
    show("Replay memory", [["Rounds in the clip", "Most memory"], *rows])
