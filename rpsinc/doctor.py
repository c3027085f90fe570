"""Tries everything that the game needs, and says what to do about whatever fails."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pygame

from calibration.checks import check_light, check_rate
from models.hand_weights import weights_at_hand
from rpsinc.config.paths import native_log_path
from rpsinc.errors import PLAIN_ERRORS, AppError
from rpsinc.storage.stores import Stores
from rpsinc.ui.kit.speaker import Speaker
from rpsinc.ui.kit.window import start_display
from vision.capture.camera import STARTING, Camera, Hardware
from vision.capture.devices import platform_advice
from vision.capture.frames import Frame
from vision.detection.classifier import known_trunk
from vision.detection.landmarker import Landmarker


@dataclass(frozen=True)
class Finding:
    """The result of one check. A "note" does not stop a game, and a "problem" stops some."""

    subject: str
    status: Literal["ok", "note", "problem"]
    detail: str


def examine(model: Path | None) -> list[Finding]:
    """Every check. Nothing is downloaded."""
    warnings: list[str] = []
    stores = Stores(warnings.append)
    hardware = Hardware.real(directshow=stores.settings.current.directshow)
    return [
        *examine_cameras(hardware),
        _weights(model),
        _display(),
        _sound(),
        *_storage(stores, warnings),
    ]


def examine_cameras(hardware: Hardware) -> Iterator[Finding]:
    """Open each camera in turn, and watch it for a moment."""
    cameras = hardware.list_cameras()
    if not cameras:
        advice = "Plug one in, or try: rpsinc demo, or: rpsinc play --source keyboard"
        yield Finding("Camera", "problem", f"No camera was found. {advice}")
    for info in cameras:
        with closing(Camera(hardware, str(info.index))) as camera:
            frame = _watch(camera, 2 * hardware.timeouts.rate_s)
            trouble, fps = camera.trouble, camera.fps
        name = f"{info.index} ({info.name})"
        if trouble or frame is None:
            yield Finding("Camera", "problem", f"{name}: {trouble}")
            continue
        checks = check_rate(fps), check_light(frame.picture)
        height, width = frame.picture.shape[:2]
        detail = f"{name}: {width}x{height}. {' '.join(check.advice for check in checks)}"
        yield Finding("Camera", "ok" if all(check.is_fine for check in checks) else "note", detail)
    if advice := platform_advice():
        yield Finding("Camera", "note", advice)


def _watch(camera: Camera, seconds: float) -> Frame | None:
    """The last frame, `seconds` after the camera has started or failed to."""
    frame, until = None, float("inf")
    while time.monotonic() < until:
        camera.poll()
        frame = camera.next_frame() or frame
        if camera.trouble != STARTING:
            until = min(until, time.monotonic() + seconds)
    return frame


def _weights(model: Path | None) -> Finding:
    try:
        weights = weights_at_hand(model)
        if weights is None:
            return Finding("Weights", "note", "Not here yet. They are downloaded on first use.")
        Landmarker(weights, most_hands=1, tracking=False).close()
    except PLAIN_ERRORS as error:
        return Finding("Weights", "problem", str(error))
    if known_trunk(weights) is None:
        less = "Hands are read by their joints alone, which is less sure."
        return Finding("Weights", "note", f"{weights.path} is not the usual network. {less}")
    return Finding("Weights", "ok", f"{weights.path} loads in MediaPipe.")


def _display() -> Finding:
    try:
        driver = start_display()
    except AppError as error:
        return Finding("Display", "problem", str(error))
    width, height = pygame.display.get_desktop_sizes()[0]
    return Finding("Display", "ok", f"{width}x{height}, through {driver}.")


def _sound() -> Finding:
    if Speaker().trouble:
        advice = "No audio device works, so the game will be silent. Check the system's output."
        return Finding("Sound", "note", advice)
    return Finding("Sound", "ok", "An audio device opens.")


def _storage(stores: Stores, warnings: list[str]) -> Iterator[Finding]:
    folder = stores.folder.path
    profiles, games = stores.profiles.all(), stores.games.unfinished()
    stores.records.rivalries()
    stores.sittings.unfinished()
    stores.party.load()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(bytes(4096))
    except OSError as error:
        advice = "Free some space, or set RPSINC_HOME to another folder."
        yield Finding("Storage", "problem", f"Cannot write in {folder}: {error.strerror}. {advice}")
    else:
        holds = f"{len(profiles)} profiles, {len(games)} unfinished games"
        yield Finding("Storage", "ok", f"{folder}: {holds}.")
    yield Finding("Storage", "ok", f"The libraries log to {native_log_path()}.")
    for warning in warnings:
        yield Finding("Storage", "note", warning)
