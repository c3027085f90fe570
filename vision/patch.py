"""Cuts a small, upright picture of a hand out of a frame."""

import cv2
import numpy as np

from vision.frames import Picture
from vision.hands import Hand

PATCH_SIZE = 64
PATCH_ROOM = 1.45


def cut_patch(picture: Picture, hand: Hand, margin: float = 1.0) -> Picture:
    """The hand with its wrist at the bottom. `margin` widens the patch at the same scale."""
    size = round(PATCH_SIZE * margin)
    flat = hand.points[:, :2]
    right, down = flat[5:].mean(axis=0) - hand.wrist
    turn_deg = float(np.degrees(np.arctan2(right, -down)))
    _, radius = cv2.minEnclosingCircle(np.ascontiguousarray(flat))
    # A closed hand gets room for the fingers that the landmarks may have missed.
    side = max(2 * radius, 1.45 * hand.palm_size) * PATCH_ROOM * margin
    centre = (float(hand.centre[0]), float(hand.centre[1]))
    # Warping alone would alias, so warp to twice the size and average down.
    matrix = cv2.getRotationMatrix2D(centre, turn_deg, 2 * size / side)
    matrix[:, 2] += size - np.array(centre)
    large = cv2.warpAffine(picture, matrix, (2 * size, 2 * size), borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(large, (size, size), interpolation=cv2.INTER_AREA), np.uint8)
