"""Where the hands of a game come from: a camera, or a clip in its place."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Sequence

from models.hand_weights import HandWeights
from rpsinc.config.reading import ReadingSetup
from rpsinc.storage.settings import SettingsStore
from vision.capture.camera import Camera, Hardware
from vision.capture.devices import CameraInfo
from vision.capture.frames import Frame
from vision.capture.sources import Playback, Source
from vision.pipeline import FrameResult
from vision.pipeline_thread import PipelineThread
from vision.referee.verdicts import BeatVerdict
from vision.tracking.frame_reader import FrameReader

OnFrame = Callable[[Frame], None]


class VideoInput:
    """A source of hands, as the controller sees it. This base has none."""

    is_scripted = False  # whether it brings beats of its own

    @property
    def is_ready(self) -> bool:
        """Whether hands can be read from it."""
        return self.is_scripted

    @property
    def latest(self) -> FrameResult | None:
        """The newest frame, and what was read in it."""
        return None

    @property
    def trouble(self) -> str | None:
        """Why there are no usable frames just now."""
        return None

    @property
    def next_beat_in_s(self) -> float | None:
        """How long until a beat of its own, if it has one left."""
        return None

    def watch(self, setup: ReadingSetup, on_frame: OnFrame | None = None) -> None:
        """Read hands in this way, and pass each frame to `on_frame`."""

    def rest(self, *, for_long: bool = False) -> None:
        """Stop reading hands and passing frames on."""

    def expect(self, beat_s: float) -> None:
        """Judge the hands on this beat."""

    def cancel(self) -> None:
        """Give no verdict until the next `expect`."""

    def tend(self) -> None:
        """Upkeep. Call it often, from the main thread."""

    def next_verdict(self) -> BeatVerdict | None:
        """The verdict on the expected beat, once there is one."""
        return None


class LiveInput(VideoInput, ABC):
    """A source that is read as it happens, on a thread that starts when it is first watched."""

    def __init__(self, weights: HandWeights | None) -> None:
        self.weights = weights
        self.thread: PipelineThread | None = None

    @property
    def latest(self) -> FrameResult | None:
        """The newest frame, and what was read in it."""
        return self.thread.latest if self.thread else None

    @property
    def trouble(self) -> str | None:
        """Why there are no usable frames just now."""
        return self.thread.source.trouble if self.thread else None

    def tend(self) -> None:
        """Raises whatever has stopped the thread."""
        if self.thread:
            self.thread.tend()

    def close(self) -> None:
        """Let go of the source. Watching opens it afresh."""
        if self.thread:
            self.thread.close()
            self.thread = None

    @abstractmethod
    def _source(self) -> Source: ...

    def _start(self) -> PipelineThread:
        assert self.weights
        return PipelineThread(self._source(), FrameReader(self.weights)).start()

    def _opened(self, on_frame: OnFrame | None) -> PipelineThread:
        self.thread = self.thread or self._start()
        self.thread.on_frame = on_frame
        return self.thread

    def _verdict_on(self, beat_s: float | None) -> BeatVerdict | None:
        while self.thread and self.thread.verdicts:
            if (verdict := self.thread.verdicts.popleft()).beat_s == beat_s:
                return verdict  # any other is left over from before a pause
        return None


class CameraInput(LiveInput):
    """The camera that the settings name, or for this run the one `wanted`."""

    def __init__(
        self,
        settings: SettingsStore,
        weights: HandWeights | None = None,
        wanted: str | None = None,
        hardware: Hardware | None = None,
    ) -> None:
        super().__init__(weights)
        self._settings, self._wanted, self._hardware = settings, wanted, hardware
        self._beat_s: float | None = None

    @property
    def is_ready(self) -> bool:
        """Whether there is a camera, and weights to read it with."""
        return bool(self.weights and self.cameras())

    @property
    def name(self) -> str | None:
        """The camera in use."""
        return self._camera.name if self._camera else None

    @property
    def fps(self) -> float | None:
        """Its measured rate of new pictures."""
        return self._camera.fps if self._camera else None

    def cameras(self) -> list[CameraInfo]:
        """The cameras that are plugged in."""
        return self._reach().list_cameras()

    def change(self, **changes: object) -> None:
        """Change the camera's settings. All but mirroring need it opened again."""
        self._settings.change(**changes)
        if set(changes) != {"mirrored"}:
            self._wanted = None
            self.close()
        elif self._camera:
            self._camera.mirrored = self._settings.current.mirrored

    def watch(self, setup: ReadingSetup, on_frame: OnFrame | None = None) -> None:
        """Turn the camera on, if it is off."""
        self._opened(on_frame).watch(setup.zones())

    def rest(self, *, for_long: bool = False) -> None:
        """A camera is slow to open, so it goes off only for a long rest."""
        if for_long:
            self.close()
        elif self.thread:
            self._opened(None).watch([])

    def expect(self, beat_s: float) -> None:
        """Frames are stamped on the controller's clock, so the beat needs no translating."""
        self._beat_s = beat_s
        if self.thread:
            self.thread.expect(beat_s)

    def cancel(self) -> None:
        """Forget the beat."""
        if self.thread:
            self.thread.cancel()

    def next_verdict(self) -> BeatVerdict | None:
        """The verdict on the expected beat, once there is one."""
        return self._verdict_on(self._beat_s)

    @property
    def _camera(self) -> Camera | None:
        source = self.thread.source if self.thread else None
        return source if isinstance(source, Camera) else None

    def _reach(self) -> Hardware:
        return self._hardware or Hardware.real(directshow=self._settings.current.directshow)

    def _source(self) -> Source:
        settings = self._settings.current
        is_present = any(each.name == settings.camera for each in self.cameras())
        wanted = self._wanted or (settings.camera if is_present else None)
        return Camera(self._reach(), wanted, mirrored=settings.mirrored)


