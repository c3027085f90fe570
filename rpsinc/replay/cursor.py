"""Steps through a clip, forwards and backwards."""

from collections.abc import Iterator

from vision.capture.clips import Clip
from vision.capture.frames import Frame

_LOOK_BACK_S = 1.0
EPSILON_S = 1e-4


class ClipCursor:
    """A clip that can be stepped both ways, holding one frame at a time."""

    def __init__(self, clip: Clip) -> None:
        self._clip = clip
        self._rest: Iterator[Frame] = clip.frames()
        self.frame = next(self._rest)

    def frame_at(self, time_s: float) -> Frame | None:
        """The first frame at or after `time_s`, without going there."""
        return next(self._clip.frames(time_s - EPSILON_S), None)

    def forward(self) -> bool:
        """Go on one frame; False at the end."""
        following = next(self._rest, None)
        self.frame = following or self.frame
        return following is not None

    def seek(self, time_s: float) -> None:
        """Go to the first frame at or after `time_s`."""
        self._rest = self._clip.frames(time_s - EPSILON_S)
        self.forward()

    def back(self) -> None:
        """Go back one frame."""
        now = self.frame.time_s
        for start_s in (now - _LOOK_BACK_S, 0):
            earlier = []
            for frame in self._clip.frames(start_s):
                if frame.time_s >= now:
                    break
                earlier.append(frame.time_s)
            if earlier:
                self.seek(earlier[-1])
                return
