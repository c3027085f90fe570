"""Turns photos and rendered hands into what the landmark network makes of them."""

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from tqdm import tqdm

from models.hand_weights import load_weights
from tools.train_hands.jitter import loose_framing, wide_framing
from tools.train_hands.optics import filmed
from tools.train_hands.photos import Photo, find_photo
from tools.train_hands.scenery import Backdrops, in_front_of, with_forearm
from tools.train_hands.synthetic.scenes import render
from vision.capture.frames import Picture
from vision.capture.pictures import read_picture
from vision.detection.hands import JOINT_COUNT
from vision.detection.patch import PATCH_SIZE, greyed, levelled, square_around, transformed, warped
from vision.detection.signs import Shape
from vision.detection.trunk import Trunk
from vision.detection.views import View

Samples = dict[str, NDArray[np.generic]]
"""A row for each picture given to the trunk."""

Labelled = Iterator[tuple[Picture, dict[str, object]]]

_BATCH = 3000
_HELD_OUT_EVERY = 30
_PHOTO_BATCHES = 12
_RENDERED_SHAPES = (0.24, 0.26, 0.26, 0.09, 0.15)
_NO_HAND = 0.03  # MediaPipe sometimes takes a face, or a fold of cloth, for a hand
_CROPPED_SETS = ("hagrid-crops", "rps-cv")  # they have no room around the hand


class Kind(Enum):
    """What a batch holds: patches to be named, or windows to be searched."""

    PHOTOS = 0
    RENDERED = 1
    HARD = 2
    WINDOWS = 3


_BATCHES = {Kind.PHOTOS: _PHOTO_BATCHES, Kind.RENDERED: 16, Kind.HARD: 6, Kind.WINDOWS: 9}


@dataclass(frozen=True)
class _Batch:
    """Some of the samples, made by one process and kept in one file."""

    folder: Path
    seed: int
    kind: Kind
    number: int

    @property
    def path(self) -> Path:
        return self.folder / f"{self.kind.name.lower()}-{self.seed}-{self.number}.npz"


