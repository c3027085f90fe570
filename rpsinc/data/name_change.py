"""A rename or a delete, as it reaches the files outside the database."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

from game.contests.sheets import as_cell
from game.errors import FileError
from game.showdown.log import as_text
from game.showdown.party import Party
from game.stock.typed_game import DEFAULT_NAMES
from game.typed_files import read_text
from rpsinc.config.paths import native_log_path
from rpsinc.config.seats import FORMER_PLAYER, Seat, is_same
from rpsinc.data.layout import documents_in
from rpsinc.errors import AppError, DamagedError
from rpsinc.storage.files import STAGED_FILES, write_atomically, write_document
from rpsinc.storage.recordings import (
    Recording,
    delete_video,
    read_recording,
    recording_path,
    video_of,
)
from rpsinc.storage.saved import SavedSitting
from rpsinc.storage.settings import SettingsStore
from rpsinc.storage.stores import Stores


@dataclass(frozen=True)
class NameChange:
    """Making it twice does no more than making it once."""

    old_name: str
    new_name: str
    erases_hands: bool = False
    deletes_videos: bool = False

    def is_outdated(self, people: Iterable[str]) -> bool:
        """Whether somebody else has since taken the name, whose files must be left alone."""
        is_freed = not is_same(self.old_name, self.new_name)
        return is_freed and any(is_same(self.old_name, name) for name in people)

    def renamed(self, name: str) -> str:
        """What becomes of any name."""
        return self.new_name if is_same(name, self.old_name) else name

    def in_sitting(self, saved: SavedSitting) -> SavedSitting:
        """A character or a game master goes by the profile of their name, so they change too."""
        party = self._in_party(saved.sitting.party)
        return saved.model_copy(
            update={"sitting": saved.sitting.model_copy(update={"party": party})}
        )

    def make_in_files(self, stores: Stores) -> None:
        """Every file is tried. Then the first `OSError` or `AppError` is raised, if any came."""
        failures = []
        for step in self._steps(stores):
            try:
                step()
            except (OSError, AppError) as error:
                failures.append(error)
        if failures:
            raise failures[0]

    def _steps(self, stores: Stores) -> Iterator[Callable[[], object]]:
        home, videos = stores.folder.path, known_videos(stores)
        yield partial(self._make_in_settings, stores.settings)
        for stored in (each for each in stores.party.all() if stores.party.is_stored(each.path)):
            if isinstance(stored.party, FileError):
                yield partial(self._make_in_text, stored.path)
            elif stored.path.exists() and (party := self._in_party(stored.party)) != stored.party:
                yield partial(stores.party.write, stored.path, party)
        yield from (partial(self.make_in_recording, video) for video in videos)
        kept = ("*.before*", "*.json*.damaged", "results/*/*.csv", "logs/*.md")
        for path in (*documents_in(home), *(path for each in kept for path in home.rglob(each))):
            yield partial(self._make_in_text, path)
        if self.erases_hands:  # nobody can tell whose hands are in these
            staged = (path for video in videos for path in video.parent.glob(STAGED_FILES))
            for path in (*staged, *home.rglob(STAGED_FILES), *home.glob("*.db*.damaged")):
                yield partial(path.unlink, missing_ok=True)
        if self.new_name != self.old_name and native_log_path().exists():
            yield partial(os.truncate, native_log_path(), 0)

    def _make_in_settings(self, settings: SettingsStore) -> None:
        settings.refresh_seats()
        seats = tuple(self._in_seats(settings.current.seats))
        if not settings.change(**{"seats": seats} if seats != settings.current.seats else {}):
            raise AppError("The name is still in the settings, until they can be saved.")

    def make_in_recording(self, video: Path) -> None:
        """In the record beside one video."""
        try:
            recording = read_recording(video)
        except DamagedError:
            self._make_in_text(recording_path(video))
            return
        if not recording or (changed := self._in_recording(recording)) == recording:
            return
        if self.deletes_videos and shows(recording, self.old_name):
            delete_video(video)
        else:
            write_document(recording_path(video), changed)

    def _in_party(self, party: Party) -> Party:
        taken = [name for name in party.members if not is_same(name, self.old_name)]
        names = (self.new_name if n == 1 else f"{self.new_name[:37]} {n}" for n in count(1))
        free = next(name for name in names if not any(is_same(name, each) for each in taken))
        return party.renaming(self.old_name, free)

    def _in_seats(self, seats: tuple[Seat, Seat]) -> Iterator[Seat]:
        """A seat that is vacated gets a default name."""
        for side, seat in enumerate(each.renamed(self.renamed) for each in seats):
            is_free = not is_same(DEFAULT_NAMES[side], seats[1 - side].name)
            changes: dict[str, str | None] = {}
            if seat.name == FORMER_PLAYER:
                changes["name"] = DEFAULT_NAMES[side if is_free else 1 - side]
            if changes or seat.profile == FORMER_PLAYER:
                changes["profile"] = None
            yield seat.model_copy(update=changes)

    def _in_recording(self, recording: Recording) -> Recording:
        in_reason = re.compile(rf"(?i)(?:^|(?<=; )){re.escape(self.old_name)}(?=: )")
        setups = (
            each.renaming(self.old_name, self.new_name, erases_hands=self.erases_hands)
            for each in recording.setups
        )
        rounds = (
            each.model_copy(
                update={
                    "names": tuple(map(self.renamed, each.names)),
                    "void": each.void and in_reason.sub(lambda _: self.new_name, each.void),
                }
            )
            for each in recording.rounds
        )
        changes = {
            "setups": tuple(setups),
            "rounds": tuple(rounds),
            "game": recording.game and recording.game.with_players(self.renamed),
            "sitting": recording.sitting and self.in_sitting(recording.sitting),
        }
        return recording.model_copy(update=changes)

    def _make_in_text(self, path: Path) -> None:
        """In an export, or a file that we cannot parse. One that may hold their hands goes."""
        text = path.read_bytes().decode(errors="surrogateescape")
        if ".before" in path.name:
            with suppress(FileError):
                text = read_text(path)
        spelt = _SPELLINGS.get(path.suffix, _quoted)
        old = re.escape(spelt(self.old_name))
        if path.suffix == ".md" and not re.search(rf"(?im)^(Game master: {old}$|- {old}: )", text):
            return
        changed, found = re.subn(
            rf"(?i)(?<!\w){old}(?!\w|(?<=\"):)", lambda _: spelt(self.new_name), text
        )
        if found and self.erases_hands and '"points"' in text:
            path.unlink()
        elif changed != text:
            write_atomically(path, changed.encode(errors="surrogateescape"))


def known_videos(stores: Stores) -> list[Path]:
    """Wherever the game has recorded, even if only the record is still there."""
    notes, home = stores.replays.all().values(), stores.folder.path
    noted = (stores.folder.file_named(name) for each in notes for name in each.videos)
    return list(dict.fromkeys((*map(video_of, home.rglob("*.recording.json")), *noted)))


def videos_of(stores: Stores, name: str) -> list[Path]:
    """The recordings that somebody played in."""
    videos = []
    for video in filter(Path.exists, known_videos(stores)):
        with suppress(AppError):
            videos += [video] * bool((found := read_recording(video)) and shows(found, name))
    return videos


def shows(recording: Recording, name: str) -> bool:
    """Whether that person was at the table."""
    seats, saved = recording.game.seats if recording.game else (), recording.sitting
    names = [seat.name for seat in seats if not seat.opponent]
    return any(is_same(name, each) for each in (saved.sitting.party.members if saved else names))


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)


_SPELLINGS: dict[str, Callable[[str], str]] = {
    ".md": as_text,
    ".csv": lambda name: '"' + as_cell(name).replace('"', '""') + '"',
}
