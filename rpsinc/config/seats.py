"""Who sits on each side, and how they throw."""

import re
from collections.abc import Sequence
from enum import StrEnum

from pydantic import BaseModel, Field

from game.opponents.levels import Level
from game.text import one_line
from rpsinc.errors import AppError

LONGEST_NAME = 40


class Control(StrEnum):
    """Where a side's throws come from."""

    HAND = "hand"
    KEYS = "keys"
    COMPUTER = "computer"


class Seat(BaseModel, frozen=True):
    """One side. `level` matters for the computer, and `profile` for a hand."""

    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    control: Control = Control.HAND
    level: Level = Level.NORMAL
    profile: str | None = None

    @classmethod
    def computer(cls, level: Level) -> "Seat":
        """The computer at that level."""
        return cls(name=f"Computer ({level})", control=Control.COMPUTER, level=level)

    @property
    def is_named(self) -> bool:
        """Whether the name is one person's, and not what anybody is called at first."""
        return not re.fullmatch(r"player \d+|game master", self.name.casefold())

    def using(self, control: Control) -> "Seat":
        """The same player, throwing another way."""
        return self.model_copy(update={"control": control})


def clean_name(typed: str) -> str:
    """A player's name as it is kept."""
    if not 0 < len(name := one_line(typed)) <= LONGEST_NAME:
        raise AppError(f"A name needs from 1 to {LONGEST_NAME} characters.")
    return name


def sides_with(control: Control, seats: Sequence[Seat]) -> list[int]:
    """The sides that throw that way. For hands, a side's place in the list is its zone."""
    return [side for side, seat in enumerate(seats) if seat.control is control]
