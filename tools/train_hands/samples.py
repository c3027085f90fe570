"""Turns photos and drawn hands into what MediaPipe makes of them, mistakes included."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from assets.hand.render import render
from assets.hand.skeleton import THUMB_RAISED, Stance, mix
from assets.hand.stage import paste
from models.hand_weights import load_weights
from tools.spoil import spoiled_at_random
from tools.train_hands.scenery import in_front_of, with_forearm
from tools.variety import random_looks, random_pose, random_room
from vision.capture.frames import Picture
from vision.capture.pictures import read_picture
from vision.detection.hands import Hand
from vision.detection.landmarker import Landmarker
from vision.detection.patch import cut_patch
from vision.detection.signs import Shape, Sign
from vision.detection.views import Tone, View, search_views

PATCH_MARGIN = 1.25
DRAWN_HANDS = 8400
_DRAWN_SIGNS = (Sign.ROCK, Sign.ROCK, Sign.PAPER, Sign.SCISSORS, Sign.THUMBS_UP, Sign.OTHER)
# These "other" photos show a sideways thumb: the shape of thumbs-up, in the dead band.
_SIDEWAYS_THUMBS = ("left-", "right-")

Samples = dict[str, NDArray[np.generic]]
Row = tuple[Hand, Picture]


@dataclass(frozen=True)
class Subject:
    """A photo, or with no path a drawn hand, to take samples of."""

    sign: Sign
    path: Path | None
    seed: tuple[int, int]

    @property
    def shape(self) -> Shape:
        """What the networks should say."""
        sideways = self.path is not None and self.path.name.startswith(_SIDEWAYS_THUMBS)
        return Shape.THUMB_OUT if sideways else self.sign.shape

    @property
    def source(self) -> str:
        """The data set."""
        return self.path.parts[-3] if self.path else "drawn"

    @property
    def held_out(self) -> bool:
        """Whether it is kept for choosing thresholds. Sets of near-duplicates never are."""
        name = self.path.name if self.path else str(self.seed)
        return self.source in {"hagrid-crops", "drawn"} and zlib.crc32(name.encode()) % 10 == 0

    @property
    def takes(self) -> int:
        """More takes of the shapes and angles that have few photos."""
        if self.shape in {Shape.FIST, Shape.THUMB_OUT}:
            return 6
        return 2 if self.source == "hagrid-crops" else 4


def collect(train_folder: Path, seed: int) -> Samples:
    """Landmarks, patches and labels for every photo under `train_folder`, and for drawn hands."""
    photos = sorted(train_folder.glob("*/*/*.jpg"))
    subjects = [Subject(Sign[p.parent.name.upper()], p, (seed, n)) for n, p in enumerate(photos)]
    subjects += [
        Subject(_DRAWN_SIGNS[n % len(_DRAWN_SIGNS)], None, (seed + 1, n))
        for n in range(DRAWN_HANDS)
    ]
    scenes = [path for path in photos if path.parts[-3] == "drone"][::5]
    with get_context("spawn").Pool(2) as pool:
        taken = tqdm(
            pool.imap(partial(_sample, scenes), subjects, 20), "Finding hands", len(subjects)
        )
        rows = [(n, subjects[n], *row) for n, found in enumerate(taken) for row in found]
    numbers, owners, hands, patches = zip(*rows, strict=True)
    return {
        "subject": np.array(numbers),
        "source": np.array([owner.source for owner in owners]),
        "shape": np.array([owner.shape for owner in owners]),
        "held_out": np.array([owner.held_out for owner in owners]),
        "points": np.array([hand.points for hand in hands]),
        "world": np.array([hand.world for hand in hands]),
        "patch": np.array(patches),
    }


@cache
def _landmarker(most_hands: int) -> Landmarker:
    cv2.setNumThreads(1)
    return Landmarker(load_weights(), most_hands=most_hands, tracking=False)


def _sample(scenes: Sequence[Path], subject: Subject) -> list[Row]:
    rng = np.random.default_rng(subject.seed)
    pictures = _photo_takes(subject, rng) if subject.path else [_drawn(subject.sign, rng)]
    rows = []
    for picture in pictures:
        for _ in range(2):
            whole = View.whole(picture)
            view = replace(
                whole,
                side=whole.side * rng.uniform(0.9, 1.4),
                turn_deg=rng.uniform(-180, 180),
                mirrored=rng.random() < 0.5,
                tone=Tone.STRETCHED if rng.random() < 0.25 else Tone.PLAIN,
            )
            if hands := _landmarker(1).look(picture, view):
                rows.append((hands[0], cut_patch(picture, hands[0], PATCH_MARGIN)))
                if not subject.held_out:
                    rows.append((hands[0], _restaged(subject, scenes, picture, hands[0], rng)))
                break
    return rows


def _restaged(
    subject: Subject, scenes: Sequence[Path], picture: Picture, hand: Hand, rng: np.random.Generator
) -> Picture:
    """Another patch of the same hand, which costs no second look by MediaPipe."""
    is_thumb = subject.shape is Shape.THUMB_OUT
    if subject.path and rng.random() < 0.7:
        is_real = scenes and rng.random() < 0.6
        scene = (
            read_picture(scenes[int(rng.integers(len(scenes)))])
            if is_real
            else random_room(rng, 200, 200)
        )
        picture = in_front_of(picture, hand, scene, rng)
    if subject.source == "hagrid-crops" and rng.random() < 0.8:
        picture = with_forearm(picture, hand, rng, below_thumb=is_thumb and rng.random() < 0.6)
    # In use, a patch is turned by the thumb whenever the joints suggest one, rightly or not.
    by_thumb = rng.random() < (0.7 if is_thumb else 0.12)
    return cut_patch(picture, hand, PATCH_MARGIN, by_thumb=by_thumb)


def _photo_takes(subject: Subject, rng: np.random.Generator) -> Iterator[Picture]:
    assert subject.path
    photo = read_picture(subject.path)
    if subject.source == "drone":  # whole people: keep the raised hand only
        looks = (_landmarker(2).look(photo, view) for view in search_views(photo))
        hands = next(filter(None, looks), None)
        if hands is None:
            return
        photo = View.around(min(hands, key=lambda hand: float(hand.centre[1])), 2.6).render(photo)
    yield photo
    for _ in range(subject.takes - 1):
        yield spoiled_at_random(photo, rng)


def _drawn(sign: Sign, rng: np.random.Generator) -> Picture:
    # A thumb that points at the camera cannot be told from a fist, so thumbs roll less.
    most_roll = 50 if sign is Sign.THUMBS_UP else 88
    stance = Stance(
        roll_deg=rng.uniform(-most_roll, most_roll),
        pitch_deg=rng.uniform(-58, 64),
        other_hand=rng.random() < 0.6,
        wrist_deg=(rng.uniform(-20, 45), rng.uniform(-35, 25)),
    )
    pose = random_pose(sign.label, rng)
    if sign is Sign.THUMBS_UP:  # with the forearm upright, the thumb lies nearer the fingers
        pose = replace(pose, thumb=mix(pose.thumb, THUMB_RAISED, rng.uniform() ** 0.7))
    picture = random_room(rng, 280, 280)
    sprite = render(pose, stance, random_looks(rng, rng.uniform(50, 75)))
    paste(picture, sprite, (125, 140))
    return spoiled_at_random(picture, rng) if rng.random() < 0.5 else picture
