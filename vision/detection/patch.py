"""Cuts a small, upright picture of a hand out of a frame."""

import cv2
import numpy as np

from vision.capture.frames import Picture
from vision.detection.hands import THUMB_BASE, THUMB_TIP, Hand, Points

PATCH_SIZE = 64
PATCH_ROOM = 1.45
_USUAL_THUMB_DEG = 58  # between a raised thumb and the fingers, in the training photos


def cut_patch(
    picture: Picture, hand: Hand, margin: float = 1.0, *, by_thumb: bool = False
) -> Picture:
    """The hand with its wrist at the bottom. `margin` widens the patch at the same scale."""
    size = round(PATCH_SIZE * margin)
    flat = hand.points[:, :2]
    turn_deg = _turn_by_thumb_deg(hand) if by_thumb else _bearing_deg(hand.wrist, flat[5:])
    _, radius = cv2.minEnclosingCircle(np.ascontiguousarray(flat))
    # A closed hand gets room for the fingers that the landmarks may have missed.
    side = max(2 * radius, 1.45 * hand.palm_size) * PATCH_ROOM * margin
    centre = (float(hand.centre[0]), float(hand.centre[1]))
    # Warping alone would alias, so warp to twice the size and average down.
    matrix = cv2.getRotationMatrix2D(centre, turn_deg, 2 * size / side)
    matrix[:, 2] += size - np.array(centre)
    large = cv2.warpAffine(picture, matrix, (2 * size, 2 * size), borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(large, (size, size), interpolation=cv2.INTER_AREA), np.uint8)


def _bearing_deg(start: Points, ends: Points) -> float:
    """Clockwise from straight up, towards the middle of `ends`."""
    right, down = ends.mean(axis=0) - start
    return float(np.degrees(np.arctan2(right, -down)))


def _turn_by_thumb_deg(hand: Hand) -> float:
    """A fist aimed at the camera has no clear axis, but its raised thumb does."""
    flat = hand.points[:, :2]
    thumb_deg = _bearing_deg(flat[THUMB_BASE], flat[[THUMB_TIP]])
    fingers_side = np.sign(np.sin(np.radians(_bearing_deg(flat[THUMB_BASE], flat[5:]) - thumb_deg)))
    return thumb_deg + float(fingers_side) * _USUAL_THUMB_DEG
