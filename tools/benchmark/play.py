"""Real play, and what is not play: the clips in `play/`, and a camera that lags."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from models.hand_weights import HandWeights, load_weights
from rpsinc.config.reading import ReadingSetup
from rpsinc.replay.footage import Footage, judge_beats
from rpsinc.storage.recordings import TrueRound, read_truth
from tools.benchmark.clips import counts
from tools.benchmark.sheet import show
from vision.capture.clips import Clip

_LAG_S, _LEARNS_IN = 0.4, 3


def true_rounds(video: Path) -> Sequence[TrueRound]:
    """The rounds in the truth file beside `video`."""
    truth = read_truth(video)
    assert truth
    return truth.rounds


def marked(
    videos: Sequence[Path], weights: HandWeights, *, strict: bool, lag_s: float = 0, skip: int = 0
) -> tuple[int, int, int]:
    """Hands right, wrong and in all, when the picture comes `lag_s` after the beats."""
    total = np.zeros(3, int)
    for video in videos:
        rounds = true_rounds(video)
        setup = ReadingSetup(profiles=(None,) * len(rounds[0].throws), strict=strict)
        beats = [each.beat_s - lag_s for each in rounds]
        verdicts = judge_beats(Clip(video).frames(), beats, weights, setup)
        total += counts((each.throws for each in rounds[skip:]), verdicts[skip:])
    return int(total[0]), int(total[1]), int(total[2])


def rounds_found(video: Path, weights: HandWeights, hands: int) -> int:
    """How many rounds replay finds, given no beats."""
    setup = ReadingSetup(profiles=(None,) * hands)
    return len(Footage(Clip(video)).spot(setup, weights, lambda *_: None))


def run(shared: Path) -> None:
    """Print the tables for the clips."""
    weights, play = load_weights(), shared / "play"
    talking, thrown = sorted(play.glob("talking-*.mp4")), sorted(play.glob("throw-*.mp4"))
    rows = [
        [
            "pair-lounge",
            "plain",
            *marked([play / "pair-lounge.mp4"], weights, strict=False),
            "≥ 52, ≤ 1",
        ],
        ["throw-*", "plain", *marked(thrown, weights, strict=False), "≥ 11, 0"],
        ["throw-*", "strict", *marked(thrown, weights, strict=True), "≥ 11, 0"],
        ["talking-*", "strict", *marked(talking, weights, strict=True), "≤ 1 wrong"],
    ]
    show("Clips of play", [["", "Judged", "Right", "Wrong", "Hands", "Target"], *rows])
    rows = [
        ["throw-two-sky", rounds_found(play / "throw-two-sky.mp4", weights, 2), 3],
        ["slow-motion-4x", rounds_found(shared / "inputs" / "slow-motion-4x.mp4", weights, 2), 1],
        *(
            [
                f"talking-*, as {hands}",
                sum(rounds_found(each, weights, hands) for each in talking),
                0,
            ]
            for hands in (1, 2)
        ),
    ]
    show("Rounds found with no beats", [["", "Found", "Target"], *rows])


def run_lag(shared: Path) -> None:
    """Print the montage, judged as live play is, with and without lag."""
    weights, montage = load_weights(), [shared / "clips" / "montage.mp4"]
    rows = [
        [
            f"{1000 * lag_s:.0f} ms",
            *marked(montage, weights, strict=True, lag_s=lag_s, skip=_LEARNS_IN),
        ]
        for lag_s in (0, _LAG_S)
    ]
    show("From the fourth round on (target: the same)", [["Lag", "Right", "Wrong", "Hands"], *rows])
