"""The one path from frames to verdicts, for the webcam, clips, the demo and the tests."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from vision.follower import Attention
from vision.frames import Frame, Picture
from vision.readings import Reading, Sighting
from vision.recogniser import Recogniser
from vision.referee import Referee, Verdict
from vision.views import View

_CROP_ROOM = 1.6


@dataclass(frozen=True)
class Ruling:
    """A verdict, and for each hand the crop of the frame that decided it."""

    verdict: Verdict
    crops: tuple[Picture | None, ...]


@dataclass(frozen=True)
class Sight:
    """A frame, each zone's reading of it, and any rulings that it completed."""

    frame: Frame
    readings: Sequence[Reading] = ()
    rulings: Sequence[Ruling] = ()


def crop_of(frame: Frame, sighting: Sighting | None) -> Picture | None:
    """The part of `frame` around a hand."""
    return View.around(sighting.hand, _CROP_ROOM).render(frame.picture) if sighting else None


class Pipeline:
    """A recogniser and a referee, in step."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self.referee = Referee([post.timing for post in recogniser.posts])
        self._deciding: dict[int, Frame] = {}

    def see(self, frame: Frame) -> Sight:
        """Read the next frame."""
        needed = self.referee.attention(frame.time_s)
        readings = self._recogniser.read(frame, needed)
        for zone, level in enumerate(needed):
            if level is Attention.VERDICT:
                self._deciding[zone] = frame
        rulings = [
            Ruling(verdict, tuple(self._crops(verdict, frame)))
            for verdict in self.referee.observe(readings)
        ]
        return Sight(frame, readings, rulings)

    def _crops(self, verdict: Verdict, latest: Frame) -> Iterator[Picture | None]:
        for zone, call in enumerate(verdict.calls):
            yield crop_of(self._deciding.get(zone, latest), call.sighting)

    def judge_all(self, frames: Iterable[Frame], beats: Iterable[float]) -> Iterator[Verdict]:
        """The verdict on each beat, reading only the frames that some beat needs."""
        for beat_s in beats:
            self.referee.expect(beat_s)
        last_s = 0.0
        for frame in frames:
            last_s = frame.time_s
            if not self.referee.is_waiting:
                break
            if any(self.referee.attention(frame.time_s)):
                yield from (ruling.verdict for ruling in self.see(frame).rulings)
        yield from self.referee.close_until(np.inf, last_s)
