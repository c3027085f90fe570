"""Finds a hand again by its pixels, at a fiftieth of the cost of a look by MediaPipe."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.capture.frames import Picture
from vision.detection.hands import Hand

_SIZE = 48
_ROOM = 1.2  # around the joints, so that a finger that opens spoils the match
_REACH = 12  # a hand that has moved further needs a proper look, or the tracker would lose it
_LEAST_MATCH = 0.93


class TemplateTracker:
    """A small grey patch of a found hand, to be matched in later pictures."""

    def __init__(self, picture: Picture, hand: Hand) -> None:
        self._hand = hand
        self._step_px = hand.extent * _ROOM / _SIZE
        self._patch = self._cut(picture, _SIZE)

    def find_in(self, picture: Picture) -> Hand | None:
        """The hand in a later picture, if it has moved a little at most and looks the same."""
        nearby = self._cut(picture, _SIZE + 2 * _REACH)
        _, match, _, at = cv2.minMaxLoc(
            cv2.matchTemplate(nearby, self._patch, cv2.TM_CCOEFF_NORMED)
        )
        steps = np.array(at) - _REACH
        if match < _LEAST_MATCH or np.abs(steps).max() == _REACH:
            return None
        return self._hand.shifted(*steps * self._step_px)

    def _cut(self, picture: Picture, size: int) -> NDArray[np.uint8]:
        # Warping alone would alias, so warp to twice the size and average down.
        scale = 2 / self._step_px
        matrix = np.column_stack((scale * np.eye(2), size - scale * self._hand.centre))
        large = cv2.warpAffine(picture, matrix, (2 * size,) * 2, borderMode=cv2.BORDER_REPLICATE)
        grey = cv2.cvtColor(large, cv2.COLOR_RGB2GRAY)
        return np.asarray(cv2.resize(grey, (size, size), interpolation=cv2.INTER_AREA), np.uint8)
