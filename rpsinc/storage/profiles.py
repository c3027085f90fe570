"""The stored profiles, one file each."""

import hashlib
import unicodedata
from pathlib import Path

from calibration.profile import Profile
from rpsinc.errors import AppError
from rpsinc.play.seats import LONGEST_NAME
from rpsinc.storage.home import Home


def clean_name(typed: str) -> str:
    """A player's name as it is kept: in any script, but on one line."""
    printable = "".join(
        c for c in typed if unicodedata.category(c) not in {"Cc", "Cs"} or c == "\t"
    )
    name = unicodedata.normalize("NFC", " ".join(printable.split()))
    if not 0 < len(name) <= LONGEST_NAME:
        raise AppError(f"A name needs from 1 to {LONGEST_NAME} characters.")
    return name


class ProfileStore:
    """Names that differ only in letter case are the same person."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._folder = home.folder / "profiles"

    def all(self) -> list[Profile]:
        """Every profile, by name."""
        loaded = (self._home.load(path, Profile) for path in self._folder.glob("*.json"))
        return sorted(filter(None, loaded), key=lambda profile: profile.name.casefold())

    def get(self, name: str) -> Profile | None:
        """The profile of that name."""
        return self._home.load(self._path(name), Profile)

    def require(self, name: str) -> Profile:
        """The profile of that name, which must exist."""
        if profile := self.get(name):
            return profile
        raise AppError(f"There is no profile named {name}. See them with: rpsinc profiles")

    def save(self, profile: Profile) -> bool:
        """Whether it was saved, in place of any of the same name."""
        self.get(profile.name)  # sets a damaged one aside, and protects a newer one
        return self._home.save(self._path(profile.name), profile)

    def delete(self, name: str) -> None:
        """Remove the profile of that name."""
        self.require(name)
        try:
            self._path(name).unlink()
        except OSError as error:
            raise AppError(f"Cannot delete the profile {name}: {error.strerror}.") from error

    def _path(self, name: str) -> Path:
        # A digest, so that no name can be a path, or a name that some file system forbids.
        digest = hashlib.sha256(clean_name(name).casefold().encode()).hexdigest()
        return self._folder / f"{digest[:16]}.json"
