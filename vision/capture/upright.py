"""Turns decoded video frames into pictures as a player would show them."""

from dataclasses import dataclass
from fractions import Fraction

import av
import numpy as np
from av.sidedata.sidedata import SideDataContainer
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from vision.capture.frames import WORKING_SIDE, Picture

# By the numbers of ITU-T H.273. FFmpeg refuses some that phones write, so each is named outright.
_COLOUR_SPACES = {1: "ITU709", 7: "SMPTE240M", 9: "ITU709", 10: "ITU709"}
_NEARLY_SQUARE, _MOST_STRETCH = 0.01, 8


@dataclass(frozen=True, eq=False)
class Geometry:
    """How a video is to be shown: the width of its pixels, and its display matrix."""

    stretch: float
    matrix: NDArray[np.float64]

    @classmethod
    def of(cls, first: av.VideoFrame, pixel_shape: Fraction | None) -> "Geometry":
        """From the first frame, and what the stream says of its pixels."""
        stretch, matrix = float(pixel_shape or 1), np.eye(2)
        if abs(stretch - 1) < _NEARLY_SQUARE or max(stretch, 1 / stretch) > _MOST_STRETCH:
            stretch = 1.0
        # The frame's own `side_data` makes a cycle, which would keep a large frame in memory.
        if stated := SideDataContainer(first).get("DISPLAYMATRIX"):  # type: ignore[call-arg]
            matrix = np.frombuffer(bytes(stated), np.int32).reshape(3, 3)[:2, :2].astype(float)
        return cls(stretch, matrix)


class Upright:
    """A converter for one video: to RGB, square pixels, the right way up and the working size."""

    def __init__(self, geometry: Geometry) -> None:
        self._stretch, self._matrix = geometry.stretch, geometry.matrix
        self._reformatter = VideoReformatter()

    def picture(self, frame: av.VideoFrame) -> Picture:
        """What `frame` shows."""
        width, height = frame.width * self._stretch, frame.height
        scale = min(1.0, WORKING_SIDE / max(width, height))
        converted = self._reformatter.reformat(
            frame,
            max(1, round(width * scale)),
            max(1, round(height * scale)),
            "rgb24",
            src_colorspace=_COLOUR_SPACES.get(frame.colorspace, "ITU601"),  # type: ignore[arg-type]
            dst_colorspace="ITU601",  # type: ignore[arg-type]
            src_color_range=frame.color_range,
            interpolation="AREA" if scale < 1 else "BICUBIC",
        )
        return np.ascontiguousarray(self._turned(np.asarray(converted.to_ndarray(), np.uint8)))

    def _turned(self, picture: Picture) -> Picture:
        """The matrix may mirror as well as turn, as for a phone's front camera."""
        matrix = self._matrix
        if abs(matrix[0, 1]) > abs(matrix[0, 0]):
            picture, matrix = picture.swapaxes(0, 1), matrix[::-1]
        right, down = (-1 if each < 0 else 1 for each in matrix.diagonal())
        return picture[::down, ::right]
