"""How far each person has got with the puzzles."""

from collections.abc import Callable

from pydantic import BaseModel

from game.puzzles.book import Puzzle, puzzles
from game.throws import Throw
from rpsinc.config.seats import is_same
from rpsinc.storage.folder import DataFolder


class Solver(BaseModel, frozen=True):
    """One person: the ids that they have `solved`, and their `throws` at an unfinished `puzzle`."""

    name: str
    solved: tuple[str, ...] = ()
    puzzle: str | None = None
    throws: tuple[Throw, ...] = ()

    @property
    def count(self) -> int:
        """How many of the book's puzzles they have solved."""
        return sum(puzzle.id in self.solved for puzzle in puzzles())

    def next_puzzle(self, after: Puzzle | None = None) -> Puzzle | None:
        """The one that they left unfinished, or else the next unsolved, going round the book."""
        book = puzzles()
        place = book.index(after) + 1 if after else 0
        unfinished = [puzzle for puzzle in book if puzzle.id == self.puzzle]
        unsolved = [each for each in book[place:] + book[:place] if each.id not in self.solved]
        return next(iter(unfinished + unsolved), None)


class Solving(BaseModel):
    """Everybody who has tried a puzzle."""

    version: int = 1
    solvers: tuple[Solver, ...] = ()


class SolvingStore:
    """The puzzles file."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._path = folder.path / "puzzles.json"

    def all(self) -> tuple[Solver, ...]:
        """Everybody's progress."""
        return (self._folder.load(self._path, Solving) or Solving()).solvers

    def of(self, name: str) -> Solver:
        """That person's progress, which may be blank."""
        return _named(self.all(), name)

    def change(self, name: str, change: Callable[[Solver], Solver | None]) -> bool:
        """Change that person's progress as it is stored now, or with None forget it."""

        def changed(stored: Solving) -> Solving:
            others = (each for each in stored.solvers if not is_same(each.name, name))
            own = change(_named(stored.solvers, name))
            return Solving(solvers=tuple(filter(None, (*others, own))))

        return self._folder.update(self._path, Solving(), changed)


def _named(solvers: tuple[Solver, ...], name: str) -> Solver:
    return next((each for each in solvers if is_same(each.name, name)), Solver(name=name))
