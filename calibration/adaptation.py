"""Leans the classifier towards a person's own examples."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from vision.detection.classified import ClassifiedHand
from vision.detection.features import joint_distances
from vision.detection.hands import Hand
from vision.detection.signs import Shape, Sign
from vision.detection.thumbs import thumb_tilt_deg

Numbers = NDArray[np.float32]
BySign = NDArray[np.float64]

# Hands further than these from every example are read as anybody's would be.
_JOINTS_REACH, _APPEARANCE_REACH = 0.2, 0.48
_SAME_APPEARANCE = 0.24  # the usual distance between two throws of one sign
_CLEARLY_NEARER = 0.025
# The log of the odds that a perfect match adds. A label from play is the less certain.
_BY_JOINTS, _CALIBRATED, _LEARNED = 11.0, 7.0, 4.5
_DOUBT = 0.01  # lets a sign that the classifier had ruled out come back
_TILT_SLACK_DEG = 35
_FAR = 9.0


@dataclass(frozen=True, eq=False)
class KnownHand:
    """A hand whose sign is known. It has an appearance if it was read closely."""

    sign: Sign
    hand: Hand
    appearance: Numbers | None = None


def fingerprint(hand: Hand) -> Numbers:
    """The hand's shape as numbers, the same however it is turned."""
    return (joint_distances(hand.points) + joint_distances(hand.world)) / 2


class _Gallery:
    """Known hands, each with one row of numbers by which to compare it."""

    def __init__(self, rows: Sequence[tuple[KnownHand, Numbers]]) -> None:
        self._signs = np.array([known.sign for known, _ in rows], int)
        self._numbers = np.array([numbers for _, numbers in rows])
        self._tilts = np.array([thumb_tilt_deg(known.hand) for known, _ in rows])
        self._has_gravity = np.array([known.sign.shape is Shape.THUMB_OUT for known, _ in rows])

    @classmethod
    def of_appearances(cls, hands: Sequence[KnownHand]) -> "_Gallery":
        return cls([(each, each.appearance) for each in hands if each.appearance is not None])

    def __len__(self) -> int:
        return len(self._signs)

    def distances(self, hand: Hand, numbers: Numbers, rank: int = 0) -> BySign:
        """For each sign, how far its nearest example is, or with `rank` 1 its next nearest."""
        nearest = np.full(len(Sign), _FAR)
        if self:
            apart = np.sqrt(((self._numbers - numbers) ** 2).mean(axis=1))
            apart[
                self._has_gravity & (abs(self._tilts - thumb_tilt_deg(hand)) > _TILT_SLACK_DEG)
            ] = _FAR
            for sign in np.flatnonzero(np.bincount(self._signs) > rank):
                nearest[sign] = np.sort(apart[self._signs == sign])[rank]
        return nearest


class PersonalReading:
    """An `Adaptation`: the more a hand is like the examples of one sign, the likelier that sign.

    A throw `learned` in play counts only with a second like it, so a wrong label alone is harmless.
    """

    def __init__(self, calibrated: Sequence[KnownHand], learned: Sequence[KnownHand] = ()) -> None:
        self._joints = _Gallery([(each, fingerprint(each.hand)) for each in calibrated])
        self._calibrated = _Gallery.of_appearances(calibrated)
        self._learned = _Gallery.of_appearances(learned)

    def distances(self, hand: Hand) -> BySign:
        """For each sign, how unlike those of its nearest calibrated example the joints are."""
        return self._joints.distances(hand, fingerprint(hand))

    def __call__(self, seen: ClassifiedHand) -> ClassifiedHand:
        """The reading, as it is for this person."""
        hand, appearance = seen.hand, seen.appearance
        if appearance is not None and self._calibrated:
            likeness = _likeness(self._calibrated.distances(hand, appearance))
            lean = _CALIBRATED * likeness
        else:
            likeness = (1 - self.distances(hand) / _JOINTS_REACH).clip(0, 1)
            lean = _BY_JOINTS * likeness
        if appearance is not None:
            lean = np.maximum(
                lean, _LEARNED * _likeness(self._learned.distances(hand, appearance, 1))
            )
        leaned = (seen.chances + _DOUBT * likeness) * np.exp(lean)
        return replace(seen, chances=np.asarray(leaned / leaned.sum(), np.float32))


def _likeness(distances: BySign) -> BySign:
    """All of one person's hands look somewhat alike, so the nearest sign takes nearly all."""
    shares = np.exp((distances.min() - distances) / _CLEARLY_NEARER)
    nearness = np.interp(distances, (_SAME_APPEARANCE, _APPEARANCE_REACH), (1, 0))
    return np.asarray(nearness * shares / shares.sum())
