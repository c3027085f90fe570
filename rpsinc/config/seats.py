"""Who sits on each side, and how they throw."""

import re
from collections.abc import Callable, Sequence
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
        return not re.fullmatch(
            r"player \d+|former player( \d+)?|game master", self.name.casefold()
        )

    def using(self, control: Control) -> "Seat":
        """The same player, throwing another way."""
        return self.model_copy(update={"control": control})

    def renamed(self, renamed: Callable[[str], str]) -> "Seat":
        """With another name for whoever sits here, and for whoever lends it their profile."""
        profile = self.profile and renamed(self.profile)
        changes = {"name": renamed(self.name), "profile": profile}
        return self.model_copy(update=changes)


def clean_name(typed: str) -> str:
    """A player's name as it is kept."""
    if not 0 < len(name := one_line(typed)) <= LONGEST_NAME:
        raise AppError(f"A name needs from 1 to {LONGEST_NAME} characters.")
    return name


def folded(name: str) -> str:
    """What all the ways of typing one name have in common."""
    return one_line(name).casefold()


def is_same(name: str, other: str) -> bool:
    """Whether two names are one person's. Letter case does not count."""
    return folded(name) == folded(other)


def check_names(seats: Sequence[Seat]) -> None:
    """Refuse people whose games would be taken for somebody else's."""
    taken = {folded(FORMER_PLAYER)}
    for seat in (each for each in seats if not each.opponent):
        if folded(seat.name) in taken:
            raise AppError(f"The name {seat.name} is taken. Each player needs a name of their own.")
        taken.add(folded(seat.name))


def sides_with(control: Control, seats: Sequence[Seat]) -> list[int]:
    """The sides that throw that way. For hands, a side's place in the list is its zone."""
    return [side for side, seat in enumerate(seats) if seat.control is control]
