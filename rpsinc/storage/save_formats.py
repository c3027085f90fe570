"""The saved forms of a stock game and a Showdown sitting."""

from collections.abc import Callable, Iterable
from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from game.showdown.party import Party
from game.showdown.sitting import Sitting
from game.stock.engine import Game, State, Throws, with_head_start
from game.stock.rules import Rules
from rpsinc.config.seats import Control, Seat

Count = Annotated[int, Field(ge=0, lt=2**53)]
Renaming = Callable[[str], str]


class Save(BaseModel, frozen=True):
    """Something that can be left, and resumed."""

    def with_players(self, renamed: Renaming) -> Self:
        """A copy with each player renamed. Showdown's characters keep their names."""
        return self


class Tally(BaseModel, frozen=True):
    """How many voids, undos, corrections and hints a game had."""

    voids: Count = 0
    undos: Count = 0
    corrections: Count = 0
    hints: Count = 0

    def plus(self, **counts: int) -> "Tally":
        """This tally with some counts raised."""
        return Tally(**{name: count + counts.get(name, 0) for name, count in self})

    def sentence(self) -> str:
        """Such as "3 voids · 1 undo · 0 corrections · 0 hints"."""
        counts = self.voids, self.undos, self.corrections, self.hints
        counted = zip(counts, ("void", "undo", "correction", "hint"), strict=True)
        return " · ".join(f"{count} {noun}{'s' * (count != 1)}" for count, noun in counted)


def played_through(
    rules: Rules, rounds: Iterable[Throws], head_start: tuple[int, int], conceded_by: int | None
) -> Game:
    """Rebuild a game by playing its stored rounds again."""
    game = Game.from_throws(rules, rounds, _start(rules, head_start))
    return game if conceded_by is None else game.concede(conceded_by)


def _start(rules: Rules, head_start: tuple[int, int]) -> State | None:
    return with_head_start(rules, head_start) if any(head_start) else None


class SavedGame(Save, frozen=True):
    """A saved stock game. Its rules are stored whole, so it outlives the file they came from."""

    version: int = 3
    rules: Rules
    seats: tuple[Seat, Seat]
    rounds: tuple[Throws, ...] = ()
    tally: Tally = Tally()
    head_start: tuple[int, int] = (0, 0)  # each player's first chips of each company
    conceded_by: int | None = Field(default=None, ge=0, le=1)

    @model_validator(mode="after")
    def _is_legal(self) -> Self:
        self.game()
        return self

    @property
    def names(self) -> tuple[str, str]:
        """The two players."""
        return self.seats[0].name, self.seats[1].name

    def __str__(self) -> str:
        return f"{' against '.join(self.names)} · {self.rules.name} · round {len(self.rounds) + 1}"

    def with_players(self, renamed: Renaming) -> Self:
        seats = tuple(seat if seat.opponent else seat.renamed(renamed) for seat in self.seats)
        return self.model_copy(update={"seats": seats})

    def game(self) -> Game:
        """The game, played through again."""
        return played_through(self.rules, self.rounds, self.head_start, self.conceded_by)

    def start(self, rules: Rules) -> State | None:
        """Its opening board under those rules, if there was a head start."""
        return _start(rules, self.head_start)


class SavedSitting(Save, frozen=True):
    """A saved sitting. `controls` says how each character throws, and last, the game master."""

    version: int = 3
    sitting: Sitting
    controls: tuple[Control, ...]
    party_file: str | None = None  # as `DataFolder.name_of` gives it

    @model_validator(mode="after")
    def _seats_everybody(self) -> Self:
        if len(self.controls) != len(self.sitting.party.characters) + 1:
            raise ValueError("one control for each character, and one for the game master")
        return self

    def __str__(self) -> str:
        names = ", ".join(character.name for character in self.sitting.party.characters)
        return f"Turn {len(self.sitting.turns)} · {names}"

    def following(self, party: Party) -> "SavedSitting":
        """A copy with that party's later edits. A newcomer throws as the first character does."""
        sitting = self.sitting.following(party)
        *players, master = self.controls
        players += players[:1] * (len(sitting.party.characters) - len(players))
        return self.model_copy(update={"sitting": sitting, "controls": (*players, master)})
