"""What the referee decides."""

from dataclasses import dataclass, field

from game.faults import Fault
from game.throws import Throw
from vision.capture.frames import Frame
from vision.detection.classified import ClassifiedHand
from vision.detection.signs import Sign


@dataclass(frozen=True)
class HandVerdict:
    """The decision on one hand: a throw, or why there is none."""

    throw: Throw | None
    fault: Fault | None
    decided_s: float = 0.0
    classified: ClassifiedHand | None = None
    landed_s: float | None = None  # when the hand settled, if it was seen to
    # Crops of the last frames that were judged. The deciding one comes last.
    evidence: tuple[Frame, ...] = field(default=(), compare=False)

    @property
    def sign(self) -> Sign | None:
        """The sign, if one was read. It may be no throw."""
        return self.classified.sure_sign if self.classified else None

    @property
    def confidence(self) -> float:
        """The chance of the likeliest throw, whether or not that was enough."""
        return float(self.classified.chances[: Sign.THUMBS_UP].max()) if self.classified else 0.0


@dataclass(frozen=True)
class BeatVerdict:
    """The decisions on every hand for one beat, from the left."""

    beat_s: float
    hands: tuple[HandVerdict, ...]

    @property
    def decided_s(self) -> float:
        """The time of the last frame that was needed."""
        return max(hand.decided_s for hand in self.hands)

    @property
    def throws(self) -> tuple[Throw | None, ...]:
        """What was read."""
        return tuple(hand.throw for hand in self.hands)
