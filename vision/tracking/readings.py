"""What tracking gives for each zone of a frame, and how hard it is asked to look."""

from dataclasses import dataclass
from enum import IntEnum

from vision.detection.classified import ClassifiedHand
from vision.detection.problems import Problem
from vision.tracking.flow import Flow


class Attention(IntEnum):
    """How much a zone matters just now."""

    GLANCE = 0  # only the picture on screen depends on it
    COUNTDOWN = 1  # worth making sure that the right hand is being followed
    VERDICT = 2  # worth second looks


@dataclass(frozen=True, eq=False)
class ZoneReading:
    """The throwing hand in one zone of one frame, if one was found."""

    time_s: float
    classified: ClassifiedHand | None
    hindrance: Problem | None = None  # what would explain a failure to read it
    motion: float = 0.0  # the share of the zone that changed since the frame before
    flow: Flow | None = None  # how that part moved, if the countdown is on
