"""The last moments of a zone, kept small and grey so that a hand can be followed back in time."""

from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.capture.frames import Frame
from vision.detection.hands import Points

Grey = NDArray[np.uint8]

STALL_S = 0.3
"""Between frames so far apart, a fist may have pumped."""

_KEPT_S = 1.6
_PIXELS = 130_000
_STRIPS, _MOST_FLICKER, _USUAL_SHARE = 24, 0.2, 0.1
_CELLS = 16  # along each side, when two frames are compared
_DETAIL = 15  # pixels; a change that is broader is one of light


@dataclass(frozen=True, eq=False)
class SmallFrame:
    """A frame in grey, with one pixel for `step` of the original's each way."""

    time_s: float
    grey: Grey
    step: int


class History:
    """The recent frames of one zone, the oldest first."""

    def __init__(self) -> None:
        self.frames: deque[SmallFrame] = deque()
        self._usual: NDArray[np.floating] = np.empty(0)

    @property
    def latest(self) -> SmallFrame:
        """The frame that was added last."""
        return self.frames[-1]

    @property
    def has_stalled(self) -> bool:
        """Whether the latest frame was long in coming."""
        return len(self.frames) > 1 and self.latest.time_s - self.frames[-2].time_s > STALL_S

    def add(self, frame: Frame) -> None:
        """Take in the next frame."""
        grey = cv2.cvtColor(frame.picture, cv2.COLOR_RGB2GRAY)
        step = max(1, min(round((grey.size / _PIXELS) ** 0.5), *grey.shape))
        rows, columns = (side // step for side in grey.shape)
        whole = grey[: rows * step, : columns * step]  # a whole ratio is several times quicker
        grey = cv2.resize(whole, (columns, rows), interpolation=cv2.INTER_AREA)
        if self.frames and self.latest.grey.shape != grey.shape:
            self.frames.clear()
        self.frames.append(SmallFrame(frame.time_s, self._steadied(grey), step))
        while self.frames[0].time_s < frame.time_s - _KEPT_S:
            self.frames.popleft()

    def _steadied(self, grey: cv2.typing.MatLike) -> Grey:
        """Without the rolling bands of mains lamps: each row as bright as most of it usually is."""
        strips = cv2.blur(grey, (9, 5))[:, :: max(1, grey.shape[1] // _STRIPS)] + np.float32(8)
        if not self.frames:
            self._usual = strips
        gains = np.median(self._usual / strips, axis=1).clip(1 - _MOST_FLICKER, 1 + _MOST_FLICKER)
        self._usual = self._usual + _USUAL_SHARE * (strips - self._usual)
        gains = cv2.blur(gains[:, None], (1, 9))
        return np.asarray(cv2.convertScaleAbs(grey * gains), np.uint8)

    def has_panned(self, earlier: SmallFrame, shift: Points) -> bool:
        """Whether the room has also moved by `shift` since then.

        Arms cross one or two of the picture's edges, so three must say so.
        """
        votes, shift = np.empty((0, 2), int), shift / np.float32(earlier.step)
        for edge in range(4):
            vote = _votes(self.latest.grey, earlier.grey, shift, edge)
            for_it, against = (votes := np.vstack((votes, vote))).T
            if (for_it <= 2 * against).sum() > 1:
                return False
        return bool(for_it.sum() > 5 * against.sum())


def _votes(now: Grey, before: Grey, shift: Points, edge: int) -> tuple[int, int]:
    """How many of the cells along one edge have moved by `shift`, and how many have stayed."""
    axis, is_far = divmod(edge, 2)
    depth = max(1, round(now.shape[axis] / _CELLS))
    size, corner = np.array(now.shape), np.zeros(2)
    size[axis] = min(depth + _DETAIL // 2, size[axis])
    corner[axis] = is_far * (now.shape[axis] - size[axis])

    def strip(grey: Grey, moved_by: Points) -> NDArray[np.float32]:
        matrix = np.column_stack((np.eye(2), moved_by - corner[::-1]))
        cut = cv2.warpAffine(grey, matrix, size[::-1].tolist(), borderMode=cv2.BORDER_REPLICATE)
        return np.moveaxis(cut, axis, 0)[:: -1 if is_far else 1].astype(np.float32, order="C")

    here = strip(now, 0 * shift)
    if_still, if_moved = (_misfit(here - strip(before, by), depth) for by in (0 * shift, shift))
    return int((if_still > 1.5 * if_moved).sum()), int((if_moved > 1.5 * if_still).sum())


def _misfit(change: NDArray[np.float32], depth: int) -> NDArray[np.float32]:
    """How much has changed in each cell of a strip but its corners. Light is left out."""
    detail = np.abs(change - cv2.blur(change, (_DETAIL, _DETAIL)))[:depth]
    cells = cv2.resize(detail, (_CELLS, 1), interpolation=cv2.INTER_AREA)
    return np.asarray(cells[0, 1:-1] + 0.5, np.float32)  # so that a bare wall has no say
