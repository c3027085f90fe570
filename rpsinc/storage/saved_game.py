"""A stock game as it is written down."""

from typing import Self

from pydantic import BaseModel, ConfigDict, model_validator

from game.stock.engine import Game, Throws
from game.stock.rules import Rules
from rpsinc.config.seats import Seat


class Tally(BaseModel):
    """What happened besides the rounds."""

    model_config = ConfigDict(frozen=True)

    voids: int = 0
    undos: int = 0
    corrections: int = 0
    hints: int = 0

    def plus(self, **counts: int) -> "Tally":
        """This tally with some counts raised."""
        return Tally(**{name: count + counts.get(name, 0) for name, count in self})

    def sentence(self) -> str:
        """Such as "3 voids · 1 undo · 0 corrections · 0 hints"."""
        return " · ".join(f"{count} {name[:-1] if count == 1 else name}" for name, count in self)


class SavedGame(BaseModel):
    """A saved stock game. Its rules are stored whole, so it outlives the file they came from."""

    model_config = ConfigDict(frozen=True)

    version: int = 1
    rules: Rules
    seats: tuple[Seat, Seat]
    rounds: tuple[Throws, ...] = ()
    tally: Tally = Tally()

    @model_validator(mode="after")
    def _is_legal(self) -> Self:
        self.game()
        return self

    @property
    def names(self) -> tuple[str, str]:
        """The two players."""
        return self.seats[0].name, self.seats[1].name

    def game(self) -> Game:
        """The game, played through again."""
        return Game.from_throws(self.rules, self.rounds)
