"""Opens the window for a command, with the source that it asked for."""

import re
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from rpsinc.cli.options import hand_weights, named_model
from rpsinc.cli.terminal import progress, warn
from rpsinc.errors import AppError
from rpsinc.play.feed import ClipFeed, Eyes
from rpsinc.play.replay import Footage, spot_rounds
from rpsinc.play.setup import ReadingSetup
from rpsinc.screens.menu import Menu
from rpsinc.storage.library import Library
from rpsinc.ui.app import App
from rpsinc.ui.window import Window
from vision.camera import Hardware, matching


def eyes_for(
    source: str | None, library: Library, beats: Sequence[float] | None = None, hands: int = 2
) -> Eyes:
    """The camera or clip that `source` names. A clip with no beats is searched for them."""
    eyes = Eyes(model=named_model())
    if (
        source
        and not (device := re.fullmatch(r"(?:/dev/video)?(\d+)", source))
        and Path(source).exists()
    ):
        footage = Footage.open(Path(source))
        eyes.weights = hand_weights()
        if beats is None and footage.recording:
            beats = [each.beat_s for each in footage.recording.rounds]
        elif beats is None:
            with progress(footage.clip.duration_s, "s") as report:
                setup = ReadingSetup(profiles=(None,) * hands)
                beats = [
                    each.beat_s for each in spot_rounds(footage.clip, eyes.weights, setup, report)
                ]
        eyes.clip = ClipFeed(footage.clip.frames, beats)
        return eyes
    if source == "keyboard":
        eyes = Eyes(hardware=Hardware(list_cameras=list))
    elif source and source != "camera":
        cameras = eyes.hardware(library.settings.current).list_cameras()
        eyes.camera = device[1] if device else source
        if not matching(cameras, eyes.camera):
            listed = ", ".join(f"{camera.index} ({camera.name})" for camera in cameras) or "none"
            raise AppError(f"There is no clip or camera called {source}. Cameras found: {listed}.")
    if beats is not None:
        raise AppError("--beats needs a clip: give one with --source.")
    return eyes


def run_window(
    library: Library,
    eyes: Eyes,
    start: Callable[[App], object],
    record_in: Path | None = None,
    *,
    with_menu: bool = True,
) -> None:
    """Open the window, let `start` put up the first screen, and run until it closes."""
    with closing(App(Window(), library, eyes, record_in)) as app:
        for warning in library.home.warnings:
            app.notify(warning)
        library.home.on_warning = app.notify
        if with_menu:
            app.push(Menu(app))
        start(app)
        app.run()


def open_library() -> Library:
    """The player's folder, with its warnings on the terminal."""
    return Library(warn)
