"""Names the sign that a found hand shows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from models.network import Array, shipped, softmax
from vision.capture.frames import Picture
from vision.detection.classified import Chances, ClassifiedHand
from vision.detection.features import joint_features, patch_features
from vision.detection.hands import THUMB_BASE, THUMB_TIP, Hand
from vision.detection.patch import cut_patch
from vision.detection.signs import Shape

Adaptation = Callable[[Hand, Chances], Chances]
"""Adjusts the chances to one person's way of throwing."""

# A thumb this near upright counts fully, as 96% in the training photos are. By the second angle
# it is in the dead band.
_UPRIGHT_DEG = (55.0, 75.0)
_NEEDS_NO_MIRROR = 0.95


@dataclass(frozen=True)
class Classifier:
    """Two networks, one for the joints and one for the pixels, whose scores add."""

    adaptation: Adaptation | None = None

    def read(self, picture: Picture, hand: Hand) -> ClassifiedHand:
        """What `hand`, found in `picture`, shows."""
        scores = shipped("hand_joints")(joint_features(hand.points, hand.world)[None])
        patch = cut_patch(picture, hand, by_thumb=bool(scores.argmax() == Shape.THUMB_OUT))
        pixels = patch_features(patch)[None]
        by_pixels = shipped("hand_pixels")(pixels)
        if softmax(scores + by_pixels).max() < _NEEDS_NO_MIRROR:
            # Every look cuts much the same patch, so only its mirror image is a fresh opinion.
            by_pixels = (by_pixels + shipped("hand_pixels")(pixels[:, :, ::-1])) / 2
        chances = with_gravity(softmax(scores + by_pixels)[0], hand)
        return ClassifiedHand(hand, self.adaptation(hand, chances) if self.adaptation else chances)


def thumb_tilt_deg(hand: Hand) -> float:
    """Where the thumb points in the picture: 0 is straight up, 180 straight down."""
    right, down = hand.points[THUMB_TIP, :2] - hand.points[THUMB_BASE, :2]
    return float(np.degrees(np.arctan2(abs(right), -down)))


def with_gravity(shapes: Array, hand: Hand) -> Chances:
    """Share a raised thumb's chance among down, up, and sideways, which is no sign."""
    tilt = thumb_tilt_deg(hand)
    up, down = np.interp((tilt, 180 - tilt), _UPRIGHT_DEG, (1, 0))
    thumb = shapes[Shape.THUMB_OUT]
    other = shapes[Shape.OTHER] + thumb * (1 - up - down)
    return np.array((*shapes[: Shape.THUMB_OUT], thumb * down, thumb * up, other), np.float32)
