"""Hands and readings made from the drawn skeleton, with no model involved."""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from assets.hand.skeleton import POSES, Stance, bend, to_picture
from vision.detection.classified import APPEARANCE_SIZE, ClassifiedHand
from vision.detection.hands import Hand
from vision.detection.signs import Sign
from vision.tracking.flow import Flow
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


def appearance(label, seed=0):
    """Alike for one sign, and unlike any other's."""
    usual = np.random.default_rng(Sign[label.upper()]).normal(0, 0.4, APPEARANCE_SIZE)
    return (usual + np.random.default_rng(100 + seed).normal(0, 0.1, len(usual))).astype(np.float32)


def classified(label, x=300.0, y=300.0, confidence=0.99, palm=PALM_PX, stance=None):
    return ClassifiedHand(hand(label, x, y, palm, stance), chances(label, confidence))


def doubtful(label, seed=0, share=0.3, taken_for="other"):
    """A close reading of somebody's `label`, which the classifier takes for something else."""
    mixed = share * chances(label) + (1 - share) * chances(taken_for)
    return ClassifiedHand(hand(label), mixed, appearance=appearance(label, seed))


def reading(time_s, label, **where):
    return ZoneReading(time_s, classified(label, **where) if label else None)


def pumping(time_s, lands_s, period_s=0.45, palms=1.2, label="rock", step_s=1 / 30, **where):
    """A hand on its way to land, with the flow of the `step_s` before. With no label it is lost."""
    now, before = (
        palms * PALM_PX * math.sin(math.pi * (lands_s - at) / period_s) ** 2
        for at in (time_s, time_s - step_s)
    )
    x, y = where.pop("x", 300.0), where.pop("y", 300.0) - now
    flow = Flow(np.array([[x, y]], np.float32), np.array([before - now], np.float32), PALM_PX)
    return replace(reading(time_s, label, x=x, y=y, **where), motion=0.05, flow=flow)
