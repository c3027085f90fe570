"""Finds a hand again by its pixels, at a fiftieth of the cost of a look by MediaPipe."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.capture.frames import Picture
from vision.detection.hands import Hand

_SIZE = 48
_ROOM = 1.2  # around the joints, so that a finger that opens spoils the match
_REACH = 24  # as far as a pumping fist goes between two frames

UNCHANGED = 0.93
"""A hand that matches this well shows what it showed."""
BLURRED = 0.75
"""One that matches this well is the same hand, but may be changing."""


class TemplateTracker:
    """A small grey patch of a found hand, to be matched in later pictures."""

    def __init__(self, picture: Picture, hand: Hand) -> None:
        self._hand = hand
        self._step_px = hand.extent * _ROOM / _SIZE
        self._patch = self._cut(picture, _SIZE)

    def follow(self, picture: Picture) -> tuple[Hand, float]:
        """The likeliest place of the hand in the next picture, and how well it matches there."""
        nearby = self._cut(picture, _SIZE + 2 * _REACH)
        _, match, _, at = cv2.minMaxLoc(
            cv2.matchTemplate(nearby, self._patch, cv2.TM_CCOEFF_NORMED)
        )
        steps = np.array(at) - _REACH
        if match < BLURRED or np.abs(steps).max() == _REACH:
            return self._hand, 0.0
        self._hand = self._hand.shifted(*steps * self._step_px)
        return self._hand, match

    def _cut(self, picture: Picture, size: int) -> NDArray[np.uint8]:
        # Warping alone would alias, so warp to twice the size and average down.
        scale = 2 / self._step_px
        matrix = np.column_stack((scale * np.eye(2), size - scale * self._hand.centre))
        large = cv2.warpAffine(picture, matrix, (2 * size,) * 2, borderMode=cv2.BORDER_REPLICATE)
        grey = cv2.cvtColor(large, cv2.COLOR_RGB2GRAY)
        return np.asarray(cv2.resize(grey, (size, size), interpolation=cv2.INTER_AREA), np.uint8)
