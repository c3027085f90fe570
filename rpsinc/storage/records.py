"""Finished games, and the head-to-head records that they add up to."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from pydantic import AwareDatetime, BaseModel, Field

from game.opponents.levels import Level, Opponent
from game.stock.engine import Game, Throws
from game.stock.rules import Rules
from game.throws import THROWS
from rpsinc.config.seats import Seat, is_same
from rpsinc.storage.folder import DataFolder
from rpsinc.storage.saved import Tally, played_through

_LETTERS = {throw.value[0]: throw for throw in THROWS}
_LEVELS_BY_NAME = {Seat.computer(level).name: level for level in Level}


class Result(BaseModel):
    """One finished game. `winner` may come from a tiebreak. Early ones lack the last four keys."""

    game_id: str
    names: tuple[str, str]
    scores: tuple[int, int]
    winner: int | None = Field(ge=0, le=1)
    tally: Tally
    head_start: tuple[int, int] = (0, 0)
    conceded_by: int | None = None
    computers: tuple[Opponent | None, Opponent | None] | None = None
    rules: Rules | None = None
    throws: str = Field(default="", pattern="^([rpst]{2} ?)*$")  # such as "rs tt"
    finished_at: AwareDatetime | None = None

    def computer(self, side: int) -> Opponent | None:
        """The level or rival on that side, or None for a person."""
        return self.computers[side] if self.computers else _LEVELS_BY_NAME.get(self.names[side])

    def side_of(self, name: str) -> int | None:
        """Where the person of that name sat, if they played."""
        people = (side for side in (0, 1) if not self.computer(side))
        return next((side for side in people if is_same(self.names[side], name)), None)

    def game(self) -> Game | None:
        """The game played through again, if its rounds were kept."""
        if self.rules is None:
            return None
        return played_through(self.rules, self.rounds(0), self.head_start, self.conceded_by)

    def rounds(self, side: int) -> list[Throws]:
        """Each round's throws, with that side's first."""
        letters = self.throws.replace(" ", "")
        pairs = zip(letters[side::2], letters[1 - side :: 2], strict=True)
        return [(_LETTERS[own], _LETTERS[other]) for own, other in pairs]


def in_letters(rounds: Iterable[Throws]) -> str:
    """Rounds as a result keeps them, which is short enough to keep for ever."""
    return " ".join(first[0] + second[0] for first, second in rounds)


class Records(BaseModel):
    """Every finished game, the oldest first."""

    version: int = 3
    results: tuple[Result, ...] = ()


@dataclass
class Rivalry:
    """Two players' games against each other."""

    names: tuple[str, str]
    wins: list[int]
    draws: int
    tally: Tally
    conceded: int = 0
    head_starts: int = 0


class RecordStore:
    """The records file."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._path = folder.path / "records.json"

    def results(self) -> tuple[Result, ...]:
        """Every finished game, the oldest first."""
        return (self._folder.load(self._path, Records) or Records()).results

    def enter(self, game_id: str, result: Result | None) -> bool:
        """Put a game's result in place of any it had, or None to strike it out. True if saved."""
        return self.rewrite(
            lambda results: [*(each for each in results if each.game_id != game_id), result]
        )

    def rewrite(self, change: Callable[[Iterable[Result]], Iterable[Result | None]]) -> bool:
        """Change the results as they are stored now. True if saved."""
        return self._folder.update(
            self._path,
            Records(),
            lambda records: Records(results=tuple(filter(None, change(records.results)))),
        )

    def rivalries(self) -> list[Rivalry]:
        """Each pair that has played, the latest first."""
        return rivalries_in(self.results())


def rivalries_in(results: Sequence[Result], first: str | None = None) -> list[Rivalry]:
    """The pairs, the latest first. The person called `first` is named first in theirs."""
    pairs: dict[frozenset[object], tuple[object, Rivalry]] = {}
    for result in reversed(results):
        who = [(name.casefold(), result.computer(side)) for side, name in enumerate(result.names)]
        side = (first and result.side_of(first)) or 0
        fresh = Rivalry((result.names[side], result.names[1 - side]), [0, 0], 0, Tally())
        named_first, pair = pairs.setdefault(frozenset(who), (who[side], fresh))
        if result.winner is None:
            pair.draws += 1
        else:
            pair.wins[result.winner ^ (who[0] != named_first)] += 1
        pair.conceded += result.conceded_by is not None
        pair.head_starts += any(result.head_start)
        pair.tally = pair.tally.plus(**result.tally.model_dump())
    return [pair for _, pair in pairs.values()]
