"""Follows one player's throwing hand from frame to frame, mostly by its pixels."""

from dataclasses import replace

import numpy as np

from models.hand_weights import HandWeights
from vision.capture.frames import Frame
from vision.detection.classified import ClassifiedHand
from vision.detection.classifier import Adaptation
from vision.detection.hands import Hand
from vision.detection.problems import hindrance
from vision.detection.signs import Sign
from vision.tracking.finder import HandFinder
from vision.tracking.readings import Attention, ZoneReading
from vision.tracking.template import UNCHANGED, TemplateTracker
from vision.tracking.zones import Zone

_AT_REST_PALMS_PER_S = 1.0
_READ_EVERY_S = 0.12
_BEHIND_S = 0.15  # between frames

# Looks fall on ticks of the frames' clock, so that two zones take theirs together, on two cores.
_LOOKS_PER_S_UNCHANGED = {Attention.GLANCE: 2.5, Attention.COUNTDOWN: 3.75, Attention.VERDICT: 15}
_LOOKS_PER_S_BLURRED = 7.5
_LOOKS_PER_S_LOST = {Attention.GLANCE: 7.5, Attention.COUNTDOWN: 15}
_TICK_SLACK = 0.1  # a frame whose time is a tick, but for rounding, is on it


class HandTracker:
    """The follower of one zone's throwing hand. It decides when a look is worth its cost."""

    def __init__(self, weights: HandWeights, lender: "HandTracker | None" = None) -> None:
        self._finder: HandFinder = HandFinder(weights, lender._finder if lender else None)
        self.assign(Zone())

    def assign(self, zone: Zone) -> None:
        """Start afresh on `zone`."""
        self._zone, self._frame_width = zone, 1
        self._known: tuple[ClassifiedHand, TemplateTracker] | None = None
        self._last, self._read_s = ZoneReading(-np.inf, None), -np.inf
        self._finder.restart(self._owns)

    def adapt(self, adaptation: Adaptation | None) -> None:
        """Read hands as this person throws."""
        self._finder.classifier.adaptation = adaptation

    def read(self, frame: Frame, attention: Attention) -> ZoneReading:
        """This zone's hand in `frame`."""
        self._frame_width, motion = frame.picture.shape[1], self._finder.motion
        columns = self._zone.columns(self._frame_width)
        zone = Frame(frame.time_s, frame.picture[:, columns])
        motion.update(zone.time_s, zone.picture)
        is_behind = attention is Attention.VERDICT and zone.time_s - self._last.time_s > _BEHIND_S
        if is_behind:
            self._finder.behind_s = zone.time_s
        found, match = self._recognised(zone)
        if self._is_look_due(zone.time_s, attention, match, is_behind=is_behind):
            is_disputed = bool(found and match >= UNCHANGED and found.is_disputed)
            found = self._finder.find(
                zone, attention, is_expected=bool(self._known), is_disputed=is_disputed
            )
            match = 1.0
            self._known = (found, TemplateTracker(zone.picture, found.hand)) if found else None
        is_held = found and match >= UNCHANGED and self._is_worth_reading(zone, found, attention)
        if found and self._known and is_held:
            found, self._read_s = self._finder.read_closely(zone, found.hand), zone.time_s
            self._known = found, self._known[1]
        self._last = ZoneReading(zone.time_s, found)
        return ZoneReading(
            zone.time_s,
            found and replace(found, hand=found.hand.shifted(columns.start)),
            hindrance(zone.picture, found.hand if found else None),
            motion.motion,
            motion.flow(columns.start) if attention else None,
        )

    def close(self) -> None:
        """Release MediaPipe."""
        self._finder.close()

    def _owns(self, hand: Hand) -> bool:
        width = self._frame_width
        return self._zone.owns(float(hand.wrist[0] + self._zone.columns(width).start) / width)

    def _recognised(self, zone: Frame) -> tuple[ClassifiedHand | None, float]:
        """The hand as its pixels place it, and how well they match."""
        if self._known is None:
            return None, 0.0
        classified, template = self._known
        hand, match = template.follow(zone.picture)
        if not (match and self._owns(hand)):
            return None, 0.0
        self._finder.follow(*hand.centre - classified.hand.centre)
        self._known = replace(classified, hand=hand), template
        return self._known[0], match

    def _is_look_due(
        self, time_s: float, attention: Attention, match: float, *, is_behind: bool
    ) -> bool:
        if match >= UNCHANGED:
            has_just_looked = self._finder.looked_s == self._last.time_s
            if is_behind and has_just_looked and self._known and self._known[0].is_plain_throw:
                return False  # a slow machine needs the next frame more than another look
            rate = _LOOKS_PER_S_UNCHANGED[attention]
        elif attention is Attention.VERDICT or (self._known and not match):
            return True
        else:
            rate = _LOOKS_PER_S_BLURRED if self._known else _LOOKS_PER_S_LOST[attention]
        tick, last_tick = np.floor(np.array((time_s, self._finder.looked_s)) * rate + _TICK_SLACK)
        return bool(tick != last_tick)

    def _is_worth_reading(self, zone: Frame, found: ClassifiedHand, attention: Attention) -> bool:
        """A hand that has come to rest is read closely once, and then known by its pixels."""
        if attention is Attention.COUNTDOWN and found.sure_sign is Sign.ROCK:
            return False  # it is at the turn of a pump, and will be read on the beat
        before, step_s = self._last.classified, zone.time_s - self._last.time_s
        is_due = found.appearance is None and zone.time_s - self._read_s > _READ_EVERY_S
        return bool(
            is_due and before and found.hand.palms_from(before.hand) < _AT_REST_PALMS_PER_S * step_s
        )
