"""Decodes video files in order, with their real timestamps."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import cast

import cv2

from vision.capture.frames import Frame, from_opencv
from vision.errors import VisionError

MAX_CLIP_PIXELS = 8192 * 4352
_ASSUMED_FPS = 30.0
_BAD_FRAMES_IN_A_ROW = 30
_SEEK_MARGIN_S = 1.0
_SHORTFALL_S = 1.0  # a file's stated length is an estimate, and may be that of its sound
_TEXT_AS_VIDEO = cv2.VideoWriter.fourcc(*"ansi")


class Clip:
    """A video file. A recording's `times` give each frame's true time, or None for a filler."""

    def __init__(self, path: Path, times: Sequence[float | None] = ()) -> None:
        self.path = path
        self._times = times
        self.warning: str | None = None
        with ExitStack() as stack:
            capture = self._open(stack)
            width, height = (
                capture.get(side) for side in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT)
            )
            if width * height > MAX_CLIP_PIXELS:
                raise VisionError(f"{path} is too large: the limit is 8K video.")
            if capture.get(cv2.CAP_PROP_FOURCC) == _TEXT_AS_VIDEO or not capture.read()[0]:
                raise self._not_a_video()
            fps = capture.get(cv2.CAP_PROP_FPS)
            self.frame_s = 1 / (fps if 0 < fps < 1000 else _ASSUMED_FPS)
            frame_count = max(0, int(capture.get(cv2.CAP_PROP_FRAME_COUNT)))
        self.duration_s = max(frame_count, len(times)) * self.frame_s

    def frames(self, start_s: float = 0.0) -> Iterator[Frame]:
        """Every frame from `start_s` on. Afterwards `warning` says if the file was cut short."""
        with ExitStack() as stack:
            capture = self._open_before(start_s, stack)
            stamp_s = -self.frame_s
            while any(capture.grab() for _ in range(_BAD_FRAMES_IN_A_ROW)):
                claimed_s = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                stamp_s = claimed_s if claimed_s > stamp_s else stamp_s + self.frame_s
                time_s = self._true_time(stamp_s)
                if time_s is not None and time_s >= start_s and (decoded := capture.retrieve())[0]:
                    yield Frame(time_s, from_opencv(decoded[1]))
        if stamp_s < self.duration_s - _SHORTFALL_S - 0.03 * self.duration_s:
            self.warning = (
                f"{self.path} is cut short: it ends at {stamp_s:.1f} s of {self.duration_s:.1f} s."
            )

    def _open_before(self, start_s: float, stack: ExitStack) -> cv2.VideoCapture:
        """Seeking is inexact, so aim early, check, and leave the rest to decoding in order."""
        if self._times:
            late = (n for n, time_s in enumerate(self._times) if time_s and time_s >= start_s)
            start_s = next(late, len(self._times)) * self.frame_s
        if start_s > 2 * _SEEK_MARGIN_S:
            capture = self._open(stack)
            capture.set(cv2.CAP_PROP_POS_MSEC, (start_s - _SEEK_MARGIN_S) * 1000)
            if capture.grab() and 0 < capture.get(cv2.CAP_PROP_POS_MSEC) < start_s * 1000:
                return capture
        return self._open(stack)

    def _open(self, stack: ExitStack) -> cv2.VideoCapture:
        try:
            # Python opens the file: OpenCV mishandles non-ASCII paths on Windows, and would
            # take some names for web addresses or numbered pictures.
            file = stack.enter_context(self.path.open("rb"))
            capture = cv2.VideoCapture(cast(cv2.IStreamReader, file), cv2.CAP_FFMPEG, [])
        except OSError as error:
            raise VisionError(f"Cannot read the clip {self.path}: {error.strerror}.") from error
        except (cv2.error, SystemError) as error:
            raise self._not_a_video() from error
        stack.callback(capture.release)
        if not capture.isOpened():
            raise self._not_a_video()
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        return capture

    def _true_time(self, stamp_s: float) -> float | None:
        number = round(stamp_s / self.frame_s)
        return self._times[number] if number < len(self._times) else stamp_s

    def _not_a_video(self) -> VisionError:
        return VisionError(f"{self.path} is not a video, or is too damaged to play.")
