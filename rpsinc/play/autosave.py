"""Keeps a game on disk as it is played."""

from rpsinc.play.modes.mode import Mode
from rpsinc.storage.records import RecordStore
from rpsinc.storage.saves import SaveFile


class Autosave:
    """A game's place on disk: its own file while it lasts, and then the records."""

    def __init__(self, file: SaveFile, records: RecordStore) -> None:
        self._file, self._records = file, records
        self._is_in_records = False

    def keep(self, mode: Mode) -> None:
        """Store the game as it stands. It leaves one place only once it is safe in the other."""
        game_id, saved = self._file.path.stem, mode.saved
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
