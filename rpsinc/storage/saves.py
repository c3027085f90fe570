"""Unfinished games and sittings. Each has its own file, locked by the copy that plays it."""

import uuid
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic

from filelock import FileLock, Timeout
from pydantic import BaseModel

from rpsinc.storage.files import Document
from rpsinc.storage.home import Home


class Slot:
    """The file that one game is saved in."""

    def __init__(self, home: Home, path: Path) -> None:
        self._home, self.path = home, path
        # The system drops the lock when its holder dies, however suddenly.
        self._lock = FileLock(path.with_suffix(".lock"), blocking=False, thread_local=False)

    def claim(self) -> bool:
        """Take the slot; False if another copy of the game has it."""
        try:
            if not self._lock.is_locked:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._lock.acquire()
        except Timeout:
            return False
        except OSError as error:
            self._home.cannot_save(error)
        return True

    def save(self, document: BaseModel) -> None:
        """Keep the game as it stands."""
        if self.claim():
            self._home.save(self.path, document)

    def release(self) -> None:
        """Let others resume the game."""
        self._lock.release(force=True)

    def discard(self) -> None:
        """Forget the game."""
        with suppress(OSError):
            self.path.unlink(missing_ok=True)
            self.release()
            Path(self._lock.lock_file).unlink(missing_ok=True)


@dataclass(frozen=True)
class Resumable(Generic[Document]):
    """A saved document and its slot."""

    slot: Slot
    document: Document


class Shelf(Generic[Document]):
    """One folder of saved games."""

    def __init__(self, home: Home, name: str, model: type[Document]) -> None:
        self._home, self._folder, self._model = home, home.folder / name, model

    def new_slot(self) -> Slot:
        """A slot that nobody else has."""
        return Slot(self._home, self._folder / f"{uuid.uuid4().hex[:12]}.json")

    def resumable(self) -> list[Resumable[Document]]:
        """What can be resumed, the latest first."""
        found = []
        for path in sorted(self._folder.glob("*.json"), key=_modified, reverse=True):
            slot = Slot(self._home, path)
            if slot.claim() and (document := self._home.load(path, self._model)):
                found.append(Resumable(slot, document))
            slot.release()
        return found

    def reopen(self, slot: Slot) -> Document | None:
        """Claim a slot and read it afresh: another copy may have played on since it was listed."""
        return self._home.load(slot.path, self._model) if slot.claim() else None


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0
