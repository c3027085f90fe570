"""The book of puzzles. In each, the rival's throws are known, and one line of play wins."""

from enum import StrEnum
from functools import cache
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from game.stock.engine import Game, State
from game.stock.rules import QUICK
from game.throws import Throw

BOOK_PATH = Path(__file__).with_name("book.json")


class Theme(StrEnum):
    """What a puzzle teaches."""

    BELL = "bell"
    TIES = "ties"
    RAIDS = "raids"
    BLACK = "black"


CHAPTERS = {
    Theme.BELL: "When to end it",
    Theme.TIES: "Ties",
    Theme.RAIDS: "Raids",
    Theme.BLACK: "The black marker",
}


class Puzzle(BaseModel, frozen=True):
    """A `quick` board. The first player must have won by the end of the rival's `script`."""

    theme: Theme
    number: int  # in its chapter
    spaces: tuple[int, ...]
    chips: tuple[tuple[int, ...], ...]
    script: tuple[Throw, ...]
    answer: tuple[Throw, ...]
    steps: tuple[str, ...]  # why each throw of the answer is made
    moral: str  # why the tempting way fails

    @property
    def id(self) -> str:
        """What a player's progress calls it."""
        return f"{self.theme}-{self.number}"

    @property
    def title(self) -> str:
        """Such as "Raids 3"."""
        return f"{CHAPTERS[self.theme]} {self.number}"

    @property
    def goal(self) -> str:
        """Such as "Win in 2"."""
        return f"Win in {len(self.script)}"

    @property
    def game(self) -> Game:
        """Its board, before any throw."""
        return Game(QUICK, start=State(QUICK, self.spaces, self.chips))

    @property
    def solution(self) -> Game:
        """The game, played out by the answer."""
        rounds = zip(self.answer, self.script, strict=True)
        return Game.from_throws(QUICK, rounds, self.game.opening)


@cache
def puzzles() -> tuple[Puzzle, ...]:
    """All of them, the easiest first."""
    return TypeAdapter(tuple[Puzzle, ...]).validate_json(BOOK_PATH.read_bytes())
