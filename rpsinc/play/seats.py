"""Who sits on each side, and how they throw."""

from collections.abc import Sequence
from enum import StrEnum

from pydantic import BaseModel, ConfigDict, Field

from game.opponents.levels import Level

LONGEST_NAME = 40


class Control(StrEnum):
    """Where a side's throws come from."""

    HAND = "hand"
    KEYS = "keys"
    COMPUTER = "computer"


class Seat(BaseModel):
    """One side. `level` matters for the computer, and `profile` for a hand."""

    model_config = ConfigDict(frozen=True)

    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    control: Control = Control.HAND
    level: Level = Level.NORMAL
    profile: str | None = None

    @classmethod
    def computer(cls, level: Level) -> "Seat":
        """The computer at that level."""
        return cls(name=f"Computer ({level})", control=Control.COMPUTER, level=level)

    def using(self, control: Control) -> "Seat":
        """The same player, throwing another way."""
        return self.model_copy(update={"control": control})


def sides_with(control: Control, seats: Sequence[Seat]) -> list[int]:
    """The sides that throw that way. For hands, a side's place in the list is its zone."""
    return [side for side, seat in enumerate(seats) if seat.control is control]
