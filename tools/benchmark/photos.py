"""Accuracy on still photos, beside finger counting."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from models.hand_weights import load_weights
from tools.benchmark.sheet import show
from tools.spoil import darkened, scaled, without_colour
from vision.capture.frames import Picture
from vision.capture.pictures import read_picture
from vision.detection.hands import Hand
from vision.detection.signs import Sign
from vision.detection.thumbs import thumb_tilt_deg
from vision.still import StillReader

Labels = NDArray[np.int64]

CONDITIONS: dict[str, Callable[[Picture], Picture]] = {
    "as taken": lambda picture: picture,
    "mirrored": lambda picture: np.ascontiguousarray(picture[:, ::-1]),
    "a quarter of the light, with noise": lambda picture: darkened(
        picture, np.random.default_rng(0)
    ),
    "half size": lambda picture: scaled(picture, 0.5, 0.5),
    "black and white": without_colour,
}


@dataclass(frozen=True)
class Accuracy:
    """Shares of the throws read right and wrong, and of other pictures read as a throw."""

    right: float
    wrong: float
    false: float

    @classmethod
    def of(cls, true: Labels, read: Labels) -> "Accuracy":
        """From `Sign` numbers."""
        is_throw, is_called = true < Sign.THUMBS_UP, read < Sign.THUMBS_UP
        false = is_called[~is_throw].mean() if not is_throw.all() else np.nan
        return cls(
            (read == true)[is_throw].mean(), (is_called & (read != true))[is_throw].mean(), false
        )

    def cells(self) -> list[str]:
        """For a table."""
        return [f"{self.right:.1%}", f"{self.wrong:.2%}", f"{self.false:.1%}".replace("nan%", "")]


@cache
def _reader() -> StillReader:
    return StillReader(load_weights())


def count_fingers(hand: Hand) -> Sign:
    """The tutorials' way: a finger is raised if its tip is above its middle joint."""
    raised = tuple(hand.points[8::4, 1] < hand.points[6::4, 1])
    if not any(raised):
        return Sign.THUMBS_DOWN if thumb_tilt_deg(hand) > 135 else Sign.ROCK
    return Sign.PAPER if all(raised) else Sign.SCISSORS if raised == (1, 1, 0, 0) else Sign.OTHER


def _read(condition: str, path: Path) -> tuple[Sign, Sign, float]:
    reading = _reader().read(CONDITIONS[condition](read_picture(path)))
    counted = count_fingers(reading.classified.hand) if reading.classified else Sign.OTHER
    return Sign.OTHER if reading.sign is None else reading.sign, counted, reading.confidence


def run(shared: Path, conditions: Sequence[str]) -> None:
    """Print the photo tables."""
    paths = sorted((shared / "hands" / "eval").glob("*/*/*.jpg"))
    true = np.array([Sign[path.parent.name.upper()] for path in paths])
    rows = [
        ["Target", "≥ 96.6%", "≤ 0.36%", "≤ 3.2%"],
        ["Target, spoiled", "within 5", "≤ 1%", "within 5"],
    ]
    with get_context("spawn").Pool(2) as pool:
        for condition in conditions:
            results = pool.imap(partial(_read, condition), paths, 10)
            read, counted, confidence = np.array(
                list(tqdm(results, condition, len(paths), disable=None))
            ).T
            rows.append([condition, *Accuracy.of(true, read).cells()])
            if condition == "as taken":
                rows.append(
                    ["finger counting, on the same hands", *Accuracy.of(true, counted).cells()]
                )
                _details(paths, true, read, confidence)
    show("Photos", [["", "Right", "Wrong", "False"], *rows])


def _details(
    paths: list[Path], true: Labels, read: Labels, confidence: NDArray[np.float64]
) -> None:
    header = ["True, read as", *(sign.label for sign in list(Sign)[:-1]), "none", "Right"]
    rows = [
        [
            sign.label,
            *(((true == sign) & (read == other)).sum() for other in Sign),
            f"{(read == sign)[true == sign].mean():.1%}",
        ]
        for sign in Sign
    ]
    show("Confusion (targets: each throw ≥ 88%, thumbs-up ≥ 85%)", [header, *rows])
    mistaken = (read == Sign.THUMBS_UP)[true < Sign.THUMBS_UP].mean()
    show("Throws read as thumbs-up", [["Measured", "Target"], [f"{mistaken:.2%}", "≤ 0.5%"]])
    sets = np.array([path.parts[-3] for path in paths])
    by_set = [
        [name, *Accuracy.of(true[sets == name], read[sets == name]).cells()]
        for name in sorted(set(sets))
    ]
    show("By set", [["", "Right", "Wrong", "False"], *by_set])
    bands = []
    for low, high in ((0.0, 0.9), (0.9, 0.97), (0.97, 1.01)):
        chosen = (read < Sign.THUMBS_UP) & (confidence >= low) & (confidence < high)
        bands.append(
            [
                f"{confidence[chosen].mean():.1%}",
                f"{(read == true)[chosen].mean():.1%}",
                chosen.sum(),
            ]
        )
    show("Confidence of the throws read", [["Stated", "Right", "Pictures"], *bands])
