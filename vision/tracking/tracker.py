"""Follows one player's throwing hand from frame to frame, at one look a frame or fewer."""

from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from models.hand_weights import HandWeights
from vision.capture.frames import Frame, Picture
from vision.detection.choice import merged, throwing_hand
from vision.detection.classified import ClassifiedHand
from vision.detection.classifier import Adaptation, Classifier
from vision.detection.hands import Hand
from vision.detection.landmarker import Landmarker
from vision.detection.locator import closer, windows
from vision.detection.patch import square_around
from vision.detection.problems import hindrance
from vision.detection.views import View, close_views, search_views
from vision.tracking.motion import MotionMap
from vision.tracking.readings import Attention, ZoneReading
from vision.tracking.template import UNCHANGED, TemplateTracker
from vision.tracking.zones import Zone

_THRESHOLD = 0.35
_BEYOND_DOUBT = 0.95
_LOOK_EVERY_S = 1 / 32  # extra looks are rationed by the frames' clock, so a replay repeats them
_SURVEY_EVERY_S = 0.25
_REMEMBER_FOR_S = 1.5
_AT_REST_PALMS_PER_S = 1.0
_READ_EVERY_S = 0.12

# Between looks, a hand is followed by its pixels alone. Looks fall on ticks of the frames' clock,
# so that two zones take theirs together, on two cores.
_LOOKS_PER_S_UNCHANGED = {Attention.GLANCE: 2.5, Attention.COUNTDOWN: 7.5, Attention.VERDICT: 15}
_LOOKS_PER_S_BLURRED = 7.5
_LOOKS_PER_S_LOST = {Attention.GLANCE: 7.5, Attention.COUNTDOWN: 15}
_TICK_SLACK = 0.1  # a frame whose time is a tick, but for rounding, is on it


@dataclass(frozen=True)
class _Remembered:
    hand: Hand
    time_s: float


