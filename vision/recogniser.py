"""Reads every zone of a frame at once, a thread to a zone."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from models.hand_weights import HandWeights
from vision.classifier import Classifier
from vision.follower import Attention, Follower
from vision.frames import Frame
from vision.readings import Reading
from vision.timing import Timing
from vision.zones import Zone


@dataclass(frozen=True)
class Post:
    """Where one player's hand is looked for, and how it is read and timed."""

    zone: Zone
    classifier: Classifier = Classifier()
    timing: Timing = Timing()


class Recogniser:
    """Owns the landmarkers, which are slow to make and must be closed."""

    def __init__(self, weights: HandWeights, posts: Sequence[Post]) -> None:
        self._weights = weights
        self._followers: list[Follower] = []
        self._helper = ThreadPoolExecutor(1, "zone")
        self.assign(posts)

    def assign(self, posts: Sequence[Post]) -> None:
        """Watch these posts from now on."""
        self.posts = tuple(posts)
        while len(self._followers) < len(posts):
            self._followers.append(Follower(self._weights))
        for follower, post in zip(self._followers, posts, strict=False):
            follower.assign(post.zone, post.classifier)

    def read(self, frame: Frame, attention: Sequence[Attention]) -> list[Reading]:
        """One reading for each post."""
        first, *rest = zip(self._followers, attention, strict=False)
        others = [self._helper.submit(follower.read, frame, level) for follower, level in rest]
        readings = [first[0].read(frame, first[1]), *(other.result() for other in others)]
        return self._unshared(readings, frame.picture.shape[1]) if rest else readings

    def close(self) -> None:
        """Release MediaPipe."""
        self._helper.shutdown()
        while self._followers:
            self._followers.pop().close()

    def _unshared(self, readings: list[Reading], width: int) -> list[Reading]:
        """Two zones can each place a wrist on the line on their own side. Only one keeps it."""
        left, right = (reading.sighting for reading in readings)
        if left and right and left.hand.is_on_top_of(right.hand):
            wrist_share = float(left.hand.wrist[0] + right.hand.wrist[0]) / 2 / width
            loser = int(self.posts[0].zone.owns(wrist_share))
            readings[loser] = replace(readings[loser], sighting=None)
        return readings
