"""Finished games, and the head-to-head records that they add up to."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import AwareDatetime, BaseModel, Field

from game.career import LATEST_GAMES, Career, CareerGame, Outcome, rounds_in, rungs_climbed
from game.opponents.levels import Opponent
from game.stock.engine import Game, Throws
from game.stock.rules import Rules
from rpsinc.errors import AppError
from rpsinc.storage.database import Database
from rpsinc.storage.players import PEOPLE, person_id, player_id
from rpsinc.storage.save_formats import Count, Tally, played_through

_PLAIN_COLUMNS = ("winner", "conceded_by", "throws", "rules", "finished_at")
_WITH_NAMES = "JOIN players AS one ON one.id = {} JOIN players AS other ON other.id = {}"
_RESULTS = f"""
    SELECT one.name, other.name, one.computer, other.computer, results.*
    FROM results {_WITH_NAMES.format("first", "second")}"""
_CAREER = """
    SELECT side, CASE winner WHEN side THEN 'won' WHEN 1 - side THEN 'lost' ELSE 'drawn' END,
        computer, head_start, throws
    FROM sides JOIN players ON id = opponent WHERE player = ? ORDER BY number"""
_LATEST = """
    SELECT side, rules, throws, first_head_start, second_head_start FROM sides
    WHERE player = ? AND rules != 'null' AND throws != '' ORDER BY number DESC LIMIT ?"""
_TOTALS = "SELECT player, count(winner = side OR NULL), count(*) FROM sides GROUP BY player"
_CLEAN_WINS = """
    SELECT player, (SELECT computer FROM players WHERE id = opponent) AS computer FROM sides
    WHERE winner = side AND NOT head_start AND computer != '' ORDER BY number"""
_PAIRS = """
    SELECT max(number) AS latest, side, player, opponent, total(winner = side),
        total(winner != side), total(winner IS NULL), count(conceded_by),
        total(first_head_start OR second_head_start),
        total(voids), total(undos), total(corrections), total(hints)
    FROM sides WHERE {} GROUP BY player, opponent"""


class Score(BaseModel):
    """What a game adds to the records. `winner` may come from a tiebreak."""

    game_id: str
    names: tuple[str, str]
    scores: tuple[Count, Count]
    winner: int | None = Field(ge=0, le=1)
    tally: Tally
    head_start: tuple[Count, Count] = (0, 0)
    conceded_by: int | None = Field(default=None, ge=0, le=1)
    computers: tuple[Opponent | None, Opponent | None]  # None for a person
    throws: str = Field(default="", pattern="^([rpst]{2} ?)*$")  # such as "rs tt"
    rules: Rules | None = None
    finished_at: AwareDatetime | None = None


class Result(Score):
    """A finished game, with all that it takes to replay it."""

    rules: Rules
    finished_at: AwareDatetime

    def game(self) -> Game:
        """The game, played through again."""
        return played_through(self.rules, rounds_in(self.throws), self.head_start, self.conceded_by)


def in_letters(rounds: Iterable[Throws]) -> str:
    """Rounds in the compact form that results store, such as "rs tt"."""
    return " ".join(first[0] + second[0] for first, second in rounds)


@dataclass(frozen=True)
class Rivalry:
    """Two players' games against each other."""

    names: tuple[str, str]
    wins: list[int]
    draws: int
    conceded: int
    head_starts: int
    tally: Tally


