"""The stored profiles, one file each."""

import hashlib
from pathlib import Path

from calibration.profile import Profile
from rpsinc.config.seats import one_line
from rpsinc.errors import AppError
from rpsinc.storage.folder import DataFolder


class ProfileStore:
    """The folder of profiles. Names that differ only in letter case are the same person."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._profiles = folder.path / "profiles"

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

    def save(self, profile: Profile) -> bool:
        """Whether it was saved, in place of any of the same name."""
        self.get(profile.name)  # sets a damaged one aside, and protects a newer one
        return self._folder.save(self._path(profile.name), profile)

    def delete(self, name: str) -> None:
        """Remove the profile of that name."""
        self.require(name)
        try:
            self._path(name).unlink()
        except OSError as error:
            raise AppError(f"Cannot delete the profile {name}: {error.strerror}.") from error

    def _path(self, name: str) -> Path:
        # A digest, so that no name can be a path, or a name that some file system forbids.
        digest = hashlib.sha256(one_line(name).casefold().encode()).hexdigest()
        return self._profiles / f"{digest[:16]}.json"
