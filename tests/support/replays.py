"""The tour's legs through recording, replays and sharing."""

import shutil
from pathlib import Path

from game.opponents.levels import RivalId
from game.stock.rules import QUICK
from game.throws import Throw
from rpsinc.config.seats import Seat
from rpsinc.ui.screens.replay.sharing import ShareScreen
from rpsinc.ui.screens.replay.viewer import ReplayScreen, open_video
from rpsinc.ui.screens.stock.board import start_game
from tests.support.games import random_game, record

RELEASED = Path(__file__).parent.parent / "samples" / "version-1" / "recordings"


def released(folder, name, saved_as=None):
    """A copy of one of the first release's recordings."""
    folder.mkdir(parents=True, exist_ok=True)
    for path in RELEASED.glob(f"{name}.*"):
        shutil.copy(path, folder / path.name.replace(name, saved_as or name))
    return folder / f"{saved_as or name}.mkv"


def recording(driver):
    driver.click("New game")
    driver.choose("Record", True)
    yield "record-switch"
    driver.click("Back")
    start_game(driver.app, QUICK, [Seat(name=name) for name in driver.names])
    if not driver.view.is_recording:
        driver.click("Record")
        yield "record-this-game"
        driver.click("Record")
    driver.wait(0.2)
    yield "recording"
    driver.app.home()


def watching(driver):
    stores, seats = driver.stores, [Seat(name=name) for name in driver.names]
    released(stores.replays.recordings, "game")
    sitting = released(stores.replays.recordings, "sitting")
    record(stores, seats, rules=None, throws="", finished_at=None)
    record(stores, (seats[0], Seat.computer(next(iter(RivalId)))), random_game(QUICK, 3))
    driver.click("Replays")
    yield "replays"
    drawn = next(n for n, each in enumerate(driver.screen.page) if each.result)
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
    driver.click("Use these throws")
    yield "replay-corrected"
    driver.click("Truth file")
    yield "truth-file"
    driver.click("Cancel", "Close")
    open_video(driver.app, sitting)
    driver.until_loaded(ReplayScreen)
    driver.click("Round ›")
    yield "replay-sitting"
    driver.app.home()
