"""Unfinished games and sittings. Each has its own file, locked by the copy that plays it."""

import uuid
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic

from filelock import FileLock, Timeout
from pydantic import BaseModel

from rpsinc.storage.files import Document
from rpsinc.storage.folder import DataFolder


class SaveFile:
    """The file that one game is saved in."""

    def __init__(self, folder: DataFolder, path: Path) -> None:
        self._folder, self.path = folder, path
        # The system drops the lock when its holder dies, however suddenly.
        self._lock = FileLock(path.with_suffix(".lock"), blocking=False, thread_local=False)

    def claim(self) -> bool:
        """Take the file; False if another copy of the game has it."""
        try:
            if not self._lock.is_locked:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._lock.acquire()
        except Timeout:
            return False
        except OSError as error:
            self._folder.cannot_save(error)
        return True

    def save(self, document: BaseModel) -> bool:
        """Keep the game as it stands; True if it was saved."""
        return self.claim() and self._folder.save(self.path, document)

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
class Unfinished(Generic[Document]):
    """A saved document and its file."""

    file: SaveFile
    document: Document

    def discard(self) -> bool:
        """Forget it; False if another copy is playing it."""
        if is_ours := self.file.claim():
            self.file.discard()
        return is_ours


def latest_first(saved: Iterable[Unfinished[Document]]) -> list[Unfinished[Document]]:
    """By when each was last saved."""
    return sorted(saved, key=lambda each: modified(each.file.path), reverse=True)


class SaveStore(Generic[Document]):
    """One folder of saved games."""

    def __init__(self, folder: DataFolder, name: str, model: type[Document]) -> None:
        self._folder, self._path, self._model = folder, folder.path / name, model

    def new_file(self) -> SaveFile:
        """A file that nobody else has."""
        return SaveFile(self._folder, self._path / f"{uuid.uuid4().hex[:12]}.json")

    def unfinished(self) -> list[Unfinished[Document]]:
        """What can be resumed, the latest first."""
        found = []
        for path in self._path.glob("*.json"):
            file = SaveFile(self._folder, path)
            if document := self.reopen(file):
                found.append(Unfinished(file, document))
                file.release()
        return latest_first(found)

    def is_in_use(self) -> bool:
        """Whether another copy is playing any of them."""
        for path in self._path.glob("*.json"):
            if not (file := SaveFile(self._folder, path)).claim():
                return True
            file.release()
        return False

    def rewrite(self, change: Callable[[Document], Document | None]) -> bool:
        """Change each that is not in use, or with None forget it. True if all were saved."""
        is_saved = True
        for each in reversed(self.unfinished()):
            if document := self.reopen(each.file):
                if (changed := change(document)) is None:
                    each.file.discard()
                elif changed != document:
                    is_saved &= each.file.save(changed)
                each.file.release()
        return is_saved

    def reopen(self, file: SaveFile) -> Document | None:
        """Claim a file and read it afresh: another copy may have played on since it was listed."""
        if file.claim() and (document := self._folder.load(file.path, self._model)):
            return document
        file.release()
        return None


def modified(path: Path) -> float:
    """When a file was last written, or 0 if that is not known."""
    try:
        return path.stat().st_mtime
    except OSError:
        return 0
