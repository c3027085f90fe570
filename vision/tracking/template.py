"""Finds a hand again by its pixels, at a fortieth of the cost of a pass of the network."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.detection.hands import Hand, Points
from vision.tracking.history import SmallFrame

_SIZE = 32
_ROOM = 1.4  # around the joints, for the hand's outline
_REACH = 16  # as far as a pumping fist goes between two frames


class Template:
    """A small patch of a hand. Only the hand and its outline count, and not how bright they are."""

    def __init__(self, frame: SmallFrame, hand: Hand) -> None:
        self._side = max(_SIZE // 4, round(hand.extent * _ROOM / frame.step))
        self._cell_px = self._side * frame.step / _SIZE
        self._patch = self._cut(frame, hand.centre, _SIZE)
        joints = (hand.points[:, :2] - hand.centre) / self._cell_px + _SIZE / 2
        outline = cv2.convexHull(joints.astype(np.int32))
        self._mask = np.zeros((_SIZE, _SIZE), np.uint8)
        cv2.fillConvexPoly(self._mask, outline, (1,))
        width = max(1, round(0.5 * hand.palm_size / self._cell_px))
        cv2.polylines(self._mask, [outline], True, (1,), width)

    def find(self, frame: SmallFrame, near: Points) -> tuple[Points, float]:
        """The likeliest centre of the hand in another frame, and its likeness there, up to 1."""
        nearby = self._cut(frame, near, _SIZE + 2 * _REACH)
        scores = cv2.matchTemplate(nearby, self._patch, cv2.TM_CCOEFF_NORMED, mask=self._mask)
        scores[~(np.abs(scores) < 1.01)] = 0  # where there is nothing but one shade
        _, likeness, _, (column, row) = cv2.minMaxLoc(scores)
        if not (0 < column < 2 * _REACH and 0 < row < 2 * _REACH):
            return near, 0.0
        across, down = scores[row, column - 1 : column + 2], scores[row - 1 : row + 2, column]
        cells = np.array((column + _peak(*across), row + _peak(*down)), np.float32) - _REACH
        return near + cells * self._cell_px, likeness

    def _cut(self, frame: SmallFrame, centre: Points, size: int) -> NDArray[np.float32]:
        side, (x, y) = self._side * size // _SIZE, centre / frame.step
        piece = cv2.getRectSubPix(frame.grey, (side, side), (float(x), float(y)))
        small = cv2.resize(piece, (size, size), interpolation=cv2.INTER_AREA).astype(np.float32)
        return np.asarray(cv2.GaussianBlur(small, (3, 3), 0), np.float32)


def _peak(before: float, best: float, after: float) -> float:
    """How far from the best of three neighbouring scores the top of their parabola is."""
    return (after - before) / (2 * (2 * best - before - after) + 1e-6)
