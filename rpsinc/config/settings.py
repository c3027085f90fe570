"""What the game remembers between runs."""

from enum import StrEnum

from pydantic import BaseModel, Field

from calibration.lag import Lag
from game.opponents.levels import Level
from rpsinc.config.seats import Seat
from vision.referee.timing import Timing


class Pace(StrEnum):
    """How rounds follow each other."""

    BRISK = "brisk"
    STEADY = "steady"
    RELAXED = "relaxed"
    THINKING = "thinking"  # waits for a raised fist from each player


class Settings(BaseModel, frozen=True, allow_inf_nan=False):
    """The player's choices. docs/formats.md describes each field."""

    version: int = 2
    seats: tuple[Seat, Seat] = (Seat(name="Player 1"), Seat(name="Player 2"))
    level: Level = Level.NORMAL
    rules: str = "classic"
    camera: str | None = None
    directshow: bool = False
    mirrored: bool = True
    split: float = Field(default=0.5, ge=0.2, le=0.8)
    pace: Pace = Pace.STEADY
    timing: Timing = Timing()
    lag: Lag = Lag()
    forgiving: bool = False
    volume: float = Field(default=0.7, ge=0, le=1)
    muted: bool = False
    reduced_motion: bool = False
    show_chances: bool = False
    fullscreen: bool = False
    welcomed: bool = False
