"""How hands are read in one game: the zones, the timing and the profiles."""

from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict, Field

from calibration.profile import Profile
from rpsinc.play.seats import Control, Seat
from rpsinc.storage.profiles import ProfileStore
from rpsinc.storage.settings import Settings
from vision.recogniser import Post
from vision.timing import Timing
from vision.zones import zones_for


class ReadingSetup(BaseModel):
    """`profiles` has an entry for each hand. A recording keeps all this, to be read alike."""

    model_config = ConfigDict(frozen=True)

    profiles: tuple[Profile | None, ...] = Field(default=(None, None), max_length=2)
    split: float = 0.5
    timing: Timing = Timing()

    @classmethod
    def of(cls, seats: Sequence[Seat], settings: Settings, store: ProfileStore) -> "ReadingSetup":
        """The set-up for those of `seats` that throw by hand."""
        hands = [seat for seat in seats if seat.control is Control.HAND]
        return cls(
            profiles=tuple(store.get(seat.profile) if seat.profile else None for seat in hands),
            split=settings.split,
            timing=settings.timing.forgiving() if settings.forgiving else settings.timing,
        )

    def posts(self) -> list[Post]:
        """What the recogniser is to watch."""
        posts = [
            Post(zone, timing=self.timing) for zone in zones_for(len(self.profiles), self.split)
        ]
        return [
            profile.fit(post) if profile else post
            for profile, post in zip(self.profiles, posts, strict=False)
        ]
