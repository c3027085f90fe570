"""The stored settings."""

from typing import Any

from rpsinc.config.settings import Settings
from rpsinc.storage.folder import DataFolder


class SettingsStore:
    """The settings in force. Changes hold for this run even where they cannot be saved."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._path = folder.path / "settings.json"
        self.current = folder.load(self._path, Settings) or Settings()

    def change(self, **changes: Any) -> None:
        """Set and save some fields."""
        self.current = self.current.model_copy(update=changes)
        self._folder.update(self._path, self.current, lambda old: old.model_copy(update=changes))
