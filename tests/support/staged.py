"""A watcher without MediaPipe or a thread: the real referee, on readings that a test dictates."""

from collections import deque
from functools import cache
from pathlib import Path

from assets.hand.render import SKIN_TONES, Looks
from assets.hand.skeleton import POSES, Stance
from assets.hand.stage import Performer, Stage, plain_room
from models.hand_weights import HandWeights
from rpsinc.play.feed import Eyes
from tests.support.hands import PALM_PX, reading
from vision.camera import Hardware
from vision.devices import CameraInfo
from vision.frames import Frame
from vision.pipeline import Ruling, Sight, crop_of
from vision.referee import Referee

PLACES = ((230.0, 310.0, Stance()), (730.0, 310.0, Stance(from_right=True)))


@cache
def picture(signs):
    performers = [
        Performer((x, y), (), stance, Looks(PALM_PX, SKIN_TONES[2], arm_length=4), POSES[sign])
        for sign, (x, y, stance) in zip(signs, PLACES, strict=True)
        if sign in POSES
    ]
    return Stage(plain_room(960, 540), performers).picture(0)


class StagedWatcher:
    """Is its own source. Each `tend` is one frame, at the time that `eyes` has been given."""

    ended = False

    def __init__(self, eyes):
        self.source, self._eyes = self, eyes
        self.latest = self.on_frame = self._referee = None
        self.posts = []
        self._rulings = deque()

    @property
    def trouble(self):
        return self._eyes.trouble

    def now(self):
        return self._eyes.now

    def set_paused(self, paused):
        pass

    def watch(self, posts):
        self.posts = posts
        self._referee = Referee([post.timing for post in posts]) if posts else None

    def expect(self, beat_s):
        self._referee.expect(beat_s)

    def cancel(self):
        if self._referee:
            self._referee.cancel()

    def next_ruling(self):
        return self._rulings.popleft() if self._rulings else None

    def close(self):
        pass

    def tend(self):
        now, signs = self.now(), tuple(self._eyes.signs)
        frame = Frame(now, picture(signs))
        readings = [
            reading(now, sign, x=x, y=y, stance=stance)
            for sign, (x, y, stance), _ in zip(signs, PLACES, self.posts, strict=False)
        ]
        verdicts = []
        if self._referee and self.trouble:
            verdicts = self._referee.close_until(now - 0.5, now)
        elif self._referee:
            verdicts = self._referee.observe(readings)
        if self.on_frame and not self.trouble:
            self.on_frame(frame)
        self.latest = Sight(frame, [] if self.trouble else readings)
        for verdict in verdicts:
            crops = tuple(crop_of(frame, call.sighting) for call in verdict.calls)
            self._rulings.append(Ruling(verdict, crops))


class StagedEyes(Eyes):
    """Set `signs` to what the two hands show, and `trouble` to what is wrong with the camera."""

    def __init__(self):
        hardware = Hardware(list_cameras=lambda: [CameraInfo(0, "Staged camera")])
        super().__init__(weights=HandWeights(b"", Path("staged")), hardware=hardware)
        self.signs = ["rock", "rock"]
        self.trouble = None
        self.now = 0.0

    def open(self, settings):
        self.watcher = self.watcher or StagedWatcher(self)
        return self.watcher