class HandTracker:
    """The follower of one zone's throwing hand.

    A tracking landmarker does most frames, and a searching one helps when a verdict needs it. The
    first holds one hand and stops looking, so hands that are not the thrower's are painted out of
    what it sees. Inside this class, hands are in the zone's own coordinates.
    """

    def __init__(self, weights: HandWeights) -> None:
        self._tracker = Landmarker(weights, most_hands=1, tracking=True, threshold=_THRESHOLD)
        self._searcher = Landmarker(weights, most_hands=2, tracking=False)
        self._classifier = Classifier(weights)
        self.assign(Zone())

    def assign(self, zone: Zone) -> None:
        """Start afresh on `zone`."""
        self._zone, self._classifier.adaptation = zone, None
        self._frame_width = 1
        self._motion = MotionMap()
        self._view: View | None = None
        self._followed: _Remembered | None = None
        self._bystanders: list[_Remembered] = []
        self._known: tuple[ClassifiedHand, TemplateTracker] | None = None
        self._last = ZoneReading(-np.inf, None)
        self._looked_s = self._surveyed_s = self._read_s = -np.inf
        self._tries, self._searches, self._locatings = count(), count(), count()
        self._opinions, self._reads = count(), count()

    def adapt(self, adaptation: Adaptation | None) -> None:
        """Read hands as this person throws."""
        self._classifier.adaptation = adaptation

    def read(self, frame: Frame, attention: Attention) -> ZoneReading:
        """This zone's hand in `frame`."""
        self._frame_width = frame.picture.shape[1]
        columns = self._zone.columns(self._frame_width)
        zone = Frame(frame.time_s, frame.picture[:, columns])
        self._motion.update(zone.time_s, zone.picture)
        found, match = self._recognised(zone)
        if self._is_look_due(zone.time_s, attention, match):
            found = self._find(zone, attention)
            self._known = (found, TemplateTracker(zone.picture, found.hand)) if found else None
            self._looked_s, match = zone.time_s, 1.0
        if found and self._known and match >= UNCHANGED and self._is_worth_reading(zone, found):
            found = self._read_closely(zone, found.hand)
            self._known = found, self._known[1]
        self._last = ZoneReading(zone.time_s, found)
        return ZoneReading(
            zone.time_s,
            found and replace(found, hand=found.hand.shifted(columns.start)),
            hindrance(zone.picture, found.hand if found else None),
            self._motion.motion,
            self._motion.flow(columns.start) if attention else None,
        )

    def close(self) -> None:
        """Release MediaPipe."""
        self._tracker.close()
        self._searcher.close()

    def _recognised(self, zone: Frame) -> tuple[ClassifiedHand | None, float]:
        """The hand as its pixels place it, and how well they match."""
        if self._known is None:
            return None, 0.0
        classified, template = self._known
        hand, match = template.follow(zone.picture)
        if not (match and self._owns(hand)):
            return None, 0.0
        if self._view:  # MediaPipe looks where the hand was in its view, so take the view along
            self._view = self._view.shifted(*hand.centre - classified.hand.centre)
        self._known = replace(classified, hand=hand), template
        return self._known[0], match

    def _is_look_due(self, time_s: float, attention: Attention, match: float) -> bool:
        is_certain = self._known and match >= UNCHANGED and _is_plain_throw(self._known[0])
        if (attention is Attention.VERDICT and not is_certain) or (self._known and not match):
            return True
        rate = _LOOKS_PER_S_UNCHANGED[attention] if match >= UNCHANGED else _LOOKS_PER_S_BLURRED
        rate = rate if self._known else _LOOKS_PER_S_LOST[attention]
        tick, last_tick = (np.floor(each * rate + _TICK_SLACK) for each in (time_s, self._looked_s))
        return bool(tick != last_tick)

    def _is_worth_reading(self, zone: Frame, found: ClassifiedHand) -> bool:
        """A hand that has come to rest is read closely once, and then known by its pixels."""
        before, step_s = self._last.classified, zone.time_s - self._last.time_s
        is_due = found.appearance is None and zone.time_s - self._read_s > _READ_EVERY_S
        return bool(
            is_due and before and found.hand.palms_from(before.hand) < _AT_REST_PALMS_PER_S * step_s
        )

    def _read_closely(self, zone: Frame, hand: Hand) -> ClassifiedHand:
        self._read_s = zone.time_s
        # Frames of a held hand are much alike, so only a mirror image is a fresh opinion.
        return self._classifier.read(zone.picture, hand, mirrored=next(self._reads) % 2 == 1)

    def _find(self, zone: Frame, attention: Attention) -> ClassifiedHand | None:
        self._forget_before(zone.time_s - _REMEMBER_FOR_S)
        hands = self._track(zone.picture)
        if self._known and not hands:  # it was here a moment ago, so try again without waiting
            hands = self._track(zone.picture)
        found = self._own(zone, hands, attention)
        if busy := self._to_survey(zone.time_s, found, attention):
            self._surveyed_s = zone.time_s
            rest = _painted_out(zone.picture, [each.hand for each in found])
            found = merged(found + self._own(zone, self._searcher.look(rest, busy), attention))
        elif attention is Attention.VERDICT:
            ration = min(2, max(1, int(min(zone.time_s - self._looked_s, 1) / _LOOK_EVERY_S)))
            for _ in range(ration):
                found = merged(found + self._second_look(zone, found))
        return self._choose(zone, found)

    def _forget_before(self, time_s: float) -> None:
        self._bystanders = [each for each in self._bystanders if each.time_s > time_s]
        if self._followed and self._followed.time_s < time_s:
            self._followed = None

    def _track(self, picture: Picture) -> list[Hand]:
        if self._view is None:  # each try at a lost hand takes another view, for free
            views = self._views_to_try(picture)[:4]
            attempt = next(self._tries)
            self._view = views[attempt // 2 % len(views)] if attempt % 2 else View.whole(picture)
        view = self._view
        bystanders = [each.hand for each in self._bystanders]
        hands = self._tracker.look(_painted_out(picture, bystanders), view)
        if hands and (view == View.whole(picture) or view.holds(hands[0])):
            return hands
        self._view = None
        return hands if view.side >= max(picture.shape) else []

    def _views_to_try(self, picture: Picture) -> list[View]:
        whole, *others = search_views(picture)
        near_last = [View.around(self._followed.hand, 3.2)] if self._followed else []
        return [*near_last, *others[:2], whole, *others[2:]]

    def _to_survey(
        self, time_s: float, found: list[ClassifiedHand], attention: Attention
    ) -> View | None:
        """Where another hand may be throwing while the tracker holds a resting one."""
        if attention is Attention.GLANCE or not found or not self._motion.is_idle(found[0].hand):
            return None
        is_due = attention is Attention.VERDICT or time_s - self._surveyed_s > _SURVEY_EVERY_S
        return self._motion.busy_beside(found[0].hand) if is_due else None

    def _second_look(self, zone: Frame, found: list[ClassifiedHand]) -> list[ClassifiedHand]:
        if not found:
            return self._locate(zone) or self._search(zone)
        if _is_plain_throw(found[0]):
            return []
        if found[0].sure_sign is not None and not found[0].sign.throw and next(self._tries) % 2:
            return self._search(zone)  # plainly no throw, so perhaps the wrong hand
        views = close_views(found[0].hand)
        view = views[next(self._opinions) % len(views)]
        return self._own(zone, self._searcher.look(zone.picture, view))

    def _locate(self, zone: Frame) -> list[ClassifiedHand]:
        """With our own locator, which is the cheaper, and sees some hands that MediaPipe cannot."""
        tries = windows(zone.picture)
        if self._followed:
            tries.insert(0, closer(square_around(self._followed.hand.points[:, :2])))
        attempt = next(self._locatings)
        if not (square := self._classifier.search(zone.picture, [tries[attempt % len(tries)]])):
            return []
        square = replace(square, mirrored=next(self._reads) % 2 == 1)
        found = self._classifier.read_square(zone.picture, square)
        if not self._owns(found.hand):
            return []
        self._locatings = count()
        return [found]

    def _search(self, zone: Frame) -> list[ClassifiedHand]:
        views = self._views_to_try(zone.picture)
        attempt = next(self._searches)
        view = views[attempt % len(views)]
        found = self._own(zone, self._searcher.look(zone.picture, view))
        if found:  # try the same view first next time, and lend it to a tracker that is lost
            self._searches = count(attempt)
            self._view = self._view or view
        return found

    def _owns(self, hand: Hand) -> bool:
        width = self._frame_width
        return self._zone.owns(float(hand.wrist[0] + self._zone.columns(width).start) / width)

    def _own(
        self, zone: Frame, hands: list[Hand], attention: Attention = Attention.VERDICT
    ) -> list[ClassifiedHand]:
        """The hands that belong to this zone, read. The neighbour's are set aside."""
        for hand in hands:
            if not self._owns(hand):
                self._set_aside(hand, zone.time_s - _REMEMBER_FOR_S + _SURVEY_EVERY_S)
        if attention is Attention.VERDICT:
            return [self._read_closely(zone, hand) for hand in hands if self._owns(hand)]
        return [self._classifier.glance(hand) for hand in hands if self._owns(hand)]

    def _choose(self, zone: Frame, found: list[ClassifiedHand]) -> ClassifiedHand | None:
        # An idle hand is no throw if another has been at work here, even one now lost.
        candidates = [each for each in found if not self._is_outshone(each.hand)]
        chosen = throwing_hand(candidates, zone.picture, self._motion.is_idle)
        for other in found:
            if other is not chosen:
                self._set_aside(other.hand, zone.time_s)
        if chosen:
            self._followed = _Remembered(chosen.hand, zone.time_s)
            self._drop_bystander(chosen.hand)
        return chosen

    def _is_outshone(self, hand: Hand) -> bool:
        if self._followed is None or self._followed.hand.is_same_as(hand):
            return False
        return self._motion.is_idle(hand)

    def _set_aside(self, hand: Hand, time_s: float) -> None:
        self._drop_bystander(hand)
        self._bystanders.append(_Remembered(hand, time_s))

    def _drop_bystander(self, hand: Hand) -> None:
        self._bystanders = [each for each in self._bystanders if not each.hand.is_same_as(hand)]


def _is_plain_throw(classified: ClassifiedHand) -> bool:
    is_sure = classified.appearance is not None and classified.confidence > _BEYOND_DOUBT
    return is_sure and classified.sign.throw is not None


def _painted_out(picture: Picture, hands: list[Hand]) -> Picture:
    if not hands:
        return picture
    painted = picture.copy()
    paint = cv2.mean(picture[::16, ::16])
    for hand in hands:
        outline = cv2.convexHull(hand.points[:, :2].astype(np.int32))
        cv2.fillConvexPoly(painted, outline, paint)
        cv2.polylines(painted, [outline], True, paint, max(1, int(hand.palm_size / 4)))
    return painted
