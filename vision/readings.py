"""What was seen of one player's hand, and why it may not be readable."""

from dataclasses import dataclass
from enum import Enum

import numpy as np
from numpy.typing import NDArray

from vision.frames import Picture, brightness
from vision.hands import Hand
from vision.signs import Sign

Chances = NDArray[np.float32]
"""One chance for each `Sign`; they sum to 1."""

SURE_ENOUGH = dict.fromkeys(Sign, 0.75) | {Sign.THUMBS_UP: 0.5}
"""The pooled chance from which each sign counts. docs/model-card.md says how they were chosen."""

_SURE_WHEN_TINY = 0.9  # a few pixels of hand can look like anything
_LEAST_CHANCE = 0.002
DARK_LEVEL = 60
SMALLEST_PALM_PX = 26


class Problem(Enum):
    """Why no throw was read, and what the player can do about it."""

    NO_HAND = ("no hand in view", "Hold your hand up in your part of the picture.")
    TOO_DARK = ("too dark", "Turn on a light, or face a window.")
    TOO_FAR = ("too far away", "Bring your hand closer to the camera.")
    OUT_OF_FRAME = ("out of frame", "Keep your whole hand in the picture.")
    MOVING = ("still moving", "Hold your throw still for a moment.")
    LATE = ("too late", "Land your throw on “shoot”.")
    UNCLEAR = ("not one of the four throws", "Show the camera your fingers clearly.")
    THUMBS_UP = ("thumbs-up is not a throw", "For rock, tuck your thumb in.")
    NO_PICTURE = ("no picture at the beat", "Check the camera.")

    def __init__(self, reason: str, advice: str) -> None:
        self.reason = reason
        self.advice = advice


@dataclass(frozen=True, eq=False)
class Sighting:
    """A hand and what it seems to show, pooled over `looks` looks."""

    hand: Hand
    chances: Chances
    looks: int = 1

    @property
    def sign(self) -> Sign:
        """The likeliest sign."""
        return Sign(int(self.chances.argmax()))

    @property
    def confidence(self) -> float:
        """The chance of the likeliest sign."""
        return float(self.chances.max())

    @property
    def sure_sign(self) -> Sign | None:
        """The likeliest sign, if it is likely enough."""
        is_tiny = self.hand.palm_size < SMALLEST_PALM_PX
        needed = _SURE_WHEN_TINY if is_tiny else SURE_ENOUGH[self.sign]
        return self.sign if self.confidence >= needed else None

    def pooled(self, other: "Sighting") -> "Sighting":
        """This sighting with the evidence of another look at the same hand."""
        looks = self.looks + other.looks
        # Looks at one hand share their mistakes, so take the geometric mean and not the product.
        mine, theirs = (
            each.chances.clip(_LEAST_CHANCE) ** (each.looks / looks) for each in (self, other)
        )
        return Sighting(self.hand, mine * theirs / (mine @ theirs), looks)


@dataclass(frozen=True, eq=False)
class Reading:
    """One zone of one frame."""

    time_s: float
    sighting: Sighting | None
    hindrance: Problem | None = None  # what would explain a failure to read it
    stir: float = 0.0  # the share of the zone that changed since the frame before


def hindrance(picture: Picture, hand: Hand | None) -> Problem | None:
    """What about the light or the hand's place makes it hard to read."""
    if hand is not None and joints_outside(picture, hand) >= 2:
        return Problem.OUT_OF_FRAME
    if brightness(picture) < DARK_LEVEL:
        return Problem.TOO_DARK
    if hand is not None and hand.palm_size < SMALLEST_PALM_PX:
        return Problem.TOO_FAR
    return None


def joints_outside(picture: Picture, hand: Hand) -> int:
    """How many of the fingers' joints lie beyond the picture's edge."""
    fingers = hand.points[2:, :2]
    return int(((fingers < 0) | (fingers > picture.shape[1::-1])).any(axis=1).sum())


def unread_because(sighting: Sighting | None, hindered_by: Problem | None) -> Problem:
    """The reason to give for a still hand that shows no throw."""
    if sighting is None:
        return hindered_by or Problem.NO_HAND
    if sighting.sure_sign is Sign.THUMBS_UP:
        return Problem.THUMBS_UP
    if sighting.sure_sign is Sign.OTHER and hindered_by is not Problem.OUT_OF_FRAME:
        return Problem.UNCLEAR
    return hindered_by or Problem.UNCLEAR
