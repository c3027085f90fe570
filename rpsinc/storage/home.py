"""The player's own folder. Trouble with it is a warning, never the end of a game."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout
from pydantic import BaseModel

from rpsinc.storage.files import (
    DamagedError,
    Document,
    NewerVersionError,
    read_document,
    unused,
    write_document,
)

_LOCK_WAIT_S = 2


def home_folder() -> Path:
    """`RPSINC_HOME`, or the system's place for a program's data."""
    if named := os.environ.get("RPSINC_HOME"):
        return Path(named).expanduser()
    return platformdirs.user_data_path("rpsinc", appauthor=False)


class Home:
    """Loads and saves documents under one folder, and tells `on_warning` each trouble once."""

    def __init__(self, folder: Path, on_warning: Callable[[str], None]) -> None:
        self.folder = folder
        self.on_warning = on_warning
        self.warnings: list[str] = []
        self._untouchable: set[Path] = set()

    def warn(self, message: str) -> None:
        """Tell the player, unless they have been told."""
        if message not in self.warnings:
            self.warnings.append(message)
            self.on_warning(message)

    def load(self, path: Path, model: type[Document]) -> Document | None:
        """The document, or None. One that exists but cannot be read is never overwritten."""
        try:
            return read_document(path, model)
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
        self, path: Path, fallback: Document, change: Callable[[Document], Document]
    ) -> None:
        """Apply `change` to what is stored now, so that another copy's changes are kept."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / ".lock", timeout=_LOCK_WAIT_S):
                self.save(path, change(self.load(path, type(fallback)) or fallback))
        except Timeout:
            self.warn(f"Another copy of the game is holding {path.name}, so it was not saved.")
        except OSError as error:
            self.cannot_save(error)

    def cannot_save(self, error: OSError) -> None:
        """Warn that saving has failed."""
        self.warn(f"Cannot save in {self.folder}: {error.strerror}. You can still play.")

    def _set_aside(self, path: Path) -> None:
        aside = unused(path.with_name(path.name + ".damaged"))
        try:
            path.rename(aside)
        except OSError:
            self._leave_alone(path, f"{path} is damaged, and was left as it is.")
        else:
            self.warn(f"{path.name} was damaged. It has been set aside as {aside}.")

    def _leave_alone(self, path: Path, message: str) -> None:
        self._untouchable.add(path)
        self.warn(message)
