"""Puts a photographed hand in other surroundings, so that the network learns the hand.

Most training photos are tight crops, with no forearm and no room around them.
"""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from tools.train_hands.photos import Photo
from tools.variety import random_room
from vision.capture.frames import Picture
from vision.capture.pictures import read_picture
from vision.detection.hands import BONES, JOINT_COUNT, PALM, THUMB_BASE, THUMB_TIP, Hand
from vision.detection.patch import PATCH_SIZE
from vision.detection.views import View

Cover = NDArray[np.float32]


class Backdrops:
    """Pieces of the rooms and people in some photos, with their hands painted out."""

    def __init__(self, photos: Sequence[Photo]) -> None:
        self._rooms, self._skins = [], []
        for photo in photos[::3]:
            picture = read_picture(photo.path)
            hand = _cover(picture, photo.hand, range(JOINT_COUNT), 0.35)
            self._rooms.append(_blended(picture, picture[::8, ::8].mean(axis=(0, 1)), 1 - hand))
            self._skins.append(_like_the_hand(picture, photo.hand, hand))

    def draw(
        self, rng: np.random.Generator, zoom: float = 1.0, *, on_skin: bool = False
    ) -> Picture:
        """A patch with no hand. More `zoom` takes in more, and `on_skin` finds faces and arms."""
        if rng.random() < 0.1:
            return random_room(rng, PATCH_SIZE, PATCH_SIZE)
        room = self._rooms[number := rng.integers(len(self._rooms))]
        x, y = rng.uniform(0.15, 0.85, 2) * room.shape[1::-1]
        if on_skin and len(self._skins[number]):
            x, y = rng.choice(self._skins[number])
        side = min(room.shape[:2]) * rng.uniform(0.2, 0.9) * zoom
        matrix = View((float(x), float(y)), side, rng.uniform(0, 360)).matrix(PATCH_SIZE)
        piece = cv2.warpAffine(room, matrix, (PATCH_SIZE,) * 2, borderMode=cv2.BORDER_REFLECT)
        if rng.random() < 0.3:
            piece = piece[..., rng.permutation(3)]
        # Some are dark clothes, and some a window behind the hand.
        gain = np.exp(rng.normal(0, 0.45))
        return np.asarray(cv2.convertScaleAbs(piece, alpha=gain), np.uint8)


def _like_the_hand(picture: Picture, hand: Hand, cover: Cover) -> NDArray[np.int64]:
    """Places away from the hand that have its colour."""
    joints = hand.points[:, :2].astype(int).clip(0, np.array(picture.shape[1::-1]) - 1)
    colours = cv2.cvtColor(cv2.blur(picture, (9, 9)), cv2.COLOR_RGB2YCrCb).astype(np.float32)
    skin = np.median(colours[joints[:, 1], joints[:, 0]], axis=0)
    unlike = np.abs(colours - skin) @ (0.15, 1.5, 1) + 100 * cover
    return np.argwhere(unlike[::4, ::4] <= np.percentile(unlike, 2))[:, ::-1] * 4


def in_front_of(picture: Picture, hand: Hand, scene: Picture, rng: np.random.Generator) -> Picture:
    """`scene` in place of all that is well clear of the hand."""
    behind = cv2.resize(scene, picture.shape[1::-1])
    kept = _cover(picture, hand, range(len(hand.points)), rng.uniform(0.25, 0.45))
    return _blended(picture, np.asarray(behind, np.float32), kept)


def with_forearm(
    picture: Picture, hand: Hand, rng: np.random.Generator, *, below_thumb: bool
) -> Picture:
    """With a forearm in the hand's colour: from the wrist, or as with an elbow on the desk."""
    flat = hand.points[:, :2]
    start = hand.palm_centre if below_thumb else hand.wrist
    right, down = flat[THUMB_BASE] - flat[THUMB_TIP] if below_thumb else start - flat[5:].mean(0)
    heading = np.arctan2(down, right) + rng.normal(0, 0.4)
    rows, columns = np.indices(picture.shape[:2])
    x, y = (columns - start[0]) / hand.palm_size, (rows - start[1]) / hand.palm_size
    along = x * np.cos(heading) + y * np.sin(heading)
    half_width = rng.uniform(0.27, 0.42) + 0.04 * along.clip(0)
    across = (y * np.cos(heading) - x * np.sin(heading)) / half_width
    shade = rng.uniform(0.75, 1.1) * (1 - 0.25 * (across + rng.uniform(-0.6, 0.6)) ** 2).clip(0.4)
    joints = flat.astype(int).clip(0, np.array(picture.shape[1::-1]) - 1)
    skin = np.median(picture[joints[:, 1], joints[:, 0]], axis=0)
    arm = (8 * (1 - np.abs(across))).clip(0, 1) * (4 * along).clip(0, 1)
    kept = 1 - arm * (1 - _cover(picture, hand, PALM, 0.15))
    return _blended(picture, shade[..., None] * skin, kept)


def _cover(picture: Picture, hand: Hand, filled: Iterable[int], margin: float) -> Cover:
    """1 on the bones, between the `filled` joints and for `margin` palms around; fading to 0."""
    joints = hand.points[:, :2].astype(np.int32)
    outline = cv2.convexHull(joints[list(filled)])
    cover = np.zeros(picture.shape[:2], np.float32)
    width = max(1, round(2 * margin * hand.palm_size))
    cv2.fillConvexPoly(cover, outline, (1.0,))
    cv2.polylines(cover, [outline, *joints[np.array(BONES)]], True, (1.0,), width)
    return np.asarray(cv2.blur(cover, (1 + width // 4,) * 2), np.float32)


def _blended(picture: Picture, other: NDArray[np.floating], kept: Cover) -> Picture:
    mixed = other + (picture - other) * kept[..., None]
    return np.asarray(mixed.clip(0, 255), np.uint8)
