"""A webcam that keeps only its newest frame, notices when it fails, and reconnects."""

import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from vision.capture import devices
from vision.capture.devices import CameraInfo, Device
from vision.capture.frames import Frame, from_opencv
from vision.capture.sources import WAIT_S

STARTING = "Starting the camera…"
NO_CAMERA = "No camera was found. Plug one in."
UNPLUGGED = "The camera has stopped. Check its cable; the game will wait."
FROZEN = "The camera's picture is frozen or covered. Uncover it, or plug it in again."
TOO_SLOW = "The camera is too slow to follow a hand. Add light, or close other programs."
SLOWEST_FPS = 6
GOOD_FPS = 20
_WARM_UP_FRAMES = 3  # the first frames are often black or green


@dataclass(frozen=True)
class Timeouts:
    """How long a camera is given, in seconds."""

    opening_s: float = 25.0
    first_frame_s: float = 4.0
    stale_s: float = 0.7
    dead_s: float = 3.0
    retry_s: float = 1.5
    rate_s: float = 1.5


@dataclass(frozen=True)
class Hardware:
    """How cameras are reached. Tests put a scripted device here."""

    list_cameras: Callable[[], list[CameraInfo]] = devices.list_cameras
    open_device: Callable[[CameraInfo], Device] = devices.open_device
    opens_on_main_thread: bool = sys.platform == "darwin"
    timeouts: Timeouts = Timeouts()

    @classmethod
    def real(cls, *, directshow: bool) -> "Hardware":
        """This machine's cameras."""
        return cls(partial(devices.list_cameras, directshow=directshow))


class Camera:
    """A webcam as a `Source`. `wanted` is a name or number, or None for the first that works."""

    ended = False

    def __init__(self, hardware: Hardware, wanted: str | None, *, mirrored: bool = True) -> None:
        self.mirrored = mirrored
        self._hardware, self._wanted = hardware, wanted
        self._connection: _Connection | None = None
        self._failure: str | None = None
        self._retry_at = 0.0
        self._attempts = 0

    @property
    def name(self) -> str | None:
        """The camera in use."""
        return self._connection.info.name if self._connection else None

    @property
    def fps(self) -> float | None:
        """The measured rate of new pictures."""
        return self._connection.fps if self._connection else None

    @property
    def trouble(self) -> str | None:
        """What is wrong, if anything."""
        connection = self._connection
        if connection is None or connection.fresh_at is None:
            return self._failure or STARTING
        return connection.trouble()

    def now(self) -> float:
        """The system's clock, so that a change of camera makes no break in time."""
        return time.monotonic()

    def next_frame(self) -> Frame | None:
        """The newest frame not yet taken."""
        connection = self._connection
        if connection is None:
            time.sleep(WAIT_S)
            return None
        if (newest := connection.take()) is None:
            return None
        return Frame(newest[0], from_opencv(newest[1], mirrored=self.mirrored))

    def poll(self) -> None:
        """Drop a dead connection, and make a new one when it is time."""
        if self._connection and self._connection.fresh_at:
            self._wanted = self._connection.info.name  # after a replug, come back to this one
        if self._connection and (failure := self._connection.failure()):
            self._connection.stop()
            self._connection, self._failure = None, failure
            self._retry_at = self.now() + self._hardware.timeouts.retry_s
        if self._connection is None and self.now() >= self._retry_at:
            self._connect()

    def set_paused(self, paused: bool) -> None:
        """The world does not pause."""

    def close(self) -> None:
        """Let go of the camera."""
        self._retry_at = np.inf
        if self._connection:
            self._connection.stop(wait_s=1.0)
            self._connection = None

    def _connect(self) -> None:
        listed = self._hardware.list_cameras()
        candidates = matching(listed, self._wanted) if self._wanted else listed
        if not candidates:
            self._failure = UNPLUGGED if self._attempts else NO_CAMERA
            self._retry_at = self.now() + self._hardware.timeouts.retry_s
            return
        self._connection = _Connection(candidates[self._attempts % len(candidates)], self._hardware)
        self._attempts += 1


def matching(cameras: list[CameraInfo], wanted: str) -> list[CameraInfo]:
    """The cameras with that number or name, or failing that with it in their name."""
    exact = [camera for camera in cameras if wanted in {camera.name, str(camera.index)}]
    if exact or wanted.isdecimal():
        return exact
    return [camera for camera in cameras if wanted.casefold() in camera.name.casefold()]