class RecordStore:
    """The results, in the order in which they were entered."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def enter(self, score: Score) -> None:
        """In a transaction: add a result, in place of any that its game had."""
        sides = zip(score.names, score.computers, strict=True)
        players = [player_id(self._database, *side) for side in sides]
        plain = score.model_dump(mode="json")
        plain["rules"] = json.dumps(plain["rules"])
        counts = *score.scores, *score.head_start, *dict(score.tally).values()
        row = score.game_id, *players, *counts, *map(plain.get, _PLAIN_COLUMNS)
        self._database.run(f"REPLACE INTO results VALUES (NULL{', ?' * len(row)})", *row)

    def strike(self, game_id: str) -> None:
        """In a transaction: take out any result of that game."""
        self._database.run("DELETE FROM results WHERE game_id = ?", game_id)

    def free_id(self, game_id: str) -> str:
        """An id that no result has. An imported copy of a saved game may be in the records."""
        return self.free_id(f"{game_id}+") if self.scores(game_id) else game_id

    def sort_by_date(self) -> None:
        """In a transaction: renumber the results by date, the undated first."""
        rows = self._database.run("SELECT number FROM results ORDER BY datetime(finished_at), 1")
        for place, (number,) in enumerate(rows, max(rows)[0] + 1):
            self._database.run("UPDATE results SET number = ? WHERE number = ?", place, number)

    def scores(self, game_id: str | None = None) -> list[Score]:
        """Every valid result, the oldest first, or only that game's."""
        if game_id is None:
            rows = self._database.run(f"{_RESULTS} ORDER BY number")
        else:
            rows = self._database.run(f"{_RESULTS} WHERE game_id = ?", game_id)
        return list(filter(None, map(self._score, rows)))

    def result(self, game_id: str) -> Result:
        """The full result of one of the `replayable` games."""
        if (found := self.scores(game_id)) and isinstance(found[0], Result):
            return found[0]
        raise AppError("That game is no longer in the records, or is damaged there.")

    def replayable(self) -> dict[str, datetime]:
        """When each game ended, by its id, the oldest first."""
        select = "SELECT game_id, finished_at FROM results WHERE rules != 'null'"
        rows = self._database.run(f"{select} ORDER BY number")
        return {game_id: datetime.fromisoformat(when) for game_id, when in rows}

    def in_brief(self) -> dict[str, tuple[int, int, int]]:
        """Each person's wins, games and rungs of the ladder, without reading every game."""
        run, beaten = self._database.run, defaultdict[int, list[str]](list)
        for player, computer in run(_CLEAN_WINS):
            beaten[player].append(computer)
        totals = run(f"SELECT name, t.* FROM ({_TOTALS}) AS t JOIN players ON id = player {PEOPLE}")
        return {name: (won, games, rungs_climbed(beaten[n])) for name, n, won, games in totals}

    def career(self, name: str) -> Career:
        """One person's part of the records."""
        rows = self._database.run(_CAREER, person_id(self._database, name))
        games = [CareerGame(side, Outcome(outcome), *rest) for side, outcome, *rest in rows]
        return Career(name, games)

    def latest_games(self, name: str) -> list[tuple[Game, int]]:
        """That person's last few games that have throws, the oldest first, and their side."""
        rows = self._database.run(_LATEST, person_id(self._database, name), LATEST_GAMES)
        games = []
        for side, written, throws, first, second in reversed(rows):
            with self._database.skipping("A result"):
                rules = Rules.model_validate_json(written)
                games.append(
                    (played_through(rules, rounds_in(throws), (first, second), None), side)
                )
        return games

    def rivalries(self, name: str | None = None) -> list[Rivalry]:
        """Every pair's record, or only that person's, with their name first. Newest first."""
        pairs = _PAIRS.format("player = ?" if name else "player <= opponent")
        named = f"({pairs}) AS pairs {_WITH_NAMES.format('player', 'opponent')}"
        select = f"SELECT one.name, other.name, pairs.* FROM {named} ORDER BY latest DESC"
        rivalries = []
        rows = self._database.run(select, *([person_id(self._database, name)] if name else []))
        for one, other, _, side, _, _, *sums in rows:
            way = -1 if side and not name else 1  # as they last sat
            won, lost, draws, conceded, head_starts, *tally = map(int, sums)
            counts = Tally(**dict(zip(Tally.model_fields, tally, strict=True)))
            names, wins = (one, other)[::way], [won, lost][::way]
            rivalries.append(Rivalry(names, wins, draws, conceded, head_starts, counts))
        return rivalries

    def _score(self, row: tuple[Any, ...]) -> Score | None:
        fields: dict[str, Any] = dict(zip(_PLAIN_COLUMNS, row[16:], strict=True)) | {
            "names": row[:2],
            "computers": [each or None for each in row[2:4]],
            "game_id": row[5],
            "scores": row[8:10],
            "head_start": row[10:12],
            "tally": dict(zip(Tally.model_fields, row[12:16], strict=True)),
        }
        with self._database.skipping("A result"):
            fields["rules"] = json.loads(fields["rules"])
            return (Result if fields["rules"] else Score).model_validate(fields)
        return None
