"""Looks for the throwing hand in one zone, with as few looks as will find it."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from models.hand_weights import HandWeights
from vision.capture.frames import Frame, Picture
from vision.detection.choice import merged, throwing_hand, with_located
from vision.detection.classified import ClassifiedHand
from vision.detection.classifier import Classifier
from vision.detection.hands import Hand
from vision.detection.landmarker import Landmarker
from vision.detection.locator import closer, windows
from vision.detection.palm import may_support, thrown_onto
from vision.detection.patch import square_around
from vision.detection.signs import Sign
from vision.detection.views import Tone, View, close_views, painted_out, search_views
from vision.tracking.motion import MotionMap
from vision.tracking.readings import Attention

_THRESHOLD = 0.35
_LOOK_EVERY_S = 1 / 32  # extra looks are rationed by the frames' clock, so a replay repeats them
_SURVEY_EVERY_S = 0.25
_LOOKS_BETWEEN_RIVALS = 2  # or a slow machine would spend every frame on that search
_REMEMBER_FOR_S = 1.5
_SLOW_FOR_S, _STROKE_PALMS = 30.0, 2.0
_SMALL, _LARGER = 0.15, 1.5  # a palm against its zone, and a rival's against that palm


@dataclass(frozen=True)
class _Remembered:
    hand: Hand
    time_s: float


class HandFinder:
    """The finder of one zone's throwing hand. Hands are in the zone's own coordinates.

    A tracking landmarker does most looks, and a searching one helps when a verdict needs it. The
    first holds one hand and stops looking, so hands that are not the thrower's are painted out of
    what it sees. The networks that remember nothing may be borrowed from a `lender`, if the two
    never work at once.
    """

    def __init__(self, weights: HandWeights, lender: "HandFinder | None" = None) -> None:
        self._tracker = Landmarker(weights, most_hands=1, tracking=True, threshold=_THRESHOLD)
        self._is_borrowing = lender is not None
        self._searcher: Landmarker = (
            lender._searcher if lender else Landmarker(weights, most_hands=2, tracking=False)
        )
        self.classifier: Classifier = copy(lender.classifier) if lender else Classifier(weights)
        self.restart(lambda _: True)

    def restart(self, owns: Callable[[Hand], bool]) -> None:
        """Start afresh, on a zone that `owns` some hands."""
        self.owns, self.motion, self.classifier.adaptation = owns, MotionMap(), None
        self.looked_s = self.behind_s = self._surveyed_s = self._unrivalled_s = -np.inf
        self._view: View | None = None
        self._followed: _Remembered | None = None
        self._pumping: _Remembered | None = None
        self._unsearched = 0
        self._bystanders: list[_Remembered] = []
        self._tries, self._searches, self._locatings = count(), count(), count()
        self._opinions, self._reads = count(), count()
        self._tones = [Tone.PLAIN, Tone.NEGATIVE]

    def follow(self, right: float, down: float) -> None:
        """The hand has moved. MediaPipe looks where it was in the view, so take the view along."""
        self._view = self._view and self._view.shifted(right, down)

    def read_closely(self, zone: Frame, hand: Hand) -> ClassifiedHand:
        """Frames of a held hand are much alike, so every other reading is of its mirror image."""
        return self.classifier.read(zone.picture, hand, mirrored=next(self._reads) % 2 == 1)

    def close(self) -> None:
        """Release MediaPipe."""
        self._tracker.close()
        if not self._is_borrowing:
            self._searcher.close()

    def find(
        self, zone: Frame, attention: Attention, *, is_expected: bool, is_disputed: bool
    ) -> ClassifiedHand | None:
        """The throwing hand. If it `is_expected`, it was here a moment ago.

        If it `is_disputed`, looks at it have disagreed. A tracker can stay fixed on part of a hand,
        and be sure of it, so its word alone is then not enough.
        """
        self._forget_before(zone.time_s - _REMEMBER_FOR_S)
        hands = self._track(zone.picture)
        if is_expected and not hands:  # MediaPipe searches only on the call after it loses a hand
            hands = self._track(zone.picture)
        found = self._own(zone, hands, attention)
        if busy := self._to_survey(zone.time_s, found, attention):
            self._surveyed_s = zone.time_s
            rest = painted_out(zone.picture, [each.hand for each in found])
            found = merged(found + self._own(zone, self._searcher.look(rest, busy), attention))
        elif attention is Attention.VERDICT:
            ration = min(2, max(1, int(min(zone.time_s - self.looked_s, 1) / _LOOK_EVERY_S)))
            for _ in range(ration):
                if is_disputed or not (found and found[0].is_plain_throw):
                    found = merged(found + self._second_look(zone, found))
            found = [
                each if each.looks > 1 or each.is_plain_throw else each.unconfirmed()
                for each in found
            ]
        if attention is Attention.VERDICT and len(found) == 1:
            found = self._with_rival(zone, found[0])
        self.looked_s = zone.time_s
        chosen = self._choose(zone, found)
        is_fist = attention is Attention.COUNTDOWN and chosen and chosen.sure_sign is Sign.ROCK
        if chosen and is_fist and not self.motion.is_idle(chosen.hand):
            self._pumping = _Remembered(chosen.hand, zone.time_s)
        return chosen

    def _with_rival(self, zone: Frame, found: ClassifiedHand) -> list[ClassifiedHand]:
        """MediaPipe holds one hand, which may be a palm that is thrown onto, or a small phantom."""
        since_s, self._unsearched = zone.time_s - self._unrivalled_s, self._unsearched + 1
        is_soon = since_s < _REMEMBER_FOR_S and self._unsearched <= _LOOKS_BETWEEN_RIVALS
        if is_soon or since_s < _SURVEY_EVERY_S:
            return [found]
        if may_support(found):
            above = thrown_onto(zone.picture, found, self._searcher, self.classifier)
            if above and self.owns(above.hand):
                return [found, above]
        if self._may_be_phantom(zone, found.hand) and (
            square := self.classifier.search(zone.picture, windows(zone.picture)[:1])
        ):
            rival = self._read_square(zone, square)
            is_sure = rival and rival.unconfirmed().sure_sign is not None
            if rival and is_sure and rival.hand.palm_size > _LARGER * found.hand.palm_size:
                self._view = View.around(rival.hand)
                return with_located([found], square, rival)
        self._unrivalled_s, self._unsearched = zone.time_s, 0
        return [found]

    def _may_be_phantom(self, zone: Frame, hand: Hand) -> bool:
        """Whether it is small. A slow machine cannot afford to doubt a fist that it saw pump."""
        is_slow = zone.time_s - self.behind_s < _SLOW_FOR_S
        fist = self._pumping.hand if self._pumping and is_slow else None
        is_alike = fist and fist.palm_size < _LARGER * hand.palm_size
        has_pumped = fist and is_alike and fist.palms_from(hand) < _STROKE_PALMS
        return not has_pumped and hand.palm_size < _SMALL * max(zone.picture.shape)

    def _forget_before(self, time_s: float) -> None:
        self._bystanders = [each for each in self._bystanders if each.time_s > time_s]
        if self._followed and self._followed.time_s < time_s:
            self._followed = None
        if self._pumping and self._pumping.time_s < time_s:
            self._pumping = None

    def _track(self, picture: Picture) -> list[Hand]:
        if self._view is None:  # each try at a lost hand takes another view, for free
            views = self._views_to_try(picture)[:4]
            attempt = next(self._tries)
            self._view = views[attempt // 2 % len(views)] if attempt % 2 else View.whole(picture)
        view = self._view
        bystanders = [each.hand for each in self._bystanders]
        hands = self._tracker.look(painted_out(picture, bystanders), view)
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
        if attention is Attention.GLANCE or not found or not self.motion.is_idle(found[0].hand):
            return None
        is_due = attention is Attention.VERDICT or time_s - self._surveyed_s > _SURVEY_EVERY_S
        return self.motion.busy_beside(found[0].hand) if is_due else None

    def _second_look(self, zone: Frame, found: list[ClassifiedHand]) -> list[ClassifiedHand]:
        if not found:
            return self._locate(zone) or self._search(zone)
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
        place, tone = divmod(next(self._locatings), len(self._tones))
        window = replace(tries[place % len(tries)], tone=self._tones[tone])
        square = self.classifier.search(zone.picture, [window])
        if not (found := square and self._read_square(zone, square)):
            return []
        self._locatings = count()
        self._tones.sort(key=lambda tone: tone is not window.tone)  # what worked goes first
        return [found]

    def _read_square(self, zone: Frame, square: View) -> ClassifiedHand | None:
        square = replace(square, mirrored=next(self._reads) % 2 == 1)
        found = self.classifier.read_square(zone.picture, square)
        # What the locator finds, and shows no sign, is often a face.
        return found if found.sign is not Sign.OTHER and self.owns(found.hand) else None

    def _search(self, zone: Frame) -> list[ClassifiedHand]:
        views = self._views_to_try(zone.picture)
        attempt = next(self._searches)
        view = views[attempt % len(views)]
        found = self._own(zone, self._searcher.look(zone.picture, view))
        if found:  # try the same view first next time, and lend it to a tracker that is lost
            self._searches = count(attempt)
            self._view = self._view or view
        return found

    def _own(
        self, zone: Frame, hands: list[Hand], attention: Attention = Attention.VERDICT
    ) -> list[ClassifiedHand]:
        """The hands that belong to this zone, read. The neighbour's are set aside."""
        for hand in hands:
            if not self.owns(hand):
                self._set_aside(hand, zone.time_s - _REMEMBER_FOR_S + _SURVEY_EVERY_S)
        if attention is Attention.VERDICT:
            return [self.read_closely(zone, hand) for hand in hands if self.owns(hand)]
        return [self.classifier.glance(zone.picture, hand) for hand in hands if self.owns(hand)]

    def _choose(self, zone: Frame, found: list[ClassifiedHand]) -> ClassifiedHand | None:
        # An idle hand is no throw if another has been at work here, even one now lost.
        candidates = [each for each in found if not self._is_outshone(each.hand)]
        chosen = throwing_hand(candidates, zone.picture, self.motion.is_idle)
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
        return self.motion.is_idle(hand)

    def _set_aside(self, hand: Hand, time_s: float) -> None:
        self._drop_bystander(hand)
        self._bystanders.append(_Remembered(hand, time_s))

    def _drop_bystander(self, hand: Hand) -> None:
        self._bystanders = [each for each in self._bystanders if not each.hand.is_same_as(hand)]
