"""How hands are read in one game: the zones, the timing and the profiles."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from calibration.profile import Profile
from rpsinc.config.settings import Settings
from vision.pipeline import ZoneConfig
from vision.referee.timing import Timing
from vision.tracking.zones import zones_for


class ReadingSetup(BaseModel, frozen=True):
    """How to read a game's hands, with an entry in `profiles` for each. A recording keeps it."""

    profiles: tuple[Profile | None, ...] = Field(default=(None, None), max_length=2)
    split: float = 0.5
    timing: Timing = Timing()

    @classmethod
    def of(cls, profiles: Sequence[Profile | None], settings: Settings) -> "ReadingSetup":
        """The set-up for hands with these profiles."""
        timing = settings.timing.forgiving() if settings.forgiving else settings.timing
        return cls(profiles=tuple(profiles), split=settings.split, timing=timing)

    def zones(self) -> list[ZoneConfig]:
        """What the pipeline is to watch."""
        zones = zones_for(len(self.profiles), self.split)
        plain = (ZoneConfig(zone, timing=self.timing) for zone in zones)
        return [
            profile.fit(zone) if profile else zone
            for profile, zone in zip(self.profiles, plain, strict=False)
        ]
