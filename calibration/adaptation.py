"""Leans the classifier towards a person's own examples."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from vision.detection.classified import Chances
from vision.detection.classifier import thumb_tilt_deg
from vision.detection.features import joint_distances
from vision.detection.hands import Hand
from vision.detection.signs import Shape, Sign

REACH = 0.2
"""Hands further than this from every example are read as anybody's would be."""

_STRENGTH = 11.0  # the log of the odds that a perfect match adds
_DOUBT = 0.01  # lets a sign that the classifier had ruled out come back
_TILT_SLACK_DEG = 35


def fingerprint(hand: Hand) -> NDArray[np.float32]:
    """The hand's shape as numbers, the same however it is turned."""
    return (joint_distances(hand.points) + joint_distances(hand.world)) / 2


class PersonalReading:
    """An `Adaptation`: the nearer an example, the likelier its sign."""

    def __init__(self, examples: Sequence[tuple[Sign, Hand]]) -> None:
        self._signs = np.array([sign for sign, _ in examples], int)
        self._prints = np.array([fingerprint(hand) for _, hand in examples])
        self._tilts = np.array([thumb_tilt_deg(hand) for _, hand in examples])
        self._has_gravity = np.array([sign.shape is Shape.THUMB_OUT for sign, _ in examples])

    def distances(self, hand: Hand) -> NDArray[np.float64]:
        """For each sign, how unlike its nearest example `hand` is."""
        nearest = np.full(len(Sign), np.inf)
        if len(self._signs):
            apart = np.sqrt(((self._prints - fingerprint(hand)) ** 2).mean(axis=1))
            is_tilted = np.abs(self._tilts - thumb_tilt_deg(hand)) > _TILT_SLACK_DEG
            np.minimum.at(nearest, self._signs, np.where(self._has_gravity & is_tilted, 9, apart))
        return nearest

    def __call__(self, hand: Hand, chances: Chances) -> Chances:
        """The chances, as they are for this person."""
        likeness = (1 - self.distances(hand) / REACH).clip(0, 1)
        leaned = (chances + _DOUBT * likeness) * np.exp(_STRENGTH * likeness)
        return np.asarray(leaned / leaned.sum(), np.float32)
