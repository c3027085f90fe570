"""Who sits on each side, and how they throw."""

import re
from collections.abc import Sequence
from enum import StrEnum

from pydantic import BaseModel, Field

from game.opponents.levels import Level, Opponent, RivalId
from game.opponents.rivals import RIVALS, Rival
from game.text import one_line
from rpsinc.errors import AppError

LONGEST_NAME = 40
FORMER_PLAYER = "Former player"  # what is left of somebody who has been deleted


class Control(StrEnum):
    """Where a side's throws come from."""

    HAND = "hand"
    KEYS = "keys"
    COMPUTER = "computer"


class Seat(BaseModel, frozen=True):
    """One side. `level` matters for the computer, and `profile` for a hand."""

    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    control: Control = Control.HAND
    level: Opponent = Level.NORMAL
    profile: str | None = None

    @classmethod
    def computer(cls, level: Opponent) -> "Seat":
        """The computer at that level, or as that rival."""
        name = RIVALS[level].name if isinstance(level, RivalId) else f"Computer ({level})"
        return cls(name=name, control=Control.COMPUTER, level=level)

    @property
    def opponent(self) -> Opponent | None:
        """Who the computer is, if it sits here."""
        return self.level if self.control is Control.COMPUTER else None

    @property
    def rival(self) -> Rival | None:
        """The rival who sits here, if one does."""
        return RIVALS[self.opponent] if isinstance(self.opponent, RivalId) else None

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


def is_same(name: str, other: str) -> bool:
    """Whether two names are one person's. Letter case does not count."""
    return name.casefold() == other.casefold()


def sides_with(control: Control, seats: Sequence[Seat]) -> list[int]:
    """The sides that throw that way. For hands, a side's place in the list is its zone."""
    return [side for side, seat in enumerate(seats) if seat.control is control]
