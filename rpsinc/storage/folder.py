"""The player's own folder. Trouble with it is a warning, never the end of a game."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote, unquote

from filelock import FileLock, Timeout
from pydantic import BaseModel

from rpsinc.storage.files import (
    DamagedError,
    Document,
    NewerVersionError,
    move,
    read_document,
    unused,
    write_document,
)

_LOCK_WAIT_S = 2

Reader = Callable[[Path, type[Document]], Document]


class DataFolder:
    """A folder of documents. It tells `on_warning` of each trouble once."""

    def __init__(self, path: Path, on_warning: Callable[[str], None]) -> None:
        self.path = path
        self.on_warning = on_warning
        self.warnings: list[str] = []
        self._untouchable: set[Path] = set()

    def warn(self, message: str) -> None:
        """Tell the player, unless they have been told."""
        if message not in self.warnings:
            self.warnings.append(message)
            self.on_warning(message)

    def name_of(self, path: Path) -> str:
        """How a document names a file: from this folder if it is inside, so that it can move."""
        whole, own = path.resolve(), self.path.resolve()
        name = whole.relative_to(own) if whole.is_relative_to(own) else whole
        return quote(name.as_posix(), "/: ", errors="surrogateescape")

    def file_named(self, name: str) -> Path:
        """The file that `name_of` gave that name."""
        return self.path / unquote(name, errors="surrogateescape")

    def load(
        self, path: Path, model: type[Document], read: Reader[Document] = read_document
    ) -> Document | None:
        """The document, or None. One that exists but cannot be read is never overwritten."""
        try:
            return read(path, model)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except DamagedError:
            self._set_aside(path)
        except NewerVersionError as error:
            self._leave_alone(path, str(error))
        except OSError as error:
            self._leave_alone(path, f"Cannot read {path}: {error.strerror}.")
        return None

    def save(self, path: Path, document: BaseModel) -> bool:
        """Whether the document was saved."""
        if path in self._untouchable:
            return False
        try:
            write_document(path, document)
        except OSError as error:
            self.cannot_save(error)
            return False
        return True

    def update(
        self,
        path: Path,
        fallback: Document,
        change: Callable[[Document], Document],
        read: Reader[Document] = read_document,
    ) -> bool:
        """Apply `change` to what is stored now, keeping another copy's changes; True if saved."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path / ".lock", timeout=_LOCK_WAIT_S):
                return self.save(path, change(self.load(path, type(fallback), read) or fallback))
        except Timeout:
            self.warn(f"Another copy of the game is holding {path.name}, so it was not saved.")
        except OSError as error:
            self.cannot_save(error)
        return False

    def cannot_save(self, error: OSError) -> None:
        """Warn that saving has failed."""
        self.warn(f"Cannot save in {self.path}: {error.strerror}. You can still play.")

    def _set_aside(self, path: Path) -> None:
        aside = unused(path.with_name(path.name + ".damaged"))
        try:
            move(path, aside)
        except OSError:
            self._leave_alone(path, f"{path} is damaged, and was left as it is.")
        else:
            self.warn(f"{path.name} was damaged. It has been set aside as {aside}.")

    def _leave_alone(self, path: Path, message: str) -> None:
        self._untouchable.add(path)
        self.warn(message)
