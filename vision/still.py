"""Reads one player's throw from a single picture, where there is time for many looks."""

from dataclasses import replace
from functools import reduce

from models.hand_weights import HandWeights
from vision.capture.frames import Picture, is_colourless
from vision.detection.choice import merged, throwing_hand, with_located
from vision.detection.classified import ClassifiedHand
from vision.detection.classifier import Adaptation, Classifier
from vision.detection.hands import Hand
from vision.detection.landmarker import Landmarker
from vision.detection.locator import windows
from vision.detection.palm import may_support, thrown_onto
from vision.detection.problems import Problem, hindrance, unread_because
from vision.detection.signs import Sign
from vision.detection.views import Tone, View, close_views, coloured, search_views
from vision.referee.verdicts import HandVerdict

_THRESHOLD = 0.08  # lower than for video, since there is time to check every faint palm
_MAY_BE, _BEYOND_DOUBT = 0.25, 0.97
_SQUARE_LOOKS = ((1.0, 0, False), (1.0, 0, True), (1.2, 20, False), (0.9, -20, True))
_FILLS_PICTURE = 0.1  # a palm this share of the picture leaves no room for a likelier hand


class StillReader:
    """A reader of pictures that have nothing to do with each other."""

    def __init__(self, weights: HandWeights, adaptation: Adaptation | None = None) -> None:
        self._landmarker = Landmarker(weights, most_hands=2, tracking=False, threshold=_THRESHOLD)
        self.classifier, self._adaptation = Classifier(weights), adaptation

    def read(self, picture: Picture) -> HandVerdict:
        """The throw in `picture`."""
        if not is_colourless(picture):
            return self._read(picture)
        return _agreed(self._read(coloured(picture)), self._read(coloured(picture, deeply=True)))

    def close(self) -> None:
        """Release MediaPipe."""
        self._landmarker.close()

    def _read(self, picture: Picture) -> HandVerdict:
        classified = self._best_hand(picture)
        if classified is None or classified.sure_sign is None:
            classified = self._in_negative(picture, classified)
        if classified and may_support(classified):
            above = thrown_onto(picture, classified, self._landmarker, self.classifier)
            classified = self._checked(picture, above) if above else classified
        if classified and self._adaptation:  # its examples are pooled readings, as this now is
            classified = self._adaptation(classified)
        sign = classified.sure_sign if classified else None
        if sign is not None and sign.throw:
            return HandVerdict(sign.throw, None, classified=classified)
        hindered_by = hindrance(picture, classified.hand if classified else None)
        return HandVerdict(None, unread_because(classified, hindered_by), classified=classified)

    def _best_hand(self, picture: Picture) -> ClassifiedHand | None:
        checked = [self._checked(picture, found) for found in self._search(picture)]
        confirmed = [each for each in checked if each.looks > 1]
        best = throwing_hand(confirmed, picture)
        is_beyond_doubt = best is not None and best.confidence > _BEYOND_DOUBT
        if best and is_beyond_doubt and _is_large(picture, best):
            return best
        if (square := self.classifier.search(picture, windows(picture))) is None:
            return best
        located = self._read_square(picture, square)
        if not _is_rival(located, best) or (is_beyond_doubt and located.sure_sign is None):
            return best
        return throwing_hand(with_located(confirmed, square, located), picture)

    def _in_negative(
        self, picture: Picture, unsure: ClassifiedHand | None
    ) -> ClassifiedHand | None:
        """The hand as a negative shows it, if that is the surer reading."""
        square = self.classifier.search(picture, windows(picture, Tone.NEGATIVE))
        if square is None or not _is_rival(located := self._read_square(picture, square), unsure):
            return unsure
        return unsure if unsure and unsure.confidence > located.confidence else located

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
        return _is_large(picture, classified) and (
            classified.looks > 1 or classified.confidence > _BEYOND_DOUBT
        )

    def _read_square(self, picture: Picture, square: View) -> ClassifiedHand:
        looks = (
            replace(square, side=square.side * zoom, turn_deg=square.turn_deg + turn, mirrored=flip)
            for zoom, turn, flip in _SQUARE_LOOKS
        )
        return reduce(
            ClassifiedHand.pooled, (self.classifier.read_square(picture, v) for v in looks)
        )

    def _checked(self, picture: Picture, classified: ClassifiedHand) -> ClassifiedHand:
        """The hand, with second opinions. A phantom is seldom seen twice."""
        for view in close_views(classified.hand):
            if classified.looks > 1 and classified.confidence > _BEYOND_DOUBT:
                break
            if again := _same_hand(self._landmarker.look(picture, view), classified.hand):
                classified = classified.pooled(
                    self.classifier.read(picture, again, mirrored=view.mirrored)
                )
        return classified


def _agreed(pale: HandVerdict, deep: HandVerdict) -> HandVerdict:
    """A grey picture's hue is a guess, so a sign must hold under both, or be sure and unopposed."""
    if pale.sign is deep.sign:
        return pale
    if pale.sign is not None and deep.sign is not None:
        return HandVerdict(None, Problem.UNCLEAR)
    read, unread = (pale, deep) if deep.sign is None else (deep, pale)
    return read if read.classified and read.classified.is_sure_alone else unread


def _is_large(picture: Picture, classified: ClassifiedHand) -> bool:
    return bool(classified.hand.palm_size > _FILLS_PICTURE * max(picture.shape))


def _is_rival(located: ClassifiedHand, found: ClassifiedHand | None) -> bool:
    """The locator's square often cuts a thumb off, so its fist cannot overrule one."""
    has_thumb = found and found.chances[[Sign.THUMBS_DOWN, Sign.THUMBS_UP]].sum() > _MAY_BE
    return located.sign is not Sign.OTHER and not (has_thumb and located.sign is Sign.ROCK)


def _same_hand(hands: list[Hand], wanted: Hand) -> Hand | None:
    return next((hand for hand in hands if hand.is_same_as(wanted)), None)
