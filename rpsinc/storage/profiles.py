"""The stored profiles, one file each."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from calibration.profile import Example, Profile
from game.text import one_line
from rpsinc.config.seats import Seat
from rpsinc.errors import AppError
from rpsinc.storage.folder import DataFolder


class ProfileStore:
    """The folder of profiles. Names that differ only in letter case are the same person."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._profiles = folder.path / "profiles"
        self.guests: dict[str, tuple[Example, ...]] = {}  # what the unnamed taught, for this run

    def all(self) -> list[Profile]:
        """Every profile, by name."""
        loaded = (self._folder.load(path, Profile) for path in self._profiles.glob("*.json"))
        return sorted(filter(None, loaded), key=lambda profile: profile.name.casefold())

    def get(self, name: str) -> Profile | None:
        """The profile of that name."""
        return self._folder.load(self._path(name), Profile)

    def require(self, name: str) -> Profile:
        """The profile of that name, which must exist."""
        if profile := self.get(name):
            return profile
        raise AppError(f"There is no profile named {name}. See them with: rpsinc profiles")

    def of(self, seat: Seat) -> Profile:
        """The profile chosen for that seat, or else the player's own, which may be blank."""
        chosen = self.get(seat.profile) if seat.profile else None
        return chosen or self.get(seat.name) or Profile(name=seat.name)

    def save(self, calibrated: Profile) -> bool:
        """Whether a calibration was saved, in place of any under the same name."""
        changes = {key: getattr(calibrated, key) for key in ("name", "delay_s", "examples")}
        return self._update(calibrated.name, changes)

    def change(self, name: str, **changes: Any) -> bool:
        """Set some fields, and say whether they were saved. A profile left blank is removed."""
        is_saved = self._update(name, changes)
        if is_saved and (saved := self.get(name)) and saved.is_blank:
            with suppress(OSError):
                self._path(name).unlink()
        return is_saved

    def rename(self, name: str, new_name: str) -> bool:
        """Move any profile of that name to another. True if it was saved."""
        if not (profile := self.get(name)):
            return True
        is_saved = self._update(new_name, {**dict(profile), "name": new_name})
        if is_saved and self._path(name) != self._path(new_name):
            self.delete(name)
        return is_saved

    def delete(self, name: str) -> None:
        """Remove the profile of that name."""
        self.require(name)
        try:
            self._path(name).unlink()
        except OSError as error:
            raise AppError(f"Cannot delete the profile {name}: {error.strerror}.") from error

    def _update(self, name: str, changes: dict[str, Any]) -> bool:
        blank = Profile(name=name)
        return self._folder.update(
            self._path(name), blank, lambda old: old.model_copy(update=changes)
        )

    def _path(self, name: str) -> Path:
        # A digest, so that no name can be a path, or a name that some file system forbids.
        digest = hashlib.sha256(one_line(name).casefold().encode()).hexdigest()
        return self._profiles / f"{digest[:16]}.json"
