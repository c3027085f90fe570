"""Lists and opens capture devices. The only code that touches a real camera."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import cv2
from cv2_enumerate_cameras import enumerate_cameras

FULL_SIZE = (1280, 720)
SMALL_SIZE = (640, 480)
_REACTIONS_ADVICE = (
    "macOS draws effects on a thumbs-down or a V sign. While the game runs, click the green "
    "camera icon in the menu bar and turn Reactions off."
)


class Device(Protocol):
    """The part of `cv2.VideoCapture` that we use."""

    def isOpened(self) -> bool:  # noqa: N802
        """Whether it opened."""

    def read(self) -> tuple[bool, Any]:
        """Wait for a BGR frame."""

    def set(self, key: int, value: float, /) -> bool:
        """Ask for a setting."""

    def release(self) -> None:
        """Let go."""


@dataclass(frozen=True)
class CameraInfo:
    """A camera that the system lists."""

    index: int
    name: str
    backend: int = cv2.CAP_ANY


def list_cameras(*, directshow: bool = False) -> list[CameraInfo]:
    """The cameras by name, without opening any. Twins get a number."""
    backends = {
        "win32": cv2.CAP_DSHOW if directshow else cv2.CAP_MSMF,
        "darwin": cv2.CAP_AVFOUNDATION,
    }
    backend = backends.get(sys.platform, cv2.CAP_V4L2)
    try:
        found = sorted(enumerate_cameras(backend), key=lambda camera: camera.index)
    except (OSError, ImportError, RuntimeError):
        return [CameraInfo(0, "Default camera", backend)]
    cameras = []
    for place, camera in enumerate(found):
        twins = sum(earlier.name == camera.name for earlier in found[:place])
        name = f"{camera.name} ({twins + 1})" if twins else camera.name
        cameras.append(CameraInfo(camera.index, name, backend))
    return cameras


def offers_directshow() -> bool:
    """Whether there is a second way to reach cameras, for those that the first cannot open."""
    return sys.platform == "win32"


def platform_advice() -> str:
    """What everybody on this system should know about its cameras, if anything."""
    return _REACTIONS_ADVICE if sys.platform == "darwin" else ""


def open_device(camera: CameraInfo) -> Device:
    """Open it. On macOS only the main thread may, since it can raise a permission dialog."""
    return cv2.VideoCapture(camera.index, camera.backend)


def ask_for(device: Device, size: tuple[int, int]) -> None:
    """Ask for a size at 30 frames a second. Uncompressed 720p often comes at only 10."""
    device.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    device.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
    device.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
    device.set(cv2.CAP_PROP_FPS, 30)


def why_closed(camera: CameraInfo) -> str:
    """What to do about a listed camera that will not open."""
    node = Path(f"/dev/video{camera.index}")
    permission = {
        "darwin": "allow it in System Settings, Privacy & Security, Camera",
        "win32": "allow desktop apps in Settings, Privacy, Camera, or turn DirectShow on",
    }.get(sys.platform, "plug it in again")
    if node.exists() and not os.access(node, os.R_OK | os.W_OK):
        return f"You may not use {camera.name}. Join the “video” group and log in again."
    return f"{camera.name} is busy or blocked. Close other programs that use it, or {permission}."
