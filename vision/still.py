"""Reads one player's throw from a single picture, where there is time for many looks."""

from dataclasses import dataclass

from game.throws import Throw
from models.hand_weights import HandWeights
from vision.choice import merged, throwing_hand
from vision.classifier import Classifier
from vision.frames import Picture
from vision.hands import Hand
from vision.landmarker import Landmarker
from vision.readings import Problem, Sighting, hindrance, unread_because
from vision.signs import Sign
from vision.views import close_views, search_views

_THRESHOLD = 0.08  # lower than for video, since there is time to check every faint palm
_SURE_AT_ONE_LOOK = 0.9
_BEYOND_DOUBT = 0.97
_FILLS_PICTURE = 0.1  # a palm this share of the picture leaves no room for a likelier hand


@dataclass(frozen=True)
class StillReading:
    """A picture's throw, or the reason that it has none."""

    sighting: Sighting | None
    problem: Problem | None

    @property
    def sign(self) -> Sign | None:
        """The sign, if one was read. It may be no throw."""
        return self.sighting.sure_sign if self.sighting else None

    @property
    def throw(self) -> Throw | None:
        """The throw, if one was read."""
        return None if self.sign is None else self.sign.throw

    @property
    def confidence(self) -> float:
        """The chance of the likeliest throw, whether or not that was enough."""
        return float(self.sighting.chances[: Sign.THUMBS_UP].max()) if self.sighting else 0.0


class StillReader:
    """Reads pictures that have nothing to do with each other."""

    def __init__(self, weights: HandWeights, classifier: Classifier | None = None) -> None:
        self._landmarker = Landmarker(weights, most_hands=2, tracking=False, threshold=_THRESHOLD)
        self.classifier = classifier or Classifier()

    def read(self, picture: Picture) -> StillReading:
        """The throw in `picture`."""
        checked = [self._checked(picture, found) for found in self._search(picture)]
        confirmed = [each for each in checked if each.looks > 1]
        glimpsed = [each for each in checked if each.confidence > _SURE_AT_ONE_LOOK]
        sighting = throwing_hand(confirmed or glimpsed, picture)
        reading = StillReading(sighting, None)
        if reading.throw:
            return reading
        hindered_by = hindrance(picture, sighting.hand if sighting else None)
        return StillReading(sighting, unread_because(sighting, hindered_by))

    def close(self) -> None:
        """Release MediaPipe."""
        self._landmarker.close()

    def _search(self, picture: Picture) -> list[Sighting]:
        found: list[Sighting] = []
        for view in search_views(picture):
            hands = self._landmarker.look(picture, view)
            found = merged([*found, *(self.classifier.read(picture, hand) for hand in hands)])
            if any(self._is_plain(picture, sighting) for sighting in found):
                break
        return found

    @staticmethod
    def _is_plain(picture: Picture, sighting: Sighting) -> bool:
        is_large = sighting.hand.palm_size > _FILLS_PICTURE * max(picture.shape)
        return is_large and (sighting.looks > 1 or sighting.confidence > _BEYOND_DOUBT)

    def _checked(self, picture: Picture, sighting: Sighting) -> Sighting:
        """The sighting with second opinions. A phantom is seldom seen twice."""
        for view in close_views(sighting.hand):
            if sighting.looks > 1 and sighting.confidence > _BEYOND_DOUBT:
                break
            if again := _same_hand(self._landmarker.look(picture, view), sighting.hand):
                sighting = sighting.pooled(self.classifier.read(picture, again))
        return sighting


def _same_hand(hands: list[Hand], wanted: Hand) -> Hand | None:
    return next((hand for hand in hands if hand.is_same_as(wanted)), None)
