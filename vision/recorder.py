"""Writes live frames to a video file, off the thread that reads them."""

import shutil
import threading
from contextlib import suppress
from pathlib import Path
from queue import Full, Queue

import cv2

from vision.frames import Frame

FPS = 30
_LONGEST_FILL = 2 * FPS
_SPARE_BYTES = 50_000_000


class VideoRecorder:
    """The file runs at a fixed rate, so any player shows it at real speed.

    Short gaps are filled by repeating a frame, and long ones are cut out. `times` has each
    frame's true time, or None for a filler.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.times: list[float | None] = []
        self.origin_s: float | None = None
        self.trouble: str | None = None
        self._queue: Queue[Frame | None] = Queue(maxsize=8)
        self._thread = threading.Thread(target=self._run, name="recorder", daemon=True)
        self._thread.start()

    def add(self, frame: Frame) -> None:
        """Store a frame, unless the disk is too slow to take it."""
        if self.origin_s is None:
            self.origin_s = frame.time_s
        with suppress(Full):
            self._queue.put(Frame(frame.time_s - self.origin_s, frame.picture), timeout=0.05)

    def close(self) -> None:
        """Finish the file."""
        self._queue.put(None)
        self._thread.join()

    def _run(self) -> None:
        writer = cv2.VideoWriter()
        size, last, skipped = (0, 0), None, 0
        while frame := self._queue.get():
            if last is None and not self.trouble:
                # Every OpenCV wheel has this codec, and Matroska still plays after a crash.
                size = (frame.picture.shape[1] // 2 * 2, frame.picture.shape[0] // 2 * 2)
                codec = cv2.VideoWriter.fourcc(*"mp4v")
                if not writer.open(str(self.path.absolute()), cv2.CAP_FFMPEG, codec, FPS, size):
                    self.trouble = f"Cannot write the video {self.path}. The game goes on."
            slot = round(frame.time_s * FPS) - skipped
            if slot > len(self.times) + _LONGEST_FILL:
                skipped, slot = skipped + slot - len(self.times), len(self.times)
            if self.trouble or slot < len(self.times) - 1:
                continue
            while last is not None and len(self.times) < slot:
                writer.write(last)
                self.times.append(None)
            last = cv2.cvtColor(cv2.resize(frame.picture, size), cv2.COLOR_RGB2BGR)
            writer.write(last)
            self.times.append(round(frame.time_s, 4))
            self._check_room()
        writer.release()

    def _check_room(self) -> None:
        # OpenCV does not report a failed write, so stop before one can happen.
        try:
            if shutil.disk_usage(self.path.parent).free < _SPARE_BYTES:
                self.trouble = "The disk is full, so the recording has stopped. The game goes on."
        except OSError:
            self.trouble = f"{self.path.parent} has gone, so the recording has stopped."
