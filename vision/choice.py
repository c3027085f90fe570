"""Picks the throwing hand from several in one zone."""

import math
from collections.abc import Callable, Iterable, Sequence

from vision.frames import Picture
from vision.hands import MIDDLE_KNUCKLE, Hand
from vision.readings import Sighting, joints_outside
from vision.signs import Sign


def merged(sightings: Iterable[Sighting]) -> list[Sighting]:
    """One sighting for each distinct hand, with its looks pooled."""
    distinct: list[Sighting] = []
    for sighting in sightings:
        for place, known in enumerate(distinct):
            if known.hand.is_same_as(sighting.hand):
                distinct[place] = known.pooled(sighting)
                break
        else:
            distinct.append(sighting)
    return distinct


def throwing_hand(
    sightings: Sequence[Sighting],
    picture: Picture,
    is_idle: Callable[[Hand], bool] = lambda _: False,
) -> Sighting | None:
    """The hand that is near, raised, busy and showing a sign."""

    def merit(sighting: Sighting) -> float:
        hand = sighting.hand
        beneath = any(_supports(sighting, other.hand) for other in sightings)
        return float(
            2.0 * math.log(hand.palm_size)
            - 2.0 * float(hand.palm_centre[1]) / picture.shape[0]
            - 0.8 * float(sighting.chances[Sign.OTHER])
            - 0.1 * joints_outside(picture, hand)
            - 0.6 * is_hanging(hand)
            - 2.5 * is_idle(hand)
            - 3.0 * beneath
        )

    return max(sightings, key=merit, default=None)


def is_hanging(hand: Hand) -> bool:
    """Whether the hand points at the floor, as one at rest by the side does."""
    right, down = hand.points[MIDDLE_KNUCKLE, :2] - hand.wrist
    return bool(down > 1.5 * abs(right))


def _supports(lower: Sighting, upper: Hand) -> bool:
    """Whether `lower` is a flat palm that `upper` has landed on."""
    right, down = (lower.hand.centre - upper.centre) / max(upper.palm_size, lower.hand.palm_size)
    similar = upper.palm_size > 0.6 * lower.hand.palm_size
    return bool(lower.sign is Sign.PAPER and similar and abs(right) < 1.2 and 0.2 < down < 1.8)
