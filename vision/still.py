"""Reads one player's throw from a single picture, where there is time for many looks."""

from models.hand_weights import HandWeights
from vision.capture.frames import Picture
from vision.detection.choice import merged, throwing_hand
from vision.detection.classified import ClassifiedHand
from vision.detection.classifier import Classifier
from vision.detection.hands import Hand
from vision.detection.landmarker import Landmarker
from vision.detection.problems import hindrance, unread_because
from vision.detection.views import close_views, search_views
from vision.referee.verdicts import HandVerdict

_THRESHOLD = 0.08  # lower than for video, since there is time to check every faint palm
_SURE_AT_ONE_LOOK = 0.9
_BEYOND_DOUBT = 0.97
_FILLS_PICTURE = 0.1  # a palm this share of the picture leaves no room for a likelier hand


class StillReader:
    """A reader of pictures that have nothing to do with each other."""

    def __init__(self, weights: HandWeights, classifier: Classifier | None = None) -> None:
        self._landmarker = Landmarker(weights, most_hands=2, tracking=False, threshold=_THRESHOLD)
        self.classifier = classifier or Classifier()

    def read(self, picture: Picture) -> HandVerdict:
        """The throw in `picture`."""
        checked = [self._checked(picture, found) for found in self._search(picture)]
        confirmed = [each for each in checked if each.looks > 1]
        glimpsed = [each for each in checked if each.confidence > _SURE_AT_ONE_LOOK]
        classified = throwing_hand(confirmed or glimpsed, picture)
        sign = classified.sure_sign if classified else None
        if sign is not None and sign.throw:
            return HandVerdict(sign.throw, None, classified=classified)
        hindered_by = hindrance(picture, classified.hand if classified else None)
        return HandVerdict(None, unread_because(classified, hindered_by), classified=classified)

    def close(self) -> None:
        """Release MediaPipe."""
        self._landmarker.close()

    def _search(self, picture: Picture) -> list[ClassifiedHand]:
        found: list[ClassifiedHand] = []
        for view in search_views(picture):
            hands = self._landmarker.look(picture, view)
            found = merged([*found, *(self.classifier.read(picture, hand) for hand in hands)])
            if any(self._is_plain(picture, classified) for classified in found):
                break
        return found

    @staticmethod
    def _is_plain(picture: Picture, classified: ClassifiedHand) -> bool:
        is_large = classified.hand.palm_size > _FILLS_PICTURE * max(picture.shape)
        return is_large and (classified.looks > 1 or classified.confidence > _BEYOND_DOUBT)

    def _checked(self, picture: Picture, classified: ClassifiedHand) -> ClassifiedHand:
        """The hand, with second opinions. A phantom is seldom seen twice."""
        for view in close_views(classified.hand):
            if classified.looks > 1 and classified.confidence > _BEYOND_DOUBT:
                break
            if again := _same_hand(self._landmarker.look(picture, view), classified.hand):
                classified = classified.pooled(self.classifier.read(picture, again))
        return classified


def _same_hand(hands: list[Hand], wanted: Hand) -> Hand | None:
    return next((hand for hand in hands if hand.is_same_as(wanted)), None)