class _Connection:
    """One opening of a device, read by its own thread. A hung one can be abandoned."""

    def __init__(self, info: CameraInfo, hardware: Hardware) -> None:
        self.info = info
        self.fresh_at: float | None = None
        self._hardware, self._timeouts = hardware, hardware.timeouts
        self._arrived = threading.Condition()
        self._newest: tuple[float, np.typing.NDArray[np.uint8]] | None = None
        self._arrivals: deque[float] = deque(maxlen=24)
        self._repeated_at = 0.0
        self._ended_by: str | None = None
        self._stopped = False
        device = hardware.open_device(info) if hardware.opens_on_main_thread else None
        self._give_up_at = time.monotonic() + self._timeouts.opening_s
        self._thread = threading.Thread(target=self._run, args=[device], name="camera", daemon=True)
        self._thread.start()

    @property
    def fps(self) -> float | None:
        gaps = np.diff(list(self._arrivals))
        return float(1 / max(np.median(gaps), 1e-3)) if len(gaps) >= 4 else None

    def take(self) -> tuple[float, np.typing.NDArray[np.uint8]] | None:
        with self._arrived:
            self._arrived.wait_for(lambda: self._newest is not None, WAIT_S)
            newest, self._newest = self._newest, None
        return newest

    def trouble(self) -> str | None:
        now = time.monotonic()
        if self.fresh_at is None or now - self.fresh_at > self._timeouts.stale_s:
            return FROZEN if now - self._repeated_at < self._timeouts.stale_s else UNPLUGGED
        return TOO_SLOW if (self.fps or np.inf) < SLOWEST_FPS else None

    def failure(self) -> str | None:
        """Why this connection is beyond hope, if it is."""
        if self._ended_by or time.monotonic() < self._give_up_at:
            return self._ended_by
        trouble = self.trouble()
        return trouble if self.fresh_at or trouble == FROZEN else devices.why_closed(self.info)

    def stop(self, wait_s: float = 0) -> None:
        self._stopped = True
        self._thread.join(wait_s)

    def _run(self, opened: Device | None) -> None:
        device = opened or self._hardware.open_device(self.info)
        try:
            if not device.isOpened():
                self._ended_by = devices.why_closed(self.info)
                return
            self._negotiate(device)
            self._read_for(device, np.inf)
        except cv2.error:
            self._ended_by = UNPLUGGED
        finally:
            device.release()

    def _negotiate(self, device: Device) -> None:
        """Keep the full size unless the small one is measurably faster."""
        full_fps = self._try_size(device, devices.FULL_SIZE)
        if full_fps < GOOD_FPS and self._try_size(device, devices.SMALL_SIZE) <= 1.3 * full_fps:
            self._try_size(device, devices.FULL_SIZE)

    def _try_size(self, device: Device, size: tuple[int, int]) -> float:
        if self._stopped:
            return 0.0
        self._give_up_at = time.monotonic() + self._timeouts.first_frame_s
        devices.ask_for(device, size)
        for _ in range(_WARM_UP_FRAMES):
            device.read()
        self._arrivals.clear()
        self._read_for(device, self._timeouts.rate_s)
        return self.fps or 0.0

    def _read_for(self, device: Device, seconds: float) -> None:
        until = time.monotonic() + seconds
        last_sample = None
        while not self._stopped and time.monotonic() < until:
            worked, picture = device.read()
            now = time.monotonic()
            if not worked or picture is None or picture.size == 0:
                time.sleep(0.02)
                continue
            # No sensor gives the same picture twice, and a frozen pump would pass for a rock.
            sample, previous = picture[::8, ::8].tobytes(), last_sample
            last_sample = sample
            if sample == previous:
                self._repeated_at = now
                time.sleep(0.005)
            elif previous is not None:
                self._deliver(now, picture)

    def _deliver(self, now: float, picture: np.typing.NDArray[np.uint8]) -> None:
        self._arrivals.append(now)
        self.fresh_at, self._give_up_at = now, now + self._timeouts.dead_s
        with self._arrived:
            self._newest = now, picture
            self._arrived.notify()
