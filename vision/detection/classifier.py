"""Names the sign that a found hand shows."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from models.hand_weights import HandWeights
from models.network import WEIGHTS_FOLDER, Array, shipped, softmax
from vision.capture.frames import Picture
from vision.detection.classified import ClassifiedHand
from vision.detection.cupping import waiting_doubted
from vision.detection.features import joint_features, map_features
from vision.detection.hands import Hand
from vision.detection.locator import closer, locate
from vision.detection.patch import PATCH_SIZE, cut_patch, square_around
from vision.detection.thumbs import thumb_named
from vision.detection.trunk import InnerFeatures, Trunk
from vision.detection.views import View

Adaptation = Callable[[ClassifiedHand], ClassifiedHand]
"""Adjusts a reading to one person's way of throwing."""

TRUNK_SIGNATURE = WEIGHTS_FOLDER / "trunk_signature.npy"

_SAME_WEIGHTS = 0.99
_SAY_OF_JOINTS = 0.3
_TRUST_WHEN_LOCATED = 0.7  # these are the hard hands, on which the network is too sure
_SETTLED = 0.1  # a square whose size changes by less needs no third look
_WORTH_A_LOOK, _SURELY_A_HAND = 0.25, 0.7


class Classifier:
    """Our networks: a quick one for the joints, and a namer and a locator on the trunk's maps.

    The last two know one set of landmark weights. With any other, the first does all the work.
    """

    def __init__(self, weights: HandWeights) -> None:
        self.adaptation: Adaptation | None = None
        self._trunk = known_trunk(weights)

    def glance(self, picture: Picture, hand: Hand) -> ClassifiedHand:
        """What `hand` shows, by its joints alone."""
        return self._named(picture, hand, _by_joints(hand))

    def read(self, picture: Picture, hand: Hand, *, mirrored: bool = False) -> ClassifiedHand:
        """What `hand` shows in `picture`. It costs about as much as finding the landmarks did."""
        if self._trunk is None:
            return self.glance(picture, hand)
        joints = hand.points[:, :2]
        square = replace(square_around(joints), mirrored=mirrored)
        seen = self._trunk.features(cut_patch(picture, square, joints))
        scores = (1 - _SAY_OF_JOINTS) * _by_maps(seen) + _SAY_OF_JOINTS * _by_joints(hand)
        return self._named(picture, hand, scores, seen)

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
        hand = square.restore(seen.hand, PATCH_SIZE)
        return self._named(picture, hand, _TRUST_WHEN_LOCATED * _by_maps(seen), seen)

    def _named(
        self, picture: Picture, hand: Hand, scores: Array, seen: InnerFeatures | None = None
    ) -> ClassifiedHand:
        chances = waiting_doubted(thumb_named(softmax(scores[None])[0], hand, picture), hand)
        classified = ClassifiedHand(hand, chances, appearance=seen.appearance if seen else None)
        return self.adaptation(classified) if self.adaptation else classified


def known_trunk(weights: HandWeights) -> Trunk | None:
    """The trunk of `weights`, if it is the one that our network was trained on."""
    try:
        trunk = Trunk(weights)
    except LookupError:
        return None
    likeness = np.corrcoef(trunk.signature(), np.load(TRUNK_SIGNATURE))[0, 1]
    return trunk if likeness > _SAME_WEIGHTS else None


def _by_joints(hand: Hand) -> Array:
    return np.asarray(shipped("hand_joints")(joint_features(hand.points, hand.world)[None])[0])


def _by_maps(seen: InnerFeatures) -> Array:
    return np.asarray(shipped("hand_maps")(map_features(seen.fine, seen.coarse)[None])[0])
