"""Keeps a game on disk as it is played."""

from typing import Protocol

from rpsinc.play.modes.mode import Mode
from rpsinc.play.modes.puzzle import PuzzleMode
from rpsinc.storage.records import RecordStore
from rpsinc.storage.saves import SaveFile
from rpsinc.storage.solving import Solver, SolvingStore


class Keeper(Protocol):
    """Whatever a controller hands each new mode to. `game_id` is the game's in the records."""

    game_id: str | None = None

    def keep(self, mode: Mode) -> None:
        """Store the game as it stands."""

    def close(self) -> None:
        """There will be no more."""


class Autosave(Keeper):
    """A game's place on disk: its own file while it lasts, and then the records."""

    game_id: str

    def __init__(self, file: SaveFile, records: RecordStore) -> None:
        self._file, self._records = file, records
        self._is_in_records, self.game_id = False, file.path.stem

    def keep(self, mode: Mode) -> None:
        """Store the game as it stands. It leaves one place only once it is safe in the other."""
        game_id, saved = self.game_id, mode.saved
        result = mode.result(game_id)
        if result and self._records.enter(game_id, result):
            self._is_in_records = True
            self._file.discard()
            return
        if not (saved and mode.has_begun):
            self._file.discard()
        elif not self._file.save(saved):
            return
        if self._is_in_records and not result:
            self._is_in_records = not self._records.enter(game_id, None)

    def close(self) -> None:
        """Let the game be resumed."""
        self._file.release()


class PuzzleKeeper(Keeper):
    """A puzzle's place on disk: its solver's progress. What has once been solved stays solved."""

    def __init__(self, store: SolvingStore) -> None:
        self._store = store

    def keep(self, mode: Mode) -> None:
        assert isinstance(mode, PuzzleMode)
        puzzle_id, is_open = mode.puzzle.id, mode.has_begun and not mode.is_over

        def progressed(own: Solver) -> Solver:
            solved = tuple(dict.fromkeys(own.solved + (puzzle_id,) * mode.is_solved))
            other = (own.puzzle, own.throws) if own.puzzle != puzzle_id else (None, ())
            attempt = (puzzle_id, mode.thrown) if is_open else other
            return Solver(name=own.name, solved=solved, puzzle=attempt[0], throws=attempt[1])

        if progressed(stored := self._store.of(mode.names[0])) != stored:
            self._store.change(mode.names[0], progressed)

    def close(self) -> None:
        """Nothing is held."""
