"""Follows one player's throwing hand from frame to frame, at one look a frame or fewer."""

from dataclasses import dataclass, replace
from itertools import count
from math import floor

import cv2
import numpy as np

from models.hand_weights import HandWeights
from vision.capture.frames import Frame, Picture
from vision.detection.choice import merged, throwing_hand
from vision.detection.classified import ClassifiedHand
from vision.detection.classifier import Classifier
from vision.detection.hands import Hand
from vision.detection.landmarker import Landmarker
from vision.detection.problems import hindrance
from vision.detection.views import View, close_views, search_views
from vision.tracking.motion import MotionMap
from vision.tracking.readings import Attention, ZoneReading
from vision.tracking.template import TemplateTracker
from vision.tracking.zones import Zone

_THRESHOLD = 0.35
_BEYOND_DOUBT = 0.95
_LOOK_EVERY_S = 1 / 32  # extra looks are rationed by the frames' clock, so a replay repeats them
_SURVEY_EVERY_S = 0.25
_REMEMBER_FOR_S = 1.5


# Between looks, a hand that still looks the same is followed by its pixels alone. Looks fall on
# ticks of the frames' clock, so that two zones take theirs together, on two cores.
_LOOKS_PER_S = {Attention.GLANCE: 7.5, Attention.COUNTDOWN: 15.0}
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
        self.assign(Zone(), Classifier())

    def assign(self, zone: Zone, classifier: Classifier) -> None:
        """Start afresh on `zone`."""
        self._zone, self._classifier = zone, classifier
        self._frame_width = 1
        self._motion = MotionMap()
        self._view: View | None = None
        self._followed: _Remembered | None = None
        self._bystanders: list[_Remembered] = []
        self._known: tuple[ClassifiedHand, TemplateTracker] | None = None
        self._looked_s = self._surveyed_s = -np.inf
        self._tries, self._searches, self._opinions = count(), count(), count()

    def read(self, frame: Frame, attention: Attention) -> ZoneReading:
        """This zone's hand in `frame`."""
        width = frame.picture.shape[1]
        columns = self._zone.columns(width)
        zone = Frame(frame.time_s, frame.picture[:, columns])
        self._motion.update(zone.time_s, zone.picture)
        self._frame_width = width
        if (found := self._recognised(zone, attention)) is None:
            found = self._find(zone, attention)
            self._known = (found, TemplateTracker(zone.picture, found.hand)) if found else None
            self._looked_s = zone.time_s
        hindered_by = hindrance(zone.picture, found.hand if found else None)
        in_frame = found and replace(found, hand=found.hand.shifted(columns.start))
        return ZoneReading(zone.time_s, in_frame, hindered_by, self._motion.motion)

    def close(self) -> None:
        """Release MediaPipe."""
        self._tracker.close()
        self._searcher.close()

    def _recognised(self, zone: Frame, attention: Attention) -> ClassifiedHand | None:
        if not self._known or self._is_look_due(zone.time_s, attention):
            return None
        classified, template = self._known
        hand = template.find_in(zone.picture)
        return replace(classified, hand=hand) if hand and self._owns(hand) else None

    def _is_look_due(self, time_s: float, attention: Attention) -> bool:
        if attention is Attention.VERDICT:
            return True
        rate = _LOOKS_PER_S[attention]
        return floor(time_s * rate + _TICK_SLACK) != floor(self._looked_s * rate + _TICK_SLACK)

    def _find(self, zone: Frame, attention: Attention) -> ClassifiedHand | None:
        self._forget_before(zone.time_s - _REMEMBER_FOR_S)
        hands = self._track(zone.picture)
        if self._known and not hands:  # it was here a moment ago, so try again without waiting
            hands = self._track(zone.picture)
        found = self._own(zone, hands)
        if busy := self._to_survey(zone.time_s, found, attention):
            self._surveyed_s = zone.time_s
            rest = _painted_out(zone.picture, [each.hand for each in found])
            found = merged(found + self._own(zone, self._searcher.look(rest, busy)))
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
            return self._search(zone)
        if found[0].confidence > _BEYOND_DOUBT and found[0].sign.throw:
            return []
        if found[0].sure_sign is not None and not found[0].sign.throw and next(self._tries) % 2:
            return self._search(zone)  # plainly no throw, so perhaps the wrong hand
        views = close_views(found[0].hand)
        view = views[next(self._opinions) % len(views)]
        return self._own(zone, self._searcher.look(zone.picture, view))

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

    def _own(self, zone: Frame, hands: list[Hand]) -> list[ClassifiedHand]:
        """The hands that belong to this zone, read. The neighbour's are set aside."""
        for hand in hands:
            if not self._owns(hand):
                self._set_aside(hand, zone.time_s - _REMEMBER_FOR_S + _SURVEY_EVERY_S)
        return [self._classifier.read(zone.picture, hand) for hand in hands if self._owns(hand)]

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
