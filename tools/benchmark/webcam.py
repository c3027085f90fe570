"""Accuracy on people throwing at their own webcams, and how it grows as the game learns them."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from calibration.profile import Example, Profile
from calibration.takes import Take
from models.hand_weights import load_weights
from tools.benchmark.photos import Accuracy, Labels
from tools.benchmark.profiles import kept_profile
from tools.benchmark.sheet import show
from vision.capture.pictures import read_picture
from vision.detection.classified import ClassifiedHand
from vision.detection.signs import Sign
from vision.still import StillReader

THROWN = (Sign.ROCK, Sign.PAPER, Sign.SCISSORS)
_OWN_PICTURES = 5
_ROUNDS = (1, 5, 10, 20, 30)
_SHUFFLES = 20
_WAYS = {  # the share of misses that the player corrects, and of labels that are wrong
    "Never corrected": (0.0, 0.0),
    "Misses corrected": (1.0, 0.0),
    "Misses corrected, one label in twenty wrong": (1.0, 0.05),
}


@dataclass(frozen=True)
class Shot:
    """One picture of a set, and its hand as anybody's is read."""

    source: str
    true: Sign
    seen: ClassifiedHand | None


def read_shots(paths: Sequence[Path]) -> list[Shot]:
    """Read pictures at SET/LABEL/NAME."""
    with closing(StillReader(load_weights())) as reader:
        return [
            Shot(
                path.parts[-3],
                Sign[path.parent.name.upper()],
                reader.read(read_picture(path)).classified,
            )
            for path in paths
        ]


def signs_read(shots: Sequence[Shot], profile: Profile | None = None) -> Labels:
    """What each is read as. A profile leans the pooled reading of its hand."""
    adapt = (profile or Profile(name="Anybody")).adaptation()
    signs = (adapt(shot.seen).sure_sign if shot.seen else None for shot in shots)
    return np.array([Sign.OTHER if sign is None else sign for sign in signs])


def marks(shots: Sequence[Shot], profile: Profile | None = None) -> NDArray[np.float64]:
    """The shares read right and wrong."""
    found = Accuracy.of(np.array([shot.true for shot in shots]), signs_read(shots, profile))
    return np.array((found.right, found.wrong))


def run(shared: Path) -> None:
    """Print the tables for `hands/webcam`, `hands/stretch` and `inputs/front-fist`."""
    paths = [
        *sorted(shared.glob("hands/webcam/*/*/*.jpg")),
        *sorted(shared.glob("hands/stretch/*/*/*.jpg")),
    ]
    parts = [paths[start : start + 40] for start in range(0, len(paths), 40)]
    with get_context("spawn").Pool(2) as pool:
        read = tqdm(pool.imap(read_shots, parts), "Webcam photos", len(parts), disable=None)
        shots = [shot for part in read for shot in part]
    stretch = {path.parts[-3] for path in paths if path.parts[-4] == "stretch"}
    report(shots, stretch)
    with closing(StillReader(load_weights())) as reader:
        fists = [reader.read(read_picture(each)) for each in shared.glob("inputs/front-fist/*")]
    rocks = sum(each.sign is Sign.ROCK for each in fists)
    show("Fists from the front", [["Rock", "Of", "Target"], [rocks, len(fists), "≥ 80%"]])


def report(shots: Sequence[Shot], stretch: set[str]) -> None:
    """The tables. The sets named in `stretch` are kept out of the totals."""
    sets = {
        name: [s for s in shots if s.source == name] for name in sorted({s.source for s in shots})
    }
    webcam = [name for name in sets if name not in stretch]
    groups = {"All": webcam, "All but desk": [name for name in webcam if name != "desk"]}
    groups |= {name: [name] for name in sets}
    rng = np.random.default_rng(0)
    calibrated = {name: _after_own_pictures(each, rng) for name, each in sets.items()}
    rows: list[list[object]] = [
        ["Target", "", "≥ 85%", "≤ 1%", "≥ 92%", "≤ 1%"],
        ["Target, but for desk", "", "≥ 77.2%", "≤ 0.7%", "", ""],
    ]
    for title, names in groups.items():
        chosen = [shot for name in names for shot in sets[name]]
        own = np.average(
            [calibrated[name] for name in names], 0, [len(sets[name]) for name in names]
        )
        rows.append([title, len(chosen), *_cells(marks(chosen)), *_cells(own)])
    for sign in THROWN:
        chosen = [shot for name in webcam for shot in sets[name] if shot.true is sign]
        rows.append([sign.label, len(chosen), *_cells(marks(chosen)), "", ""])
    head = ["", "Pictures", "Right", "Wrong", "With five of each", "Wrong"]
    show("Webcam photos (targets: each throw ≥ 80%, each set ≥ 60%)", [head, *rows])
    rows = []
    for way, shares in _WAYS.items():
        curves = {name: _curve(sets[name], *shares) for name in webcam}
        for title in ("All", "All but desk"):
            names = groups[title]
            curve = np.average(
                [curves[name] for name in names], 0, [len(sets[name]) for name in names]
            )
            rows.append([way, title, *(" / ".join(_cells(point)) for point in curve)])
    head = ["", "", *(f"Round {n}" for n in _ROUNDS)]
    show("Learning in play: right / wrong (target: no more wrong than at first)", [head, *rows])


def _cells(right_and_wrong: NDArray[np.float64]) -> list[str]:
    return [f"{share:.1%}" for share in right_and_wrong]


def _shuffles(shots: Sequence[Shot], rng: np.random.Generator) -> Iterator[list[Shot]]:
    return ([shots[place] for place in rng.permutation(len(shots))] for _ in range(_SHUFFLES))


def _after_own_pictures(shots: Sequence[Shot], rng: np.random.Generator) -> NDArray[np.float64]:
    """The marks on the rest of a set, once five pictures of each throw are its calibration."""
    found = []
    for order in _shuffles(shots, rng):
        own = [
            each for sign in THROWN for each in [s for s in order if s.true is sign][:_OWN_PICTURES]
        ]
        rest = [shot for shot in order if not any(shot is each for each in own)]
        found.append(marks(rest, kept_profile([Take(s.true, (s.seen,)) for s in own if s.seen])))
    return np.asarray(np.mean(found, axis=0))


def _curve(shots: Sequence[Shot], corrected: float, mislabelled: float) -> NDArray[np.float64]:
    """Each picture is a round. The marks are on the pictures that are never played."""
    rng, found = np.random.default_rng(1), []
    for order in _shuffles(shots, np.random.default_rng(2)):
        played, rest, profile = (
            order[: _ROUNDS[-1] - 1],
            order[_ROUNDS[-1] - 1 :],
            Profile(name="New"),
        )
        points = [marks(rest, profile)]
        for next_round, shot in enumerate(played, 2):
            sign = shot.true if rng.random() < corrected else Sign(signs_read([shot], profile)[0])
            if shot.seen and sign.throw:
                if rng.random() < mislabelled:
                    sign = THROWN[(sign + rng.integers(1, 3)) % 3]
                profile = profile.learning(Example.of(sign, shot.seen))
            if next_round in _ROUNDS:
                points.append(marks(rest, profile))
        found.append(points)
    return np.asarray(np.mean(found, axis=0))
