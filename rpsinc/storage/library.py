"""Everything in the player's folder, in one place."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from game.errors import FileError
from game.showdown.log import markdown_log
from game.showdown.party import STARTER_PARTY, Party, load_party, party_toml
from game.showdown.sitting import Sitting
from rpsinc.storage.files import unused, write_atomically
from rpsinc.storage.home import Home, home_folder
from rpsinc.storage.profiles import ProfileStore
from rpsinc.storage.records import RecordBook
from rpsinc.storage.saved_game import SavedGame
from rpsinc.storage.saved_sitting import SavedSitting
from rpsinc.storage.saves import Shelf
from rpsinc.storage.settings import SettingsStore


class Library:
    """The stores under `RPSINC_HOME`."""

    def __init__(self, on_warning: Callable[[str], None]) -> None:
        self.home = Home(home_folder(), on_warning)
        self.settings = SettingsStore(self.home)
        self.profiles = ProfileStore(self.home)
        self.records = RecordBook(self.home)
        self.games = Shelf(self.home, "games", SavedGame)
        self.sittings = Shelf(self.home, "sittings", SavedSitting)
        self.party_path: Path = self.home.folder / "party.toml"

    def load_party(self) -> Party:
        """The party in its file. A mistake there is told, and the file is left to be mended."""
        try:
            return load_party(self.party_path) if self.party_path.exists() else STARTER_PARTY
        except FileError as error:
            self.home.on_warning(str(error))
            return STARTER_PARTY

    def save_party(self, party: Party) -> None:
        """Write the party. A file with anything of the author's that would be lost is kept too."""
        path = self.party_path
        try:
            if path.exists() and not self._is_as_we_write_it():
                kept = path.rename(unused(path.with_suffix(".before.toml")))
                self.home.warn(f"Your earlier party file has been kept as {kept}.")
            write_atomically(path, party_toml(party))
        except OSError as error:
            self.home.warn(f"Cannot save the party in {path}: {error.strerror}.")

    def export_log(self, sitting: Sitting) -> str:
        """Write a sitting's log, and give a sentence that says where, or why not."""
        try:
            path = unused(self.home.folder / "logs" / f"showdown-{datetime.now():%Y-%m-%d}.md")
            write_atomically(path, markdown_log(sitting))
        except OSError as error:
            return f"Cannot write the log in {self.home.folder}: {error.strerror}."
        return f"The sitting's log is in {path}"

    def _is_as_we_write_it(self) -> bool:
        try:
            return party_toml(load_party(self.party_path)).encode() == self.party_path.read_bytes()
        except FileError:
            return False
