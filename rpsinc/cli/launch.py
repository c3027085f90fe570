"""Opens the window for a command, with the source that it asked for."""

import re
import tempfile
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import click

from rpsinc.cli.options import hand_weights, named_model
from rpsinc.cli.terminal import progress, warn
from rpsinc.errors import AppError
from rpsinc.play.lobby import Lobby
from rpsinc.play.video import CameraInput, ClipInput
from rpsinc.replay.footage import Footage
from rpsinc.storage.stores import Stores
from rpsinc.ui.app import App
from rpsinc.ui.kit.window import Window
from rpsinc.ui.screens.menu import Menu
from vision.capture.camera import Hardware, matching


def open_lobby(
    source: str | None = None,
    beats: Sequence[float] | None = None,
    hands: int = 2,
    record_in: Path | None = None,
) -> Lobby:
    """A lobby on the camera or clip that `source` names. A clip with no beats is searched."""
    stores, clip = Stores(warn), None
    _check_recordable(record_in, source)
    device = re.fullmatch(r"(?:/dev/video)?(\d+)", source or "")
    if source and not device and Path(source).exists():
        clip = _clip(Footage.open(Path(source)), beats, hands)
        camera = CameraInput(stores.settings, clip.weights)
    elif source == "keyboard":
        camera = CameraInput(stores.settings, hardware=Hardware(list_cameras=list))
    else:
        wanted = device[1] if device else None if source == "camera" else source
        camera = CameraInput(stores.settings, wanted=wanted)
        if wanted and not matching(cameras := camera.cameras(), wanted):
            listed = ", ".join(f"{each.index} ({each.name})" for each in cameras) or "none"
            raise AppError(f"There is no clip or camera called {source}. Cameras found: {listed}.")
    if beats is not None and clip is None:
        raise AppError("--beats needs a clip: give one with --source.")
    return Lobby(stores, camera, clip, record_in, named_model())


def run_window(lobby: Lobby, start: Callable[[App], object], *, with_menu: bool = True) -> None:
    """Open the window, let `start` put up the first screen, and run until it closes."""
    folder = lobby.stores.folder

    def tell(message: str) -> None:
        app.notify(message)
        warn(message)  # some come as the window closes

    with closing(App(Window(), lobby)) as app:
        for warning in folder.warnings:
            app.notify(warning)
        folder.on_warning = tell
        if with_menu:
            app.push(Menu(app))
        start(app)
        app.run()


def _clip(footage: Footage, beats: Sequence[float] | None, hands: int) -> ClipInput:
    weights = hand_weights()
    if beats is None and footage.recording:
        beats = [each.beat_s for each in footage.recorded_rounds]
    elif beats is None:
        with progress(footage.clip.duration_s, "s") as report:
            spotted = footage.spot(footage.setup_at(0, hands), weights, report)
        beats = [each.beat_s for each in spotted]
    return ClipInput(footage.clip.frames, beats, weights)


def _check_recordable(folder: Path | None, source: str | None) -> None:
    if folder is None:
        return
    if source == "keyboard":
        raise click.UsageError("--record stores video, so it needs a camera or a clip.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise AppError(f"Cannot record in {folder}: {error.strerror}.") from error
