"""The last moments of a zone, kept small and grey so that a hand can be followed back in time."""

from collections import deque
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.capture.frames import Frame
from vision.detection.hands import Points

STALL_S = 0.3
"""Between frames so far apart, a fist may have pumped."""

_KEPT_S = 1.6
_PIXELS = 130_000
_STRIPS, _MOST_FLICKER, _USUAL_SHARE = 24, 0.2, 0.1
_CELLS = 16  # along each side, when two frames are compared


@dataclass(frozen=True, eq=False)
class SmallFrame:
    """A frame in grey, with one pixel for `step` of the original's each way."""

    time_s: float
    grey: NDArray[np.uint8]
    step: int

    @cached_property
    def halved(self) -> NDArray[np.uint8]:
        """Smaller still, for comparing whole frames."""
        return np.asarray(cv2.pyrDown(self.grey), np.uint8)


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

    def _steadied(self, grey: cv2.typing.MatLike) -> NDArray[np.uint8]:
        """Without the rolling bands of mains lamps: each row as bright as most of it usually is."""
        strips = cv2.blur(grey, (9, 5))[:, :: max(1, grey.shape[1] // _STRIPS)] + np.float32(8)
        if not self.frames:
            self._usual = strips
        medians = np.sort(self._usual / strips)[:, strips.shape[1] // 2]
        gains = medians.clip(1 - _MOST_FLICKER, 1 + _MOST_FLICKER)
        self._usual = self._usual + _USUAL_SHARE * (strips - self._usual)
        gains = cv2.blur(gains[:, None], (1, 9))
        return np.asarray(cv2.convertScaleAbs(grey * gains), np.uint8)

    def has_panned(self, earlier: SmallFrame, shift: Points) -> bool:
        """Whether the room has also moved by `shift` since then.

        Arms cross one or two of the picture's edges, so three must say so.
        """
        now, before = self.latest.halved, earlier.halved
        matrix = np.column_stack((np.eye(2), shift / (2 * earlier.step)))
        moved = cv2.warpAffine(before, matrix, now.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        if_still, if_moved = _misfit(now, before), _misfit(now, moved)
        for_it, against = (if_still > 1.5 * if_moved).sum(1), (if_moved > 1.5 * if_still).sum(1)
        return bool((for_it > 2 * against).sum() >= 3 and for_it.sum() > 5 * against.sum())


def _misfit(one: NDArray[np.generic], other: NDArray[np.generic]) -> NDArray[np.float32]:
    """How unlike two frames are in the cells along each edge. A change of light is left out."""
    change = np.subtract(one, other, dtype=np.float32)
    detail = np.abs(change - cv2.blur(change, (7, 7)))
    cells = np.asarray(cv2.resize(detail, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA))
    edges = [np.rot90(cells, turns)[0, 1:-1] for turns in range(4)]
    return np.array(edges, np.float32) + np.float32(0.5)  # so that a bare wall has no say
