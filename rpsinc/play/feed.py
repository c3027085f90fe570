"""Where a game's video comes from, and the one watcher that reads it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from models.hand_weights import HandWeights
from rpsinc.storage.settings import Settings
from vision.camera import Camera, Hardware
from vision.frames import Frame
from vision.sources import Playback, Source
from vision.watcher import Watcher


@dataclass(frozen=True)
class ClipFeed:
    """A clip in place of a camera. With no `beats`, the game counts down as it would live."""

    frames: Callable[[], Iterable[Frame]]
    beats: Sequence[float] | None = None


class Eyes:
    """Opens the camera or clip when a screen needs it, and closes it when none does."""

    def __init__(
        self,
        *,
        model: Path | None = None,
        weights: HandWeights | None = None,
        clip: ClipFeed | None = None,
        camera: str | None = None,
        hardware: Hardware | None = None,
    ) -> None:
        self.model, self.weights, self.clip = model, weights, clip
        self.camera = camera  # named for this run, in place of the remembered one
        self.watcher: Watcher | None = None
        self._hardware = hardware

    def hardware(self, settings: Settings) -> Hardware:
        """How cameras are reached."""
        return self._hardware or Hardware.real(directshow=settings.directshow)

    def can_see(self, settings: Settings) -> bool:
        """Whether there is a camera or a clip."""
        return bool(self.clip or self.hardware(settings).list_cameras())

    def open(self, settings: Settings) -> Watcher:
        """The watcher, started if need be. The weights must have been fetched."""
        assert self.weights
        self.watcher = self.watcher or Watcher(self._source(settings), self.weights)
        return self.watcher

    def rest(self) -> None:
        """Stop reading hands, but keep the camera open."""
        if self.watcher:
            self.watcher.watch([])

    def close(self) -> None:
        """Turn the camera off."""
        if self.watcher:
            self.watcher.close()
            self.watcher = None

    def _source(self, settings: Settings) -> Source:
        if self.clip:
            return Playback(self.clip.frames())
        hardware = self.hardware(settings)
        is_present = any(each.name == settings.camera for each in hardware.list_cameras())
        wanted = self.camera or (settings.camera if is_present else None)
        return Camera(hardware, wanted, mirrored=settings.mirrored)
