"""Showdown's party files, which sitting is whose, and the logs of sittings."""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import count
from pathlib import Path

from game.errors import FileError, GameError
from game.showdown.log import markdown_log
from game.showdown.party import STARTER_PARTY, Party, load_party, party_toml
from game.showdown.sitting import Sitting
from rpsinc.errors import AppError
from rpsinc.storage.files import unused, write_atomically
from rpsinc.storage.folder import DataFolder
from rpsinc.storage.saved import SavedSitting
from rpsinc.storage.saves import SaveStore, Unfinished, modified


@dataclass(frozen=True)
class StoredParty:
    """A party's file, what it holds, and its saved sittings, the latest first."""

    path: Path
    party: Party
    sittings: list[Unfinished[SavedSitting]]


class PartyStore:
    """The party files, which their authors may also edit by hand."""

    def __init__(self, folder: DataFolder, sittings: SaveStore[SavedSitting]) -> None:
        self._folder, self._sittings = folder, sittings
        self._first, self._others = folder.path / "party.toml", folder.path / "parties"

    @cached_property
    def path(self) -> Path:
        """The file of the party at the table. Until one is chosen, that is the last one used."""
        used = {path: modified(path) for path in self._files()}
        for each in self._sittings.unfinished():
            if (path := self._owner(each.document)) in used:
                used[path] = max(used[path], modified(each.file.path))
        return max(used, key=used.__getitem__, default=self._first)

    def load(self) -> Party:
        """The party at the table."""
        return self._read(self.path)

    def all(self) -> list[StoredParty]:
        """Every party that has a file or a sitting, and the one at the table."""
        played = (self._owner(each.document) for each in self._sittings.unfinished())
        paths = {self._folder.name_of(p): p for p in (*self._files(), *played, self.path)}
        return [StoredParty(p, self._read(p), self._sittings_of(p)) for p in paths.values()]

    def sittings(self, party: Party) -> list[Unfinished[SavedSitting]]:
        """Those of the party at the table. One that names no file is known by its characters."""
        return self._sittings_of(self.path, party)

    def up_to_date(self, saved: SavedSitting) -> SavedSitting:
        """A sitting with the edits since made to the party at the table, if that is its own."""
        name = self._folder.name_of(self.path)
        with suppress(GameError):  # no file, a mistake in it, or two people with one name
            party = load_party(self.path)
            if saved.party_file == name or _shares_a_character(saved, party):
                return saved.following(party, name)
        return saved

    def rename_character(self, party: Party, name: str, new_name: str) -> None:
        """Carry a new name into the party's sittings, which would else take it for a newcomer."""
        for each in self.sittings(party) if name != new_name else ():
            if saved := self._sittings.reopen(each.file):
                with suppress(GameError):  # somebody who has left has that name
                    renamed = saved.sitting.renaming(name, new_name)
                    each.file.save(saved.model_copy(update={"sitting": renamed}))
                each.file.release()

    def choose(self, path: Path) -> None:
        """Bring that party to the table, and open on it next time."""
        self.path = path
        if self.is_stored(path):
            with suppress(OSError):
                os.utime(path)

    def is_stored(self, path: Path) -> bool:
        """Whether a party's file is one of ours, and not one that was named for a run."""
        return path == self._first or path.parent == self._others

    def save(self, party: Party) -> None:
        """Write the party. A file with anything of the author's that would be lost is kept too."""
        try:
            self._keep_what_was_typed(self.path)
            write_atomically(self.path, party_toml(party))
        except OSError as error:
            self._folder.warn(f"Cannot save the party in {self.path}: {error.strerror}.")

    def add(self) -> None:
        """Bring a new party to the table."""
        if not self.path.exists():  # or the one that was there would be on no list
            self.save(self.load())
        taken = [each.party.name for each in self.all()]
        names = (f"Party {number}" for number in count(len(taken) + 1))
        self.path = unused(self._others / "party.toml")
        self.save(STARTER_PARTY.revised(name=next(each for each in names if each not in taken)))

    def delete(self, path: Path) -> None:
        """Forget a party. A file that is somebody's own is left, or kept under another name."""
        try:
            if self.is_stored(path):
                self._keep_what_was_typed(path)
                path.unlink(missing_ok=True)
        except OSError as error:
            raise AppError(f"Cannot delete {path}: {error.strerror}.") from error
        if path == self.path:
            del self.path

    def export_log(self, sitting: Sitting) -> str:
        """Write a sitting's log, and give a sentence that says where."""
        logs = self._folder.path / "logs"
        try:
            path = unused(logs / f"showdown-{datetime.now():%Y-%m-%d}.md")
            write_atomically(path, markdown_log(sitting))
        except OSError as error:
            raise AppError(f"Cannot write the log in {logs}: {error.strerror}.") from error
        return f"The sitting's log is in {path}"

    def _files(self) -> list[Path]:
        others = (
            path
            for path in self._others.glob("*.toml")
            if ".before" not in path.name and path.name[0] != "."
        )
        return [self._first] * self._first.exists() + sorted(others, key=lambda path: path.stem)

    def _owner(self, saved: SavedSitting) -> Path:
        return self._folder.file_named(saved.party_file) if saved.party_file else self._first

    def _sittings_of(
        self, path: Path, party: Party | None = None
    ) -> list[Unfinished[SavedSitting]]:
        name_of, is_given = self._folder.name_of, path.parent != self._others

        def is_its(saved: SavedSitting) -> bool:
            is_alike = is_given and party and _shares_a_character(saved, party)
            return name_of(self._owner(saved)) == name_of(path) or bool(
                is_alike and not saved.party_file
            )

        return [each for each in self._sittings.unfinished() if is_its(each.document)]

    def _read(self, path: Path) -> Party:
        """A mistake in a file is told, and the file is left to be mended."""
        try:
            if path.exists():
                return load_party(path)
        except FileError as error:
            self._folder.on_warning(str(error))
        sittings = self._sittings_of(path)
        return sittings[0].document.sitting.party if sittings else STARTER_PARTY

    def _keep_what_was_typed(self, path: Path) -> None:
        with suppress(FileError):
            if not path.exists() or party_toml(load_party(path)).encode() == path.read_bytes():
                return
        kept = shutil.copyfile(path, unused(path.with_suffix(".before.toml")))
        self._folder.warn(f"Your earlier party file has been kept as {kept}.")


def _shares_a_character(saved: SavedSitting, party: Party) -> bool:
    names = {each.name for each in party.characters}
    return any(each.name in names for each in saved.sitting.party.characters)
