"""Showdown's party file, and the logs of its sittings."""

import shutil
from datetime import datetime

from game.errors import FileError
from game.showdown.log import markdown_log
from game.showdown.party import STARTER_PARTY, Party, load_party, party_toml
from game.showdown.sitting import Sitting
from rpsinc.errors import AppError
from rpsinc.storage.files import unused, write_atomically
from rpsinc.storage.folder import DataFolder


class PartyStore:
    """The party file at `path`, which its author may also edit by hand."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self.path = folder.path / "party.toml"

    def load(self) -> Party:
        """The party. A mistake in its file is told, and the file is left to be mended."""
        try:
            return load_party(self.path) if self.path.exists() else STARTER_PARTY
        except FileError as error:
            self._folder.on_warning(str(error))
            return STARTER_PARTY

    def save(self, party: Party) -> None:
        """Write the party. A file with anything of the author's that would be lost is kept too."""
        try:
            if self.path.exists() and not self._is_as_we_write_it():
                kept = shutil.copyfile(self.path, unused(self.path.with_suffix(".before.toml")))
                self._folder.warn(f"Your earlier party file has been kept as {kept}.")
            write_atomically(self.path, party_toml(party))
        except OSError as error:
            self._folder.warn(f"Cannot save the party in {self.path}: {error.strerror}.")

    def export_log(self, sitting: Sitting) -> str:
        """Write a sitting's log, and give a sentence that says where."""
        logs = self._folder.path / "logs"
        try:
            path = unused(logs / f"showdown-{datetime.now():%Y-%m-%d}.md")
            write_atomically(path, markdown_log(sitting))
        except OSError as error:
            raise AppError(f"Cannot write the log in {logs}: {error.strerror}.") from error
        return f"The sitting's log is in {path}"

    def _is_as_we_write_it(self) -> bool:
        try:
            return party_toml(load_party(self.path)).encode() == self.path.read_bytes()
        except FileError:
            return False
