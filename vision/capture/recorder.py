"""Writes live frames to a video file, off the thread that reads them."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, Full, Queue

import cv2
import numpy as np
from PIL import Image, ImageOps

from vision.capture.frames import Frame, Picture
from vision.errors import VisionError

FPS = 30
_LONGEST_FILL = 2 * FPS
_SPARE_BYTES = 50_000_000
_CLOSING_S = 5.0


class VideoRecorder:
    """A video file that runs at a fixed rate, so that any player shows it at real speed.

    Short gaps are filled by repeating a frame, and long ones are cut out. `times` has each
    frame's true time, or None for a filler. `trouble` says why it stopped, and what was kept.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.times: list[float | None] = []
        self.origin_s: float | None = None
        self.trouble: str | None = None
        self._queue: Queue[Frame] = Queue(maxsize=8)
        self._is_closing = False
        self._thread = threading.Thread(target=self._run, name="recorder", daemon=True)
        self._thread.start()

    def add(self, frame: Frame) -> None:
        """Store a frame, unless the disk is too slow to take it."""
        if self.origin_s is None:
            self.origin_s = frame.time_s
        if not (self.trouble or self._is_closing):
            with suppress(Full):
                self._queue.put(Frame(frame.time_s - self.origin_s, frame.picture), timeout=0.05)

    def close(self) -> None:
        """Finish the file. A writer that is stuck is left behind."""
        self._is_closing = True
        self._thread.join(_CLOSING_S)
        if self._thread.is_alive():
            self._stop("the disk does not answer")

    def _run(self) -> None:
        writer = cv2.VideoWriter()
        try:
            self._write(writer)
        except Exception as error:  # whatever it is, the game must hear of it and go on
            self._stop(getattr(error, "strerror", None) or " ".join(str(error).split()))
        finally:
            writer.release()

    def _frames(self) -> Iterator[Frame]:
        while not (self._is_closing and self._queue.empty()):
            with suppress(Empty):
                yield self._queue.get(timeout=0.05)

    def _write(self, writer: cv2.VideoWriter) -> None:
        size, last, skipped = (0, 0), None, 0
        for frame in self._frames():
            if last is None:
                # Every OpenCV wheel has this codec, and Matroska still plays after a crash.
                size = (frame.picture.shape[1] // 2 * 2, frame.picture.shape[0] // 2 * 2)
                codec = cv2.VideoWriter.fourcc(*"mp4v")
                if not writer.open(str(self.path.absolute()), cv2.CAP_FFMPEG, codec, FPS, size):
                    raise VisionError(f"{self.path} cannot be written")
            slot = round(frame.time_s * FPS) - skipped
            if slot > len(self.times) + _LONGEST_FILL:
                skipped, slot = skipped + slot - len(self.times), len(self.times)
            if slot < len(self.times) - 1:
                continue
            while last is not None and len(self.times) < slot:
                writer.write(last)
                self.times.append(None)
            last = cv2.cvtColor(_fitted(frame.picture, size), cv2.COLOR_RGB2BGR)
            writer.write(last)
            self.times.append(round(frame.time_s, 4))
            # OpenCV does not report a failed write, so stop before one can happen.
            if shutil.disk_usage(self.path.parent).free < _SPARE_BYTES:
                raise VisionError("the disk is full")

    def _stop(self, cause: str) -> None:
        kept = f"Its first {len(self.times) / FPS:.1f} s are in {self.path}"
        self.trouble = self.trouble or (
            f"The recording has stopped: {cause}. {kept if self.times else 'Nothing was kept'}."
        )


def _fitted(picture: Picture, size: tuple[int, int]) -> Picture:
    """Another camera may have another shape. It gets bars, since squeezed hands read badly."""
    if picture.shape[1::-1] == size:
        return picture
    return np.asarray(ImageOps.pad(Image.fromarray(picture), size, Image.Resampling.BILINEAR))
