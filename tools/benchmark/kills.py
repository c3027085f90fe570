"""How much of a recording survives a kill."""

import tempfile
from pathlib import Path

import numpy as np
from tqdm import tqdm

from game.throws import SHAPES
from rpsinc.play.demo import DrawnClip
from tools.benchmark.sheet import show
from tools.benchmark.streaming import write_clip
from tools.kill import killed_after

_KILLS, _LATEST_S = 100, 10


def run() -> None:
    """Print the losses over a hundred kills at random moments."""
    clip = DrawnClip([(SHAPES[n % 3], SHAPES[n % 2]) for n in range(6)], 30)
    moments = np.random.default_rng(0).uniform(0, _LATEST_S, _KILLS)
    with tempfile.TemporaryDirectory() as folder:
        write_clip(clip, path := Path(folder, "clip.mp4"))
        left = [
            killed_after(seconds, path, list(clip.beats), Path(folder, str(number)))
            for number, seconds in enumerate(tqdm(moments, "kills", disable=None))
        ]
    losses = [each.filmed_s - each.kept_s for each in left]
    with_video = [each for each in left if each.kept_s]
    opened = sum(each.rounds is not None for each in with_video)
    rows: list[list[object]] = [
        ["Most video lost", f"{max(losses):.2f} s", "≤ 2 s"],
        ["Mean lost", f"{np.mean(losses):.2f} s", ""],
        ["Killed before a frame was stored", len(left) - len(with_video), ""],
        ["Of the rest, replay opens", f"{opened} of {len(with_video)}", "all"],
    ]
    show(f"{_KILLS} kills", [["", "Measured", "Target"], *rows])
