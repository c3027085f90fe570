"""Asking for a game to be recorded."""

from functools import partial
from typing import Any

from rpsinc.play.controller import GameController
from rpsinc.storage.replays import RECORDING_MB_A_MINUTE
from rpsinc.ui.app import App
from rpsinc.ui.screens.common.dialogs import Dialog


def about_recording(app: App, minutes: float | None = None) -> str:
    """Where the video goes, and about how large it will be."""
    size = f"{RECORDING_MB_A_MINUTE} MB a minute"
    if minutes:
        size = f"{round(RECORDING_MB_A_MINUTE * minutes, -1):.0f} MB a game"
    return (
        f"Recording puts a video in {app.lobby.recordings}: about {size}, and more in a dim room."
    )


def ask_to_record(app: App, controller: GameController[Any]) -> None:
    """Say what recording means, and start if that is wanted."""
    text = f"{about_recording(app)} It has no sound, and stays on this computer."
    choices = {"Record": partial(app.lobby.record, controller, is_on=True), "Not now": None}
    app.push(Dialog(app, "Record this game?", text, choices))
