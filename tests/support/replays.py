"""The tour's legs through recording, replays and sharing."""

import shutil
from pathlib import Path

import numpy as np

from game.faults import Fault
from game.opponents.levels import RivalId
from game.stock.rules import QUICK
from game.throws import Throw
from models.hand_weights import load_weights
from rpsinc.config.seats import Seat
from rpsinc.rounds import Round
from rpsinc.storage.files import write_document
from rpsinc.storage.recordings import Recording, recording_path
from rpsinc.storage.save_formats import SavedGame
from rpsinc.ui.screens.players.page import PlayerScreen
from rpsinc.ui.screens.replay.sharing import ShareScreen
from rpsinc.ui.screens.replay.viewer import ReplayScreen, open_video
from rpsinc.ui.screens.stock.board import start_game
from tests.support.games import ANN, BO, WON, played, random_game, record
from tests.support.staged import STAGED_WEIGHTS
from tests.support.videos import write_video
from vision.capture.frames import Frame

RELEASED = Path(__file__).parent.parent / "samples" / "version-1" / "recordings"


def released(folder, name, saved_as=None):
    """A copy of one of the first release's recordings."""
    folder.mkdir(parents=True, exist_ok=True)
    for path in RELEASED.glob(f"{name}.*"):
        shutil.copy(path, folder / path.name.replace(name, saved_as or name))
    return folder / f"{saved_as or name}.mkv"


def shade(time_s):
    """A grey that tells a filmed frame's time, within a cycle of 1.2 s."""
    return 16 + 6 * (round(time_s * 30) % 36)


def filmed(path, game, first_step=1, count=None, gap_s=0, voids=(), paint=shade):
    """A recording of `game` from that round on, 3 s apart, with `gap_s` cut out after the first.

    `voids` are the numbers of the beats that were void.
    """
    stood = list(enumerate(game.rounds, 1))[first_step - 1 :][:count]
    last_step, rounds, names = stood[-1][0], [], ("Ann", "Bo")
    for number in range(len(stood) + len(voids)):
        beat_s = 2 + 3 * number + gap_s * bool(number)
        ruling = {"throws": (Throw.ROCK, None), "faults": (None, Fault.NO_HAND)}
        if number not in voids:
            step, each = stood.pop(0)
            ruling = {"throws": each.throws, "step": step}
        rounds.append(
            Round(beat_s=beat_s, decided_s=beat_s + 0.2, names=names, hand_sides=(0, 1), **ruling)
        )
    times = [round(n / 30 + gap_s * (n >= 90), 4) for n in range(90 * len(rounds))]
    pictures = (np.full((36, 64, 3), paint(time_s), np.uint8) for time_s in times)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_video(path, (Frame(n / 30, each) for n, each in enumerate(pictures)))
    thrown = [each.throws for each in game.rounds[:last_step]]
    saved = SavedGame(rules=game.rules, seats=(ANN, BO), rounds=thrown)
    write_document(recording_path(path), Recording(rounds=rounds, game=saved, frame_times=times))
    return path


def recording(driver):
    driver.click("New game")
    driver.choose("Record", True)
    yield "record-switch"
    driver.click("Back")
    start_game(driver.app, QUICK, [Seat(name=name) for name in driver.names])
    if not driver.recorder:
        driver.click("Options", "Record")
        yield "record-this-game"
        driver.click("Record")
    driver.wait(0.2)
    yield "ready-to-record"
    driver.ready()
    driver.throw("rock", "paper")
    driver.wait(1.5)
    yield "recording"
    driver.press("u")
    yield "redo"
    driver.app.home()


def watching(driver):
    stores, seats = driver.stores, [Seat(name=name) for name in driver.names]
    released(stores.replays.recordings, "game")
    sitting = released(stores.replays.recordings, "sitting")
    record(stores, seats)
    record(stores, (seats[0], Seat.computer(next(iter(RivalId)))), random_game(QUICK, 3))
    driver.click("Replays")
    yield "replays"
    drawn = next(n for n, each in enumerate(driver.screen.page) if each.game_id)
    driver.click("Delete", which=drawn)
    yield "delete-replay"
    driver.click("Keep it")
    driver.click("Open", which=drawn)
    driver.until_loaded(ReplayScreen)
    driver.click(*["Round ›"] * 6)
    yield "replay-drawn"
    driver.click("Export")
    driver.until_on(ShareScreen)
    yield "share"
    driver.click("Make the video")
    yield "exporting"
    driver.click("Cancel", "Back", "Close")
    open_video(driver.app, sitting.with_name("game.mkv"))
    driver.until_loaded(ReplayScreen)
    driver.click(*["Round ›"] * 3, "Correct")
    driver.choose("", Throw.ROCK)
    yield "replay-correction"
    driver.camera.weights = load_weights()  # a correction is learned from the video
    driver.click("Use these throws")
    driver.until_loaded(ReplayScreen)
    driver.camera.weights = STAGED_WEIGHTS
    yield "replay-corrected"
    driver.click("Save throws")
    yield "truth-file"
    driver.click("Cancel", "Close")
    open_video(driver.app, sitting)
    driver.until_loaded(ReplayScreen)
    driver.click("Round ›")
    yield "replay-sitting"
    driver.app.home()
    filmed(stores.replays.recordings / "a.mkv", played(WON, QUICK))
    driver.app.push(PlayerScreen(driver.app, "Ann"))
    driver.click("Delete", "Delete")
    yield "their-videos"
    driver.app.home()
