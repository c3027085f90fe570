"""One person's way of throwing: example landmarks and a delay. Never a picture."""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, Field

from calibration.adaptation import PersonalReading
from vision.detection.classifier import Classifier
from vision.detection.hands import JOINT_COUNT, Hand, Points
from vision.detection.signs import Sign
from vision.pipeline import ZoneConfig

Joints = Annotated[
    tuple[tuple[float, float, float], ...], Field(min_length=JOINT_COUNT, max_length=JOINT_COUNT)
]


class Example(BaseModel, frozen=True, allow_inf_nan=False):
    """One hand, with the sign that its owner meant."""

    sign: Literal["rock", "paper", "scissors", "thumbs_down", "thumbs_up"]
    points: Joints
    world: Joints

    @classmethod
    def of(cls, sign: Sign, hand: Hand) -> "Example":
        """`hand`, written down."""

        def rounded(joints: Points, digits: int) -> object:
            return joints.astype(float).round(digits).tolist()

        points, world = rounded(hand.points, 1), rounded(hand.world, 4)
        return cls.model_validate({"sign": sign.label, "points": points, "world": world})

    def labelled_hand(self) -> tuple[Sign, Hand]:
        """The sign and the hand."""
        hand = Hand(np.array(self.points, np.float32), np.array(self.world, np.float32))
        return Sign[self.sign.upper()], hand


class Profile(BaseModel, frozen=True, allow_inf_nan=False):
    """One person's examples and delay. Signs with no example are read as for anybody."""

    version: int = 1
    name: str = Field(min_length=1)
    delay_s: float = Field(default=0.0, ge=-1, le=1)
    examples: tuple[Example, ...] = ()

    @property
    def signs(self) -> list[Sign]:
        """The signs that it has examples of."""
        return sorted({Sign[example.sign.upper()] for example in self.examples})

    def classifier(self) -> Classifier:
        """The classifier, adapted to this person."""
        return Classifier(PersonalReading([each.labelled_hand() for each in self.examples]))

    def fit(self, zone: ZoneConfig) -> ZoneConfig:
        """`zone`, reading and timing as this person throws."""
        timing = replace(zone.timing, delay_s=zone.timing.delay_s + self.delay_s)
        return ZoneConfig(zone.zone, self.classifier(), timing)
