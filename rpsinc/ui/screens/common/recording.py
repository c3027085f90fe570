"""The switch and the light of a game's recording."""

from functools import partial
from typing import Any

from rpsinc.play.controller import GameController
from rpsinc.play.recording_switch import recorder_of
from rpsinc.play.view import GameView
from rpsinc.storage.replays import RECORDING_MB_A_MINUTE
from rpsinc.ui.app import App
from rpsinc.ui.kit import Button, Canvas
from rpsinc.ui.screens.common.dialogs import Dialog
from rpsinc.ui.views import signs


def about_recording(app: App, minutes: float | None = None) -> str:
    """Where the video goes, and about how large it will be."""
    size = f"{RECORDING_MB_A_MINUTE} MB a minute"
    if minutes:
        size = f"{round(RECORDING_MB_A_MINUTE * minutes, -1):.0f} MB a game"
    folder = app.games.recording.folder
    return f"Recording puts a video in {folder}: about {size}, and more in a dim room."


def record_switch(app: App, controller: GameController[Any]) -> Button | None:
    """The button that starts or stops the recording, if this game can have one."""
    view, recorder, switch = controller.view, recorder_of(controller), app.games.recording
    if not (view.game_id and view.hand_sides):
        return None
    if recorder and not recorder.video.trouble:
        return Button("Stop recording", partial(switch.stop, controller))

    def ask() -> None:
        text = f"{about_recording(app)} It has no sound, and stays on this computer."
        choices = {"Record": partial(switch.start, controller), "Not now": None}
        app.push(Dialog(app, "Record this game?", text, choices))

    return Button("Record", ask)


def draw_light(canvas: Canvas, controller: GameController[Any]) -> None:
    """It shows while pictures are being kept."""
    if (recorder := recorder_of(controller)) and recorder.is_filming:
        signs.draw_recording_light(canvas)


def warn_if_lapsed(app: App, view: GameView[Any]) -> None:
    """Tell the players of a resumed game that it is no longer being recorded."""
    if view.game_id and view.is_live and app.games.recording.has_lapsed(view.game_id):
        app.notify("This game was being recorded. To record the rest, choose Options, then Record.")
