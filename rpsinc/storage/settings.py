"""The stored settings. People edit them, and one bad setting costs only itself."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from game.errors import FileError
from game.mistakes import described
from game.typed_json import read_mended_json
from rpsinc.config.seats import Control, Seat, is_same
from rpsinc.config.settings import Settings
from rpsinc.storage.files import (
    DamagedError,
    NewerVersionError,
    check_version,
    modified,
    move,
    unused,
    write_document,
)
from rpsinc.storage.folder import DataFolder, cause_of

_MOST_TOLD = 12

Place = tuple[int | str, ...]


class SettingsStore:
    """The settings in force. Changes hold for this run even while they cannot be saved."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder, self._path = folder, folder.path / "settings.json"
        self._unsaved: dict[str, Any] = {}
        self.current, self._read_at = Settings(), modified(self._path)
        with self._telling("read"):
            self.current = self._read()[0] or self.current

    def change(self, **changes: Any) -> bool:
        """Set some fields, and save them with any that wait. Another copy's changes stay."""
        self.current = self.current.model_copy(update=changes)
        self._unsaved |= changes
        if self._unsaved:
            with self._telling("save"), self._folder.lock:
                stored, mistakes = self._read()
                if mistakes:
                    kept = shutil.copy(self._path, unused(self._path.with_suffix(".before.json")))
                    self._folder.warn(f"The settings file as you wrote it has been kept as {kept}.")
                write_document(
                    self._path, (stored or self.current).model_copy(update=self._unsaved)
                )
                self._unsaved = {}
        return not self._unsaved

    def seat_first(self, name: str, control: Control) -> None:
        """Make that person the one who plays alone. If they had the second seat, the two swap."""
        first, second = self.current.seats
        if is_same(name, second.name) and not is_same(name, first.name):
            second = second.model_copy(update={"name": first.name, "profile": first.profile})
        seat = first if name == first.name else Seat(name=name)
        self.change(seats=(seat.using(control), second))

    def refresh_seats(self) -> None:
        """Another copy may have renamed or deleted whoever sits here."""
        if "seats" not in self._unsaved and self._read_at != (now := modified(self._path)):
            self._read_at = now
            with self._telling("read"):
                seats = (self._read()[0] or self.current).seats
                self.current = self.current.model_copy(update={"seats": seats})

    @contextmanager
    def _telling(self, verb: str) -> Iterator[None]:
        try:
            yield
        except NewerVersionError as error:
            self._folder.warn(str(error))
        except OSError as error:
            self._folder.warn(f"Cannot {verb} {self._path}: {cause_of(error)}. You can still play.")

    def _read(self) -> tuple[Settings | None, list[str]]:
        try:
            settings, mistakes = read_settings(self._path)
        except (FileNotFoundError, NotADirectoryError):
            return None, []
        except DamagedError:
            move(self._path, aside := unused(self._path.with_suffix(".json.damaged")))
            self._folder.warn(f"{self._path.name} was damaged. It has been set aside as {aside}.")
            return None, []
        for mistake in mistakes[:_MOST_TOLD]:
            self._folder.warn(f"{self._path.name}: {mistake}")
        return settings, mistakes


def read_settings(path: Path) -> tuple[Settings, list[str]]:
    """All that is good in the file, and a sentence on each thing that is not."""
    try:
        content, slip = read_mended_json(path)
    except FileError as error:
        if isinstance(error.__cause__, OSError):
            raise error.__cause__ from None
        raise DamagedError(str(error)) from error
    if not isinstance(content, dict) or (slip and not content):
        raise DamagedError(f"{path} is damaged.")
    mistakes = [f"line {slip} is not plain JSON. It was read all the same."] if slip else []
    if "version" not in content:
        mistakes.append("it has no version. The settings were read all the same.")
    elif str(content["version"]).isdecimal():
        check_version(path, int(content["version"]), Settings().version)
    defaults = Settings().model_dump(mode="json")
    mistakes += _drop_unknown(content, defaults, ())
    while True:
        try:
            return Settings.model_validate(content), mistakes
        except ValidationError as error:
            mistake = error.errors()[0]
            place = _reset(content, defaults, mistake["loc"])
            mistakes.append(f"{_named(place)} {described(mistake)}, so its default is used.")


def _drop_unknown(content: Any, defaults: Any, place: Place) -> Iterator[str]:
    if isinstance(content, list) and isinstance(defaults, list):
        for number, pair in enumerate(zip(content, defaults, strict=False)):
            yield from _drop_unknown(*pair, (*place, number))
    elif isinstance(content, dict) and isinstance(defaults, dict):
        for number, key in enumerate(list(content)):
            if key in defaults:
                yield from _drop_unknown(content[key], defaults[key], (*place, key))
                continue
            del content[key]
            near = get_close_matches(key[:40], defaults, 1) if number < 50 else []
            guess = f" Did you mean {near[0]}?" if near else ""
            yield f"{_named((*place, key[:40]))} is not a setting.{guess}"


def _reset(content: Any, defaults: Any, place: Place) -> Place:
    """Put the default back, as deep into `place` as there is one. Gives where that was."""
    step, *rest = place
    if rest and _can_reset(content[step], defaults[step], rest[0]):
        return (step, *_reset(content[step], defaults[step], tuple(rest)))
    content[step] = defaults[step]
    return (step,)


def _can_reset(content: Any, defaults: Any, step: int | str) -> bool:
    if isinstance(step, int):
        return isinstance(content, list) and len(content) == len(defaults) > step
    return isinstance(content, dict) and step in defaults


def _named(place: Place) -> str:
    return ".".join(str(step + 1) if isinstance(step, int) else step for step in place)
