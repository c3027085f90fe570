"""Picks the throwing hand from several in one zone."""

import math
from collections.abc import Callable, Iterable, Sequence

from vision.capture.frames import Picture
from vision.detection.classified import ClassifiedHand
from vision.detection.hands import Hand
from vision.detection.palm import supports
from vision.detection.patch import square_around
from vision.detection.problems import joints_outside
from vision.detection.signs import Sign
from vision.detection.views import View

_ON_THE_SQUARE = 0.3
_PHANTOM_SHARE = 0.55


def merged(candidates: Iterable[ClassifiedHand]) -> list[ClassifiedHand]:
    """Each distinct hand once, with its looks pooled."""
    distinct: list[ClassifiedHand] = []
    for classified in candidates:
        for place, known in enumerate(distinct):
            if known.hand.is_same_as(classified.hand):
                distinct[place] = known.pooled(classified)
                break
        else:
            distinct.append(classified)
    return distinct


def with_located(
    found: Sequence[ClassifiedHand], square: View, located: ClassifiedHand
) -> list[ClassifiedHand]:
    """MediaPipe's hands and the locator's, each once. A small hand on a large one is a phantom."""
    others = []
    for classified in found:
        own = square_around(classified.hand.points[:, :2])
        if math.dist(own.centre, square.centre) > _ON_THE_SQUARE * square.side:
            others.append(classified)
        elif own.side > _PHANTOM_SHARE * square.side:
            located = classified.pooled(located)
    return [*others, located]


def throwing_hand(
    candidates: Sequence[ClassifiedHand],
    picture: Picture,
    is_idle: Callable[[Hand], bool] = lambda _: False,
) -> ClassifiedHand | None:
    """The hand that is near, raised, busy and showing a sign."""

    def merit(classified: ClassifiedHand) -> float:
        hand = classified.hand
        beneath = any(supports(classified, other.hand) for other in candidates)
        return float(
            2.0 * math.log(hand.palm_size)
            - 2.0 * float(hand.palm_centre[1]) / picture.shape[0]
            - 0.8 * float(classified.chances[Sign.OTHER])
            - 0.1 * joints_outside(picture, hand)
            - 0.6 * hand.is_hanging
            - 2.5 * is_idle(hand)
            - 3.0 * beneath
        )

    return max(candidates, key=merit, default=None)
