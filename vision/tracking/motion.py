"""Where in a zone the picture has been changing. It sees a pumping hand that MediaPipe loses."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.capture.frames import Picture, brightness
from vision.detection.hands import Hand
from vision.detection.views import View
from vision.tracking.flow import Flow

Cells = NDArray[np.uint8]

_CELLS_ALONG = 72
_FEWEST_CELLS = 16  # across, for optical flow
_LONGEST_STEP_S = 0.3
_IDLE_AFTER_S = 0.7


class MotionMap:
    """A coarse grid, with the time at which each cell last changed."""

    def __init__(self) -> None:
        self._cells: Cells = np.zeros((0, 0), np.uint8)
        self._greys = (self._cells, self._cells)  # of the last two frames
        self._changed = np.zeros((0, 0), bool)
        self._changed_at = np.zeros((0, 0))
        self._cell_px = 1.0
        self._now = 0.0
        self._flow_finder = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
        self._flow_finder.setFinestScale(0)

    @property
    def motion(self) -> float:
        """The share of the zone that changed in the last frame."""
        return float(self._changed.mean())

    def update(self, time_s: float, picture: Picture) -> None:
        """Take in the next frame."""
        self._cell_px = max(picture.shape[:2]) / _CELLS_ALONG
        columns, rows = (max(1, round(side / self._cell_px)) for side in picture.shape[1::-1])
        # Averaging a 3 by 3 sample of each cell is enough to quiet the sensor's noise.
        sample = cv2.resize(picture, (3 * columns, 3 * rows), interpolation=cv2.INTER_LINEAR)
        cells = np.asarray(
            cv2.resize(sample, (columns, rows), interpolation=cv2.INTER_AREA), np.uint8
        )
        if cells.shape != self._cells.shape:
            self._cells, self._changed_at = cells, np.full((rows, columns), time_s)
        self._changed = _difference(cells, self._cells) > max(6.0, 0.07 * brightness(cells))
        self._changed_at[self._changed] = time_s
        grey = np.asarray(cv2.cvtColor(cells, cv2.COLOR_RGB2GRAY), np.uint8)
        follows = self._greys[1].shape == grey.shape and time_s - self._now < _LONGEST_STEP_S
        self._greys = self._greys[1] if follows else grey, grey
        self._cells, self._now = cells, time_s

    def flow(self, left_px: int) -> Flow | None:
        """What moved in the last frame, placed in a picture where this zone starts at `left_px`."""
        if not self._changed.any() or min(self._changed.shape) < _FEWEST_CELLS:
            return None
        before, now = self._greys
        falls = self._flow_finder.calc(before, now, None)[..., 1][self._changed]  # type: ignore[call-overload]
        places = (np.argwhere(self._changed)[:, ::-1] + 0.5) * self._cell_px + (left_px, 0)
        return Flow(places.astype(np.float32), falls * self._cell_px, self._cell_px)

    def is_idle(self, hand: Hand) -> bool:
        """Whether `hand` has lain where it is for longer than a pump takes."""
        last_cell = np.array(self._changed_at.shape[::-1]) - 1
        columns, rows = (hand.points[:, :2] / self._cell_px).astype(int).clip(0, last_cell).T
        # A bare palm changes little as it moves, so a third of the joints is enough.
        changed_at = np.sort(self._changed_at[rows, columns])[-len(rows) // 3]
        return bool(self._now - changed_at > _IDLE_AFTER_S)

    def busy_beside(self, hand: Hand) -> View | None:
        """A view of whatever has just moved, if that is about as large as `hand` or larger."""
        busy = np.argwhere(self._now - self._changed_at < _IDLE_AFTER_S / 2)
        if len(busy) * self._cell_px**2 <= 0.5 * hand.palm_size**2:
            return None
        low, high = np.percentile(busy[:, ::-1] + 0.5, (2, 98), axis=0) * self._cell_px
        x, y = (low + high) / 2
        return View((float(x), float(y)), max(1.3 * float(max(high - low)), 3 * hand.extent))


def _difference(one: Cells, other: Cells) -> Cells:
    red, green, blue = cv2.split(cv2.absdiff(one, other))
    return np.asarray(cv2.max(cv2.max(red, green), blue), np.uint8)
