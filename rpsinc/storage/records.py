"""Finished games, and the head-to-head records that they add up to."""

from dataclasses import dataclass

from pydantic import BaseModel

from rpsinc.storage.home import Home
from rpsinc.storage.saved_game import Tally


class Result(BaseModel):
    """One finished game. `winner` may come from a tiebreak."""

    game_id: str
    names: tuple[str, str]
    scores: tuple[int, int]
    winner: int | None
    tally: Tally


class Records(BaseModel):
    """Every finished game, the oldest first."""

    version: int = 1
    results: tuple[Result, ...] = ()


@dataclass
class Rivalry:
    """Two players' games against each other."""

    names: tuple[str, str]
    wins: list[int]
    draws: int
    tally: Tally


class RecordBook:
    """The records file."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._path = home.folder / "records.json"

    def enter(self, game_id: str, result: Result | None) -> None:
        """Put a game's result in place of any it had. None strikes it out, as after an undo."""

        def entered(records: Records) -> Records:
            others = [each for each in records.results if each.game_id != game_id]
            return Records(results=(*others, result) if result else tuple(others))

        self._home.update(self._path, Records(), entered)

    def rivalries(self) -> list[Rivalry]:
        """Each pair that has played, the latest first."""
        pairs: dict[frozenset[str], Rivalry] = {}
        for result in reversed((self._home.load(self._path, Records) or Records()).results):
            pair = pairs.setdefault(
                frozenset(result.names), Rivalry(result.names, [0, 0], 0, Tally())
            )
            if result.winner is None:
                pair.draws += 1
            else:
                pair.wins[result.winner ^ (result.names != pair.names)] += 1
            pair.tally = pair.tally.plus(**result.tally.model_dump())
        return list(pairs.values())
