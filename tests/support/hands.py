"""Hands and readings made from the drawn skeleton, with no model involved."""

from functools import cache

import numpy as np

from assets.hand.skeleton import POSES, Stance, bend, to_picture
from vision.detection.classified import ClassifiedHand
from vision.detection.hands import Hand
from vision.detection.signs import Sign
from vision.tracking.readings import ZoneReading

PALM_PX = 78


def posed_hand(pose, x=300.0, y=300.0, palm=PALM_PX, stance=None):
    matrix = to_picture(pose, stance or Stance())
    joints = (bend(pose) - (0, 0.6, 0)) @ matrix.T
    return Hand((joints * palm + (x, y, 0)).astype(np.float32), (joints * 0.09).astype(np.float32))


@cache
def hand(label="rock", x=300.0, y=300.0, palm=PALM_PX, stance=None):
    return posed_hand(POSES.get(label, POSES["paper"]), x, y, palm, stance)


def chances(label, confidence=0.99):
    spread = np.full(len(Sign), (1 - confidence) / (len(Sign) - 1), np.float32)
    spread[Sign[label.upper()]] = confidence
    return spread


def classified(label, x=300.0, y=300.0, confidence=0.99, palm=PALM_PX, stance=None):
    return ClassifiedHand(hand(label, x, y, palm, stance), chances(label, confidence))


def reading(time_s, label, **where):
    return ZoneReading(time_s, classified(label, **where) if label else None)
