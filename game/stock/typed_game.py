"""Reads a game that somebody typed, one round a line. No line is passed over in silence."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from game.errors import BannedThrowError, FileError, GameError, GameOverError
from game.spelling import is_misspelt_throw, narrowed, throw_named, words_in
from game.stock.engine import Game, Round, State, Throws, play_round
from game.stock.rules import Rules
from game.stock.typed_heading import Heading, read_heading
from game.throws import Throw
from game.typed_rows import Row, read_rows

DEFAULT_NAMES = ("Player 1", "Player 2")
_ROUND_NUMBER = re.compile(
    r"(?i)\W{0,9}(?:round|rd|r|turn|no)?[ .#]{0,3}(\d{1,6})(?:st|nd|rd|th)?\b"
)
_BETWEEN = {"v", "vs", "versus", "against", "and", "x"}


@dataclass(frozen=True)
class TypedGame:
    """A typed game and its players. `titles` are the rows above it that score nothing."""

    names: tuple[str, str]
    game: Game
    titles: Sequence[Row] = ()


def parse_game(text: str, rules: Rules, source: str) -> TypedGame:
    """Play the rounds in `text`. `source` names it in messages."""
    rows = read_rows(text, source, _throws_in)
    heading = read_heading(rows, _usual_columns(rows, frozenset()))
    names, rows = heading.names or DEFAULT_NAMES, rows[heading.size :]
    columns = _usual_columns(rows, heading.labelled)
    if _counts_down(rows):
        raise FileError(f"{source}, line {rows[0].number}: the first round should be at the top.")
    rounds: list[Round] = []
    for row in rows:
        where = f"{source}, line {row.number}"
        try:
            state = rounds[-1].state if rounds else State(rules)
            rounds.append(play_round(state, _round_in(row, heading, columns)))
        except BannedThrowError as error:
            raise FileError(
                f"{where}: {names[error.player]} throws thumbs-down twice running."
            ) from error
        except GameOverError as error:
            raise FileError(f"{where}: the game had ended, in round {len(rounds)}.") from error
        except GameError as error:
            raise FileError(f"{where}: {error}") from error
    return TypedGame(names, Game(rules, tuple(rounds)), heading.titles)


def _words(cell: str) -> list[str]:
    number = _ROUND_NUMBER.match(narrowed(cell))
    words = words_in(cell[number.end() :] if number else cell)
    return [word for word in words if word.casefold() not in _BETWEEN]


@lru_cache(maxsize=256)
def _throws_in(cell: str) -> tuple[Throw, ...]:
    """The throws in a cell, if it holds nothing else but a round's number."""
    throws = tuple(filter(None, map(throw_named, words := _words(cell))))
    return throws if len(throws) == len(words) else ()


def _throw_columns(row: Row, labelled: frozenset[int]) -> tuple[int, ...]:
    return tuple(at for at, cell in enumerate(row.cells) if at not in labelled and _throws_in(cell))


def _usual_columns(rows: Sequence[Row], labelled: frozenset[int]) -> tuple[int, ...]:
    found = Counter(filter(None, (_throw_columns(row, labelled)[:2] for row in rows)))
    return max(found, key=found.__getitem__, default=())


def _counts_down(rows: Sequence[Row]) -> bool:
    starts = (_ROUND_NUMBER.match(narrowed(row.text)) for row in rows)
    numbers = [int(found[1]) for found in starts if found]
    return len(numbers) == len(rows) > 1 and all(a == b + 1 for a, b in pairwise(numbers))


def _round_in(row: Row, heading: Heading, columns: Sequence[int]) -> Throws:
    """The row's two throws. Its other cells are notes, unless they stand where a throw should."""
    if any(_is_round(line) for line in row.text.split("\n")[1:]):
        raise FileError("a quotation mark opens here, and takes in the rounds below it.")
    places = _throw_columns(row, heading.labelled)
    throws = [throw for place in places for throw in _throws_in(row.cells[place])]
    # Only a heading can vouch for a note that stands between the throws.
    between = range(places[0], places[-1]) if places and not heading.names else ()
    for place, cell in enumerate(row.cells):
        if place in places or place in heading.labelled or not (words := _words(cell)):
            continue
        is_in_their_place = len(throws) < 2 or place in columns or place in between
        if is_in_their_place or (place < places[-1] and is_misspelt_throw(cell)):
            word = next(word for word in words if not throw_named(word))
            raise FileError(
                f"{word[:30]!r} is not a throw. "
                "Use rock, paper, scissors or thumbs-down (r, p, s or t)."
            )
    if len(throws) != 2:
        raise FileError(f"a round has two throws, and this line has {len(throws)}.")
    return throws[0], throws[1]


def _is_round(line: str) -> bool:
    words = _words(line)
    return len(words) >= 2 and all(map(throw_named, words[:2]))
