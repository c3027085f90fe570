"""Leans a reading towards a person's own examples."""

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

_JOINTS_REACH = 0.2  # a hand further than this from every example is read as anybody's would be
_BY_JOINTS = 11.0  # the log of the odds that a perfect match adds
# The same by appearance, and each within what unlikeness: three degrees of resemblance.
_CLOSE, _FAIR, _GENERAL = (4.0, 0.02), (5.0, 0.1), (3.0, 1.0)
_CALIBRATED_NOISE, _LEARNED_NOISE = 0.1, 1.0  # a label from play is the less certain
_ENOUGH = 2 / _LEARNED_NOISE  # so that one label from play does nothing alone
_DOUBT = 0.01  # lets a sign that the networks had ruled out come back
_UNRIVALLED = 0.9
_TILT_SLACK_DEG = 35
_FAR = 9.0


@dataclass(frozen=True, eq=False)
class KnownHand:
    """A hand whose sign is known. Old profiles, and other weights, give no appearance."""

    sign: Sign
    hand: Hand
    appearance: Numbers | None = None


def fingerprint(hand: Hand) -> Numbers:
    """The hand's shape as numbers, the same however it is turned."""
    return (joint_distances(hand.points) + joint_distances(hand.world)) / 2


class _ByJoints:
    """For a hand or for examples that have no appearance."""

    def __init__(self, hands: Sequence[KnownHand]) -> None:
        self._signs = np.array([each.sign for each in hands], int)
        self._prints = np.array([fingerprint(each.hand) for each in hands])
        self._tilts = np.array([thumb_tilt_deg(each.hand) for each in hands])
        self._has_gravity = np.array([each.sign.shape is Shape.THUMB_OUT for each in hands])

    def distances(self, hand: Hand) -> BySign:
        """For each sign, how unlike those of its nearest example the joints are."""
        nearest = np.full(len(Sign), _FAR)
        if len(self._signs):
            apart = np.sqrt(((self._prints - fingerprint(hand)) ** 2).mean(axis=1))
            is_turned = abs(self._tilts - thumb_tilt_deg(hand)) > _TILT_SLACK_DEG
            np.minimum.at(
                nearest, self._signs, np.where(self._has_gravity & is_turned, _FAR, apart)
            )
        return nearest


class _ByAppearance:
    """Kernel ridge regression from the appearance to the shape. Gravity tells the thumbs apart."""

    def __init__(self, hands: Sequence[KnownHand], noises: Sequence[float]) -> None:
        self._known = _standardised(np.array([each.appearance for each in hands]))
        targets = np.array([[sign.shape is each.sign.shape for sign in Sign] for each in hands])
        is_known = targets.T @ np.reciprocal(noises) >= _ENOUGH
        targets = targets * is_known
        self._knows_every_throw = is_known[: Sign.THUMBS_DOWN].all()
        self._is_self_taught = _CALIBRATED_NOISE not in noises
        self._weights = {}
        for lean, reach in (_CLOSE, _GENERAL if self._knows_every_throw else _FAIR):
            among_known = self._likeness(self._known, reach) + np.diag(noises)
            self._weights[reach] = lean * np.linalg.solve(among_known, targets)

    def lean(self, appearance: Numbers, chances: BySign) -> BySign:
        seen = _standardised(appearance)
        close, loose = (self._likeness(seen, reach) @ each for reach, each in self._weights.items())
        # Until every throw is known, a loose resemblance can only confirm a sign that has no rival.
        if not self._knows_every_throw:
            loose = loose * (chances > _UNRIVALLED * chances[: Sign.OTHER].sum())
        # Labels from play hold the networks' own mistakes. So they can only confirm the likeliest
        # sign, and only as far as more than half of the resemblance is to it.
        elif self._is_self_taught:
            loose = (2 * loose - _GENERAL[0]).clip(0) * (chances == chances[: Sign.OTHER].max())
        return np.asarray(close + loose)

    def _likeness(self, appearances: Numbers, reach: float) -> Numbers:
        return np.asarray(np.exp((appearances @ self._known.T - 1) / reach))


class PersonalReading:
    """An `Adaptation`: the more a hand is like the examples of one sign, the likelier that sign."""

    def __init__(self, calibrated: Sequence[KnownHand], learned: Sequence[KnownHand] = ()) -> None:
        sure, unsure = (
            [each for each in hands if each.appearance is not None]
            for hands in (calibrated, learned)
        )
        noises = [_CALIBRATED_NOISE] * len(sure) + [_LEARNED_NOISE] * len(unsure)
        self._by_appearance = _ByAppearance([*sure, *unsure], noises) if noises else None
        self._by_joints, self._needs_joints = _ByJoints(calibrated), not sure

    def __call__(self, seen: ClassifiedHand) -> ClassifiedHand:
        """The reading, as it is for this person."""
        chances = seen.chances.astype(float)
        if seen.appearance is None or self._needs_joints:
            likeness = (1 - self._by_joints.distances(seen.hand) / _JOINTS_REACH).clip(0, 1)
            chances = (chances + _DOUBT * likeness) * np.exp(_BY_JOINTS * likeness)
        if seen.appearance is not None and self._by_appearance:
            chances *= np.exp(self._by_appearance.lean(seen.appearance, chances))
        return replace(seen, chances=np.asarray(chances / chances.sum(), np.float32))


def _standardised(appearances: Numbers) -> Numbers:
    """So that the product of two is their correlation."""
    centred = appearances - appearances.mean(axis=-1, keepdims=True)
    return np.asarray(centred / (np.linalg.norm(centred, axis=-1, keepdims=True) + 1e-9))
