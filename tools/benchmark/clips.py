"""Accuracy, delay and speed on montage.mp4, beside the stock loop."""

import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np

from game.throws import Throw
from models.hand_weights import HandWeights, load_weights
from rpsinc.config.reading import ReadingSetup
from rpsinc.replay.footage import Footage, judge_beats
from rpsinc.storage.recordings import TrueRound, read_truth
from tools.benchmark.sheet import show
from vision.capture.clips import Clip
from vision.capture.frames import Frame
from vision.detection.landmarker import import_mediapipe
from vision.pipeline import Pipeline
from vision.referee.verdicts import BeatVerdict
from vision.tracking.frame_reader import FrameReader

_TURN_FRAMES = 72  # the two loops take turns, so that both meet the same machine


def counts(
    true: Iterable[Sequence[Throw | None]], verdicts: Sequence[BeatVerdict]
) -> tuple[int, int, int]:
    """How many throws were right, wrong, and there in all."""
    pairs = [
        pair
        for row, v in zip(true, verdicts, strict=True)
        for pair in zip(row, v.throws, strict=True)
    ]
    return sum(a is b for a, b in pairs), sum(b not in {a, None} for a, b in pairs), len(pairs)


def delays_ms(landings_s: Iterable[float], verdicts: Sequence[BeatVerdict]) -> str:
    """The median and 95th percentile from the later hand's landing to a verdict with throws."""
    delays = [v.decided_s - at for at, v in zip(landings_s, verdicts, strict=True) if all(v.throws)]
    return "{:.0f} / {:.0f} ms".format(*1000 * np.percentile(delays, (50, 95)))


def _montage(shared: Path) -> tuple[Clip, Sequence[TrueRound]]:
    clip = Clip(shared / "clips" / "montage.mp4")
    truth = read_truth(clip.path)
    assert truth
    return clip, truth.rounds


def run(shared: Path) -> None:
    """Print the montage's accuracy at three frame rates, and with no beats given."""
    (clip, rounds), weights = _montage(shared), load_weights()
    beats = [each.beat_s for each in rounds]
    rows: list[list[object]] = [["Target", "≥ 77", 0, "≤ 130 / 450 ms at 30 fps, strict"]]
    for step, strict in ((1, False), (1, True), (2, False), (3, False), (3, True)):
        frames = islice(clip.frames(), 0, None, step)
        verdicts = judge_beats(frames, beats, weights, ReadingSetup(strict=strict))
        right, wrong, _ = counts((each.throws for each in rounds), verdicts)
        landings = (max(each.landed_s or ()) for each in rounds)
        title = f"{30 // step} fps" + ", strict" * strict
        rows.append([title, right, wrong, delays_ms(landings, verdicts)])
    show("montage.mp4, of 80 throws", [["", "Right", "Wrong", "Landing to verdict"], *rows])
    spotted = [each.beat_s for each in Footage(clip).spot(ReadingSetup(), weights, lambda *_: None)]
    found = sum(any(abs(beat - each) < 0.5 for each in spotted) for beat in beats)
    rows = [["Target", "≥ 38", 0], ["Measured", found, len(spotted) - found]]
    show("montage.mp4 with no beats, of 40 rounds", [["", "Found", "Invented"], *rows])


class _StockLoop:
    """MediaPipe as its tutorials use it: the whole frame, two hands, and its own tracking."""

    def __init__(self, weights: HandWeights) -> None:
        self._mediapipe = import_mediapipe()
        tasks = self._mediapipe.tasks
        options = tasks.vision.HandLandmarkerOptions(
            tasks.BaseOptions(model_asset_buffer=weights.content),
            tasks.vision.RunningMode.VIDEO,
            num_hands=2,
        )
        self._task = tasks.vision.HandLandmarker.create_from_options(options)

    def hands_in(self, frame: Frame) -> int:
        image = self._mediapipe.Image(self._mediapipe.ImageFormat.SRGB, frame.picture)
        return len(self._task.detect_for_video(image, round(1000 * frame.time_s)).hand_landmarks)

    def close(self) -> None:
        self._task.close()


def run_speed(shared: Path) -> None:
    """Print frames a second and hands found, on every frame, with decoding left out."""
    (clip, rounds), weights = _montage(shared), load_weights()
    seconds, hands, frame_count = np.zeros(2), np.zeros(2), 0
    stock = _StockLoop(weights)
    with closing(stock), closing(FrameReader(weights)) as reader:
        pipeline, frames = Pipeline(reader, ReadingSetup(strict=True).zones()), clip.frames()
        for each in rounds:
            pipeline.referee.expect(each.beat_s)
        while turn := list(islice(frames, _TURN_FRAMES)):
            started = time.perf_counter()
            hands[0] += sum(map(stock.hands_in, turn))
            halfway = time.perf_counter()
            hands[1] += sum(
                bool(r.classified) for frame in turn for r in pipeline.see(frame).readings
            )
            seconds += halfway - started, time.perf_counter() - halfway
            frame_count += len(turn)
    fps, shares = frame_count / seconds, hands / (2 * frame_count)
    rows = [
        ["Stock loop", f"{fps[0]:.1f}", f"{shares[0]:.1%}"],
        ["Ours", f"{fps[1]:.1f}", f"{shares[1]:.1%}"],
        ["Ratio", f"{fps[1] / fps[0]:.2f}", f"{shares[1] / shares[0]:.2f}"],
        ["Target", "≥ 2.5 times", "≥ 95.9%"],
    ]
    show("Two players at 720p", [["", "Frames a second", "Hands found"], *rows])
