"""What the game remembers between runs."""

from enum import StrEnum
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from game.opponents.levels import Level
from rpsinc.play.seats import Seat
from rpsinc.storage.home import Home
from vision.timing import Timing


class Pace(StrEnum):
    """How rounds follow each other."""

    BRISK = "brisk"
    STEADY = "steady"
    RELAXED = "relaxed"
    THINKING = "thinking"  # waits for a raised fist from each player


class Settings(BaseModel):
    """docs/formats.md describes each field."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    version: int = 1
    seats: tuple[Seat, Seat] = (Seat(name="Player 1"), Seat(name="Player 2"))
    level: Level = Level.NORMAL
    rules: str = "classic"
    camera: str | None = None
    directshow: bool = False
    mirrored: bool = True
    split: float = Field(default=0.5, ge=0.2, le=0.8)
    pace: Pace = Pace.STEADY
    timing: Timing = Timing()
    forgiving: bool = False
    volume: float = Field(default=0.7, ge=0, le=1)
    muted: bool = False
    reduced_motion: bool = False
    show_chances: bool = False
    fullscreen: bool = False
    welcomed: bool = False


class SettingsStore:
    """The settings in force. Changes hold for this run even where they cannot be saved."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._path = home.folder / "settings.json"
        self.current = home.load(self._path, Settings) or Settings()

    def change(self, **changes: Any) -> None:
        """Set and save some fields."""
        self.current = self.current.model_copy(update=changes)
        self._home.update(self._path, self.current, lambda old: old.model_copy(update=changes))