def collect(train_folder: Path, seed: int, cache: Path) -> tuple[Samples, Samples]:
    """The patches and the windows, of every photo under `train_folder` and of rendered hands."""
    cache.mkdir(parents=True, exist_ok=True)
    batches = [_Batch(cache, seed, kind, n) for kind in Kind for n in range(_BATCHES[kind])]
    with get_context("spawn").Pool(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        if not (found := cache / "photos.pickle").exists():
            paths = sorted(train_folder.glob("*/*/*.jpg"))
            finding = tqdm(pool.imap(find_photo, paths, 20), "Finding hands", len(paths))
            found.write_bytes(pickle.dumps(list(filter(None, finding))))
        missing = [batch for batch in batches if not batch.path.exists()]
        make = partial(_make, pickle.loads(found.read_bytes()))
        list(tqdm(pool.imap_unordered(make, missing), "Taking samples", len(missing)))
    patches = [batch for batch in batches if batch.kind is not Kind.WINDOWS]
    return _joined(patches), _joined([batch for batch in batches if batch not in patches])


def _joined(batches: Sequence[_Batch]) -> Samples:
    parts = [np.load(batch.path) for batch in batches]
    return {key: np.concatenate([part[key] for part in parts]) for key in parts[-1]}


def _make(photos: Sequence[Photo], batch: _Batch) -> None:
    rng = np.random.default_rng((batch.seed, batch.kind.value, batch.number))
    scenes = [photo for photo in photos if photo.source not in _CROPPED_SETS]
    rooms, trunk, rows = Backdrops(scenes), Trunk(load_weights()), []
    labelled = {
        Kind.PHOTOS: _photographed(photos, batch.number, rooms, rng),
        Kind.RENDERED: _rendered(rooms, rng, is_hard=False),
        Kind.HARD: _rendered(rooms, rng, is_hard=True),
        Kind.WINDOWS: _windows(scenes, rooms, rng),
    }
    for picture, labels in labelled[batch.kind]:
        seen = trunk.features(picture)
        arrays = {"fine": seen.fine, "coarse": seen.coarse}
        arrays |= {"points": seen.hand.points.ravel(), "world": seen.hand.world.ravel()}
        rows.append(labels | {name: each.astype(np.float16) for name, each in arrays.items()})
    columns = {key: np.array([row[key] for row in rows]) for key in rows[0]}
    np.savez(unfinished := batch.path.with_suffix(".part.npz"), allow_pickle=False, **columns)
    unfinished.replace(batch.path)


def _rendered(rooms: Backdrops, rng: Generator, *, is_hard: bool) -> Labelled:
    for number in range(_BATCH):
        shape, patch = Shape.OTHER, rooms.draw(rng)
        joints = (PATCH_SIZE * rng.uniform(0.3, 0.7, (JOINT_COUNT, 2))).astype(np.float32)
        if rng.random() > _NO_HAND:
            shape = _any_shape(rng)
            patch, joints = render(shape, patch, rng, loose_framing, is_hard=is_hard)
        labels = {"photo": -1, "held_out": number % _HELD_OUT_EVERY == 0, "shape": int(shape)}
        yield levelled(filmed(patch, rng, harshness=0.75), joints), dict(labels)


def _windows(scenes: Sequence[Photo], rooms: Backdrops, rng: Generator) -> Labelled:
    """Each has the `square` of the patch around its hand, or zeros if it has none."""
    for number in range(_BATCH):
        window, joints, draw = rooms.draw(rng, zoom=1.5), None, rng.random()
        if draw < 0.5:
            window, joints = render(_any_shape(rng), window, rng, wide_framing, is_hard=draw < 0.3)
        elif draw < 0.8:
            photo = scenes[int(rng.integers(len(scenes)))]
            matrix = wide_framing(photo.hand.points[:, :2], rng)
            window = warped(read_picture(photo.path), matrix)
            joints = transformed(photo.hand.points[:, :2], matrix)
        view = View((0, 0), 0) if joints is None else square_around(joints)
        square = (*view.centre, view.side, view.turn_deg)
        labels = {"held_out": number % _HELD_OUT_EVERY == 0, "square": square}
        yield greyed(filmed(window, rng, harshness=0.4)), dict(labels)


def _any_shape(rng: Generator) -> Shape:
    return Shape(rng.choice(len(Shape), p=_RENDERED_SHAPES))


def _photographed(
    photos: Sequence[Photo], batch: int, rooms: Backdrops, rng: Generator
) -> Labelled:
    for number in range(batch, len(photos), _PHOTO_BATCHES):
        photo = photos[number]
        for patch in _takes(photo, rooms, rng):
            yield patch, {"photo": number, "held_out": photo.held_out, "shape": int(photo.shape)}


def _takes(photo: Photo, rooms: Backdrops, rng: Generator) -> Iterator[Picture]:
    """Several patches of one photo: more of the shapes and the rooms that have few."""
    picture, joints = read_picture(photo.path), photo.hand.points[:, :2]
    is_scarce = photo.shape in {Shape.FIST, Shape.THUMB_OUT}
    takes = {"hagrid-crops": 6 if is_scarce else 2, "rps-cv": 3}.get(photo.source, 8)
    for take in range(takes):
        is_plain = photo.held_out or (take == 0 and rng.random() < 0.6)
        squash = 1.0 if is_plain or rng.random() < 0.5 else rng.uniform(0.6, 1)
        matrix = loose_framing(joints, rng, squash)
        patch = warped(picture if is_plain else _restaged(photo, picture, rooms, rng), matrix)
        patch = patch if is_plain else filmed(patch, rng, harshness=0.5)
        yield levelled(patch, transformed(joints, matrix))


def _restaged(photo: Photo, picture: Picture, rooms: Backdrops, rng: Generator) -> Picture:
    if photo.source in _CROPPED_SETS and rng.random() < 0.5:
        picture = in_front_of(picture, photo.hand, rooms.draw(rng), rng)
    if photo.source == "hagrid-crops" and rng.random() < 0.7:
        below_thumb = photo.shape is Shape.THUMB_OUT and rng.random() < 0.6
        picture = with_forearm(picture, photo.hand, rng, below_thumb=below_thumb)
    return picture