class ClipInput(LiveInput):
    """A clip with its beats, at real speed. It plays only while a verdict is expected."""

    is_scripted = True

    def __init__(
        self, frames: Callable[[], Iterable[Frame]], beats: Sequence[float], weights: HandWeights
    ) -> None:
        super().__init__(weights)
        self._frames, self._all_beats, self._beats = frames, beats, deque(beats)
        self._setup: ReadingSetup | None = None

    @property
    def next_beat_in_s(self) -> float | None:
        """By the clip's own position, which stands still in a pause."""
        return self._beats[0] - self.thread.source.now() if self.thread and self._beats else None

    def watch(self, setup: ReadingSetup, on_frame: OnFrame | None = None) -> None:
        """Go on from where it has got to. With the same set-up, that is in mid-throw."""
        thread = self._opened(on_frame)
        if setup != self._setup:
            self._setup = setup
            self._beats = deque(each for each in self._beats if each >= thread.source.now())
            thread.watch(setup.zones())
            for beat_s in self._beats:  # all at once, so that none depends on the window's speed
                thread.expect(beat_s)

    def rest(self, *, for_long: bool = False) -> None:  # noqa: ARG002
        """It keeps its place, however long the rest."""
        if self.thread:
            self._opened(None).set_paused(True)

    def expect(self, beat_s: float) -> None:  # noqa: ARG002
        """Play on to its next beat."""
        if self.thread:
            self.thread.set_paused(False)

    def cancel(self) -> None:
        """Pause."""
        if self.thread:
            self.thread.set_paused(True)

    def next_verdict(self) -> BeatVerdict | None:
        """The verdict on its next beat, once there is one."""
        if self._beats and (verdict := self._verdict_on(self._beats[0])):
            self._beats.popleft()
            return verdict
        return None

    def close(self) -> None:
        """Rewind."""
        super().close()
        self._beats, self._setup = deque(self._all_beats), None

    def _source(self) -> Source:
        return Playback(self._frames())
