"""A found hand, and what it seems to show."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from vision.detection.hands import Hand
from vision.detection.signs import Sign

Chances = NDArray[np.float32]
"""One chance for each `Sign`; they sum to 1."""

SURE_ENOUGH = dict.fromkeys(Sign, 0.75) | {Sign.THUMBS_UP: 0.5}
"""The pooled chance from which each sign counts. docs/model-card.md says how they were chosen."""

_SURE_WHEN_TINY = 0.9  # a few pixels of hand can look like anything
_BEYOND_DOUBT = 0.95
_LEAST_CHANCE = 0.002
_SURE_ALONE = 0.9
_PHANTOM = 0.17  # brings anything less than `_SURE_ALONE` below `SURE_ENOUGH`
_OTHER_AFTER_PUMPING = 0.15
SMALLEST_PALM_PX = 26
APPEARANCE_SIZE = 192


@dataclass(frozen=True, eq=False)
class ClassifiedHand:
    """A hand and the chance of each sign, pooled over `looks` looks.

    A close reading has an `appearance`: numbers by which the hand can be known again.
    """

    hand: Hand
    chances: Chances
    looks: int = 1
    appearance: NDArray[np.float32] | None = None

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
        if self.hand.is_hanging and self.sign is Sign.PAPER:  # as an arm at rest leaves it
            needed = _BEYOND_DOUBT
        return self.sign if self.confidence >= needed else None

    @property
    def is_sure_alone(self) -> bool:
        """Whether the sign can stand with no second look, and no motion, to bear it out."""
        return self.sure_sign is not None and self.confidence >= _SURE_ALONE

    @property
    def is_plain_throw(self) -> bool:
        """Whether a close reading has left nothing to gain from more looks."""
        is_sure = self.appearance is not None and self.confidence > _BEYOND_DOUBT
        return is_sure and self.sign.throw is not None

    @property
    def is_disputed(self) -> bool:
        """Whether several looks have still not agreed on a throw."""
        return self.looks > 1 and not (self.sure_sign is not None and self.sign.throw)

    def pooled(self, other: "ClassifiedHand") -> "ClassifiedHand":
        """This hand, with the evidence of another look. A close reading outranks a glance."""
        if (self.appearance is None) != (other.appearance is None):
            return replace(other, hand=self.hand) if self.appearance is None else self
        looks = self.looks + other.looks
        # Looks at one hand share their mistakes, so take the geometric mean and not the product.
        mine, theirs = (
            each.chances.clip(_LEAST_CHANCE) ** (each.looks / looks) for each in (self, other)
        )
        appearance = self.appearance
        if appearance is not None and other.appearance is not None:
            appearance = appearance + (other.appearance - appearance) * (other.looks / looks)
        return ClassifiedHand(self.hand, mine * theirs / (mine @ theirs), looks, appearance)

    def unconfirmed(self) -> "ClassifiedHand":
        """The same look, at what another look failed to find. It may be an ear or a sleeve."""
        chances = self.chances * np.float32(1 - _PHANTOM)
        chances[Sign.OTHER] += _PHANTOM
        return replace(self, chances=chances)

    def known_to_be_thrown(self) -> "ClassifiedHand":
        """The same look at a hand that pumped and landed, and so hardly means to show no throw."""
        chances = self.chances.copy()
        chances[Sign.OTHER] *= _OTHER_AFTER_PUMPING
        return replace(self, chances=chances / chances.sum())
