"""What is kept of a game for replaying it, besides its result."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from pydantic import BaseModel

from rpsinc.errors import AppError
from rpsinc.storage.folder import DataFolder
from rpsinc.storage.recordings import TrueRound, files_of

RECORDING_MB_A_MINUTE = 25  # at 720p in good light; see docs/benchmarks.md


class ReplayNotes(BaseModel, frozen=True):
    """One game's videos, the corrections to its rounds that have none, and whether it is listed."""

    videos: tuple[str, ...] = ()  # as `DataFolder.name_of` gives them, the oldest first
    corrections: tuple[TrueRound, ...] = ()
    is_deleted: bool = False


class Replays(BaseModel):
    """The notes, by each game's id in the records."""

    version: int = 1
    games: dict[str, ReplayNotes] = {}


class ReplayStore:
    """The notes on replays, and the folder that the window records in."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder, self._path = folder, folder.path / "replays.json"
        self.recordings = folder.path / "recordings"

    def all(self) -> dict[str, ReplayNotes]:
        """Every game that has notes."""
        return (self._folder.load(self._path, Replays) or Replays()).games

    def of(self, game_id: str) -> ReplayNotes:
        """That game's notes."""
        return self.all().get(game_id, ReplayNotes())

    def videos(self, notes: ReplayNotes) -> list[Path]:
        """Those of a game's videos that are still there."""
        return list(filter(os.path.isfile, map(self._folder.file_named, notes.videos)))

    def add_video(self, game_id: str, video: Path) -> None:
        """Note that a game, or the next part of it, is being recorded there."""
        name = self._folder.name_of(video)
        self._change(game_id, lambda notes: {"videos": (*notes.videos, name)})

    def correct(self, game_id: str, corrections: Iterable[TrueRound]) -> None:
        """Replace the corrections to a game's rounds that are on no video."""
        self._change(game_id, lambda _: {"corrections": tuple(corrections)})

    def unlist(self, game_id: str) -> None:
        """Take a game off the list of replays. Its result stays in the records."""
        self._change(game_id, lambda _: dict(ReplayNotes(is_deleted=True)))

    def _change(self, game_id: str, changes: Callable[[ReplayNotes], dict[str, object]]) -> None:
        def changed(stored: Replays) -> Replays:
            notes = stored.games.get(game_id, ReplayNotes())
            return Replays(games=stored.games | {game_id: notes.model_copy(update=changes(notes))})

        self._folder.update(self._path, Replays(), changed)


def delete_videos(videos: Iterable[Path]) -> None:
    """Remove videos for good, with the files beside them."""
    for path in (each for video in videos for each in files_of(video)):
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise AppError(f"Cannot delete {path}: {error.strerror}.") from error
