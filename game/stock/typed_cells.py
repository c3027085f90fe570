"""What one cell of a typed game holds: throws, a round's number, or other words."""

import re
from functools import lru_cache

from game.spelling import narrowed, throw_named, words_in
from game.throws import Throw

_NUMBER = re.compile(
    r"(?i)\W{0,9}(?:round|rd|r|turn|no)?[ .#]{0,3}(\d{1,6})(?:st|nd|rd|th|[.,]0+)?\b"
)
_BETWEEN = {"v", "vs", "versus", "against", "and", "x"}


def words_of(cell: str) -> list[str]:
    """The cell's words, less a round's number and the likes of "vs"."""
    number = _NUMBER.match(narrowed(cell))
    words = words_in(cell[number.end() :] if number else cell)
    return [word for word in words if word.casefold() not in _BETWEEN]


@lru_cache(maxsize=256)
def throws_in(cell: str) -> tuple[Throw, ...]:
    """The throws in a cell, if it holds nothing else but a round's number."""
    throws = tuple(filter(None, map(throw_named, words := words_of(cell))))
    return throws if len(throws) == len(words) else ()


def number_in(cell: str) -> int | None:
    """The number in a cell, if it holds nothing else but throws. So a date has none."""
    number = _NUMBER.match(narrowed(cell))
    return int(number[1]) if number and all(map(throw_named, words_of(cell))) else None
