"""Which of the hands in a zone is the thrower's."""

import math
from collections.abc import Sequence

from vision.capture.frames import Picture
from vision.detection.classified import ClassifiedHand
from vision.detection.hands import MIDDLE_KNUCKLE, Hand
from vision.detection.problems import joints_outside
from vision.detection.signs import Sign
from vision.tracking.track import Track

_IDLE_AFTER_S = 1.1
_LIKELY = 0.65
_BLURRED_S = 0.15  # before a quick fist is lost, it may read as anything
# How far one hand may be beside another, and below it, in palms.
_ON_A_PALM, _OVER_A_LEVEL_PALM, _UNDER_AN_ARM = (1.3, 1.8), (1.3, 3.0), (2.0, 1.8)
_LEAST_BELOW = 0.2


def thrower(tracks: Sequence[Track], picture: Picture, *, in_round: bool) -> Track | None:
    """The hand that is near, raised and showing a sign.

    In a round, what each has just done counts for more. A fist that has just been lost may then
    be the one, until another hand arrives, so that a hand at rest is not scored in its place.
    """
    seen = [each for each in tracks if not each.is_lost]
    clear = [each for each in seen if each.seen.sure_sign not in {None, Sign.OTHER}]
    last_arrival_s = max((each.motion.arrived_s for each in clear), default=-math.inf)
    lost = [each for each in tracks if each.is_lost and each.read_s > last_arrival_s]
    fists = [each for each in lost if in_round and _is_fist(each)]

    def merit(track: Track) -> float:
        hand, reading = track.hand, track.seen
        is_unlikely = bool(reading.square) and reading.confidence < _LIKELY  # a face, or a fan
        looks = (
            2.0 * math.log(hand.palm_size)
            - 2.0 * float(hand.palm_centre[1]) / picture.shape[0]
            - 0.8 * float(track.seen.chances[Sign.OTHER])
            - 0.1 * joints_outside(picture, hand)
            - 0.6 * hand.is_hanging
            - 3.0 * (is_unlikely and not track.is_lost)
            - 3.0 * any(supports(track.seen, other.hand) for other in seen)
            - 1.5 * any(_is_under(hand, other.hand, _UNDER_AN_ARM) for other in clear)
        )
        deeds = _is_fist(track) + (track in clear) - track.is_lost - 2.5 * is_idle(track)
        not_found_again = 0.5 * track.looks.again * (not track.is_confirmed)
        return float(looks + in_round * (deeds - not_found_again))

    rivals = seen + fists
    return max(rivals, key=merit) if len(rivals) > 1 else next(iter(rivals), None)


def is_idle(track: Track) -> bool:
    """Whether it had lain where it is for longer than a throw is held before its verdict."""
    return track.seen_s - track.motion.arrived_s > _IDLE_AFTER_S


def may_support(seen: ClassifiedHand) -> bool:
    """Whether the hand is open, and level enough to be thrown onto."""
    right, down = seen.hand.points[MIDDLE_KNUCKLE, :2] - seen.hand.wrist
    return bool(seen.sign is Sign.PAPER and abs(down) < 1.5 * abs(right))


def may_be_waiting(track: Track) -> bool:
    """Whether it is as likely a palm that waits for a fist which was not found, as a paper."""
    seen = track.seen
    is_thrown = track.motion.was_fist and not seen.square  # the locator also takes forearms
    if is_thrown or not may_support(seen):
        return False
    return not (seen.is_beyond_doubt if track.is_upturned else seen.is_sure_alone)


def supports(lower: ClassifiedHand, upper: Hand) -> bool:
    """Whether `lower` is a flat palm that `upper` has landed on, or is about to."""
    reach = _OVER_A_LEVEL_PALM if may_support(lower) else _ON_A_PALM
    return lower.sign is Sign.PAPER and _is_under(lower.hand, upper, reach)


def _is_under(lower: Hand, upper: Hand, reach: tuple[float, float]) -> bool:
    right, down = (lower.centre - upper.centre) / max(upper.palm_size, lower.palm_size)
    is_alike = upper.palm_size > 0.6 * lower.palm_size
    return bool(is_alike and abs(right) < reach[0] and _LEAST_BELOW < down < reach[1])


def _is_fist(track: Track) -> bool:
    """Whether it is, or came as, a fist on the move."""
    lately = (e for e in track.motion.path if track.seen_s - e.time_s < _BLURRED_S)
    return track.motion.was_pumped or (track.is_lost and any(e.sign is Sign.ROCK for e in lately))
