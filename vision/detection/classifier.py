"""Names the sign that a found hand shows."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from models.hand_weights import HandWeights
from models.network import WEIGHTS_FOLDER, Array, shipped, softmax
from vision.capture.frames import Picture
from vision.detection.classified import Chances, ClassifiedHand
from vision.detection.features import joint_features, map_features
from vision.detection.hands import THUMB_BASE, THUMB_TIP, Hand
from vision.detection.locator import closer, locate
from vision.detection.patch import PATCH_SIZE, cut_patch, square_around
from vision.detection.signs import Shape
from vision.detection.trunk import InnerFeatures, Trunk
from vision.detection.views import View

Adaptation = Callable[[ClassifiedHand], ClassifiedHand]
"""Adjusts a reading to one person's way of throwing."""

TRUNK_SIGNATURE = WEIGHTS_FOLDER / "trunk_signature.npy"

# A thumb this near upright counts fully, as 96% in the training photos are. By the second angle
# it is in the dead band.
_UPRIGHT_DEG = (55.0, 75.0)
_SAME_WEIGHTS = 0.99
_TRUST_WHEN_LOCATED = 0.7  # these are the hard hands, on which the network is too sure
_SETTLED = 0.1  # a square whose size changes by less needs no third look
_WORTH_A_LOOK, _SURELY_A_HAND = 0.25, 0.7


class Classifier:
    """Our networks: a quick one for the joints, and a namer and a locator on the trunk's maps.

    The last two know one set of landmark weights. With any other, the first does all the work.
    """

    def __init__(self, weights: HandWeights, adaptation: Adaptation | None = None) -> None:
        self.adaptation = adaptation
        self._trunk = known_trunk(weights)

    def glance(self, hand: Hand) -> ClassifiedHand:
        """What `hand` shows, by its joints alone."""
        scores = shipped("hand_joints")(joint_features(hand.points, hand.world)[None])
        return self._adapted(ClassifiedHand(hand, with_gravity(softmax(scores)[0], hand)))

    def read(self, picture: Picture, hand: Hand, *, mirrored: bool = False) -> ClassifiedHand:
        """What `hand` shows in `picture`. It costs about as much as finding the landmarks did."""
        if self._trunk is None:
            return self.glance(hand)
        joints = hand.points[:, :2]
        square = replace(square_around(joints), mirrored=mirrored)
        return self._named(self._trunk.features(cut_patch(picture, square, joints)), hand)

    def search(self, picture: Picture, windows: Sequence[View]) -> View | None:
        """The square around the likeliest hand in `windows`, if a closer look confirms it."""
        if self._trunk is None:
            return None
        found = (locate(self._trunk, picture, window) for window in windows)
        square, chance = max(found, key=lambda each: each[1])
        for mirrored in (True, False):
            if chance < _WORTH_A_LOOK:
                break
            before = square
            square, chance = locate(self._trunk, picture, closer(square, mirrored=mirrored))
            if abs(square.side / before.side - 1) < _SETTLED:
                break
        return square if chance > _SURELY_A_HAND else None

    def read_square(self, picture: Picture, square: View) -> ClassifiedHand:
        """What the hand in a square from `search` shows. The trunk gives its landmarks too."""
        assert self._trunk
        seen = self._trunk.features(cut_patch(picture, square))
        return self._named(seen, square.restore(seen.hand, PATCH_SIZE), _TRUST_WHEN_LOCATED)

    def _named(self, seen: InnerFeatures, hand: Hand, trust: float = 1.0) -> ClassifiedHand:
        scores = shipped("hand_maps")(map_features(seen.fine, seen.coarse)[None])
        chances = with_gravity(softmax(trust * scores)[0], hand)
        return self._adapted(ClassifiedHand(hand, chances, appearance=seen.coarse.mean((0, 1))))

    def _adapted(self, classified: ClassifiedHand) -> ClassifiedHand:
        return self.adaptation(classified) if self.adaptation else classified


def known_trunk(weights: HandWeights) -> Trunk | None:
    """The trunk of `weights`, if it is the one that our network was trained on."""
    try:
        trunk = Trunk(weights)
    except LookupError:
        return None
    likeness = np.corrcoef(trunk.signature(), np.load(TRUNK_SIGNATURE))[0, 1]
    return trunk if likeness > _SAME_WEIGHTS else None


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
