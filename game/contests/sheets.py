"""A contest's results as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from game.contests.contest import Contest, Format
from game.contests.standings import standings

Row = Sequence[object]

_VALUE = re.compile(
    r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\W\d]*\d", re.IGNORECASE
)


def games_csv(contest: Contest, names: Sequence[str]) -> str:
    """A row for each game, walkover and bye so far."""
    heading = ("Stage", "Player A", "Player B", "Score A", "Score B", "Winner", "Note")
    return _csv([heading, *_games(contest, list(map(as_cell, names)))])


def standings_csv(contest: Contest, names: Sequence[str]) -> str:
    """A row for each entrant, the best first."""
    rows: list[Row] = [("Place", "Player", "Won", "Drawn", "Lost", "Points", "Margin", "Note")]
    for each in standings(contest):
        points = each.points if contest.format is Format.ROUND_ROBIN else ""
        record = each.wins, each.draws, each.losses, points, each.margin
        note = "left early" * each.has_left
        rows.append((each.place, as_cell(names[each.entrant]), *record, note))
    return _csv(rows)


def _games(contest: Contest, names: Sequence[str]) -> Iterator[Row]:
    def named(*entrants: int | None) -> list[str]:
        return ["" if each is None else names[each] for each in entrants]

    for match in contest.matches():
        stage = contest.stage_name(match.stage)
        for game in match.games:
            note = "draw" if game.winner is None else ""
            note = "by showdown or concession" if game.is_off_the_board else note
            yield stage, *named(*game.pair), *game.scores, *named(game.victor), note
        if match.is_walkover or match.is_bye:
            note = "bye" if match.is_bye else "walkover"
            yield stage, *named(*match.entrants), "", "", *named(match.winner), note


def as_cell(name: str) -> str:
    """A spreadsheet would run "=1+1", and would turn "007", "TRUE" or "May 5" into a value."""
    return name if name[0].isalpha() and not _VALUE.fullmatch(name) else f"'{name}"


def _csv(rows: Iterable[Row]) -> str:
    sheet = io.StringIO()
    csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return "\N{BYTE ORDER MARK}" + sheet.getvalue()  # without which Excel misreads UTF-8
