"""Recording, and replays, in the window."""

import pygame
import pytest

from game.stock.rules import QUICK
from game.throws import Throw
from rpsinc.config.seats import Seat
from rpsinc.play.demo import DrawnClip
from rpsinc.play.modes.stock import StockMode
from rpsinc.storage.recordings import read_truth, videos_in
from rpsinc.ui.screens.common.dialogs import Dialog
from rpsinc.ui.screens.replay.sharing import ExportingScreen, ShareScreen
from rpsinc.ui.screens.replay.viewer import ReplayScreen
from rpsinc.ui.screens.stock.final import FinalScreen
from tests.support.games import ANN, BO, TYPISTS, WON, pairs, played, record
from tests.support.replays import filmed, released
from tests.support.videos import write_video


def play_out(driver):
    driver.ready()
    for throws in pairs("rr rr rr rr"):
        driver.throw(*throws)
    driver.until_on(FinalScreen)
    driver.click("Skip the count")


def drop(driver, path):
    driver.step(pygame.Event(pygame.DROPFILE, file=str(path)))


def test_the_switch_records_that_game_and_is_off_again_at_the_menu(drive, draw, home):
    driver = drive()
    driver.click("New game")
    assert driver.widget("Record").value is False
    assert any(f"{home / 'recordings'}: about 50 MB" in text for text, _ in draw(driver.app).texts)
    driver.click("Record", "Start")
    play_out(driver)
    driver.click("Menu", "Play a friend")
    play_out(driver)
    driver.click("Menu", "Replays")
    assert [each.videos for each in driver.screen.items] == [[], videos_in(home / "recordings")]
    assert len(driver.screen.items[1].history().videos) == 1


def test_recording_starts_and_stops_in_a_pause_and_a_resumed_game_asks_again(drive, draw, home):
    driver = drive()
    driver.click("Play a friend", "Options", "Record", "Record")
    driver.ready()
    driver.throw("rock", "paper")
    driver.click("Pause", "Options", "Stop")
    assert not driver.is_recording
    (video,) = videos_in(home / "recordings")
    size = video.stat().st_size
    driver.wait(1)
    driver.click("Save and leave", "Resume")
    assert "To record the rest" in driver.app.notices[0]
    assert (driver.is_recording, video.stat().st_size) == (False, size)


def test_the_timeline_follows_a_drag_and_the_arrow_keys(drive):
    driver = drive((1280, 720))
    record(driver.stores, (ANN, BO))
    driver.click("Replays", "Open")
    driver.until_loaded(ReplayScreen)
    driver.click("Pause")
    viewer, area = driver.screen, driver.widget("Timeline").area
    driver.step(pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=area.center))
    assert viewer.time_s == pytest.approx(7.5)
    driver.step(pygame.Event(pygame.MOUSEMOTION, pos=(1279, 10), rel=(9, 0), buttons=(1, 0, 0)))
    assert "Ann wins, 10 to 0." in driver.text
    driver.step(pygame.Event(pygame.MOUSEMOTION, pos=area.center, rel=(-9, 0), buttons=(0, 0, 0)))
    driver.press(pygame.K_LEFT)
    assert (viewer.time_s, viewer.entry.step) == (10, 3)


def test_a_dropped_recording_is_corrected_and_saved_as_a_truth_file(drive, tmp_path):
    driver, video = drive(), filmed(tmp_path / "a.mkv", played(WON, QUICK))
    drop(driver, video)
    driver.until_loaded(ReplayScreen)
    assert driver.screen.frame
    driver.click("Round ›", "Correct")
    driver.choose("", Throw.PAPER, which=1)
    assert "Bo wins, 2 to 0." in driver.text
    driver.click("Use these throws")
    assert "First read as rock / scissors." in driver.text
    driver.click("Save throws", "Save", "Close")
    assert read_truth(video).rounds[0].throws == pairs("rp")[0]
    driver.app.notices.clear()
    drop(driver, video)
    driver.until_loaded(ReplayScreen)
    assert driver.screen.history.winner == 1


def test_any_dropped_video_is_searched_for_throws(drive, weights, tmp_path):
    driver = drive()
    driver.camera.weights = weights
    drop(driver, write_video(tmp_path / "a.mp4", DrawnClip(pairs("ps"), fps=10).frames(), rate=10))
    driver.until_loaded(ReplayScreen)
    assert driver.screen.history.game == played("ps")


def test_a_dropped_file_that_is_no_video_says_so(drive, tmp_path):
    driver = drive()
    (path := tmp_path / "notes.txt").write_text("hello")
    drop(driver, path)
    driver.until_loaded(Dialog)
    assert "notes.txt is not a video" in driver.text


def test_frames_are_stepped_past_the_fillers_of_a_slow_camera(drive, tmp_path):
    driver, times = drive(), []
    drop(driver, released(tmp_path, "sitting"))
    driver.until_loaded(ReplayScreen)
    driver.click("Round ›")
    for key in "..,,,":
        driver.press(key)
        times.append(driver.screen.frame.time_s)
    assert times == pytest.approx([2.8, 2.9, 2.8, 2.7, 2.6])


def test_the_final_screen_makes_a_video_and_asks_before_replacing_one(
    table, draw, few_frames, home
):
    driver = table(TYPISTS)
    driver.click("Pause", "Options", "Concede", "Ann concedes")
    driver.until_on(FinalScreen)
    driver.click("Export a video")
    driver.until_loaded(ShareScreen)
    (out := home / "videos" / "ours.mp4").parent.mkdir()
    out.write_text("older")
    driver.type("File", "ours")
    driver.click("Make the video", "Keep it", "Make the video", "Replace it")
    assert isinstance(driver.screen, ExportingScreen)
    driver.click("Cancel")
    assert out.read_text() == "older"
    driver.click("Make the video", "Replace it")
    driver.until_loaded(Dialog)
    assert (out.read_bytes()[4:8], list(out.parent.iterdir())) == (b"ftyp", [out])
    driver.click("OK")
    assert isinstance(driver.screen, FinalScreen)


def test_the_focus_stays_on_the_button_that_turns_the_page(drive):
    driver = drive()
    for _ in range(8):
        record(driver.stores, (ANN, BO))
    driver.click("Replays", "Page 1")
    driver.press(pygame.K_RETURN)
    assert driver.screen.widgets()[driver.screen.form.focus].label == "Page 1 of 2"


def test_a_cut_recording_warns_once_and_is_drawn_from_there_on(drive, tmp_path):
    driver, video = drive(), filmed(tmp_path / "a.mkv", played(WON, QUICK))
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    drop(driver, video)
    driver.until_loaded(ReplayScreen)
    assert "is cut short" in driver.text
    driver.until(lambda: not driver.app.notices)
    driver.press(pygame.K_END)
    assert (driver.screen.frame, driver.app.notices) == (None, [])
    assert "Ann wins, 10 to 0." in driver.text


def learned(driver, name):
    return [each.sign for each in driver.stores.profiles.of(Seat(name=name)).learned]


def correct_first_round(driver, throw):
    driver.click("Replays", "Open")
    driver.until_loaded(ReplayScreen)
    driver.click("Round ›", "Correct")
    driver.choose("", throw)
    driver.click("Use these throws")
    driver.until_loaded(ReplayScreen)


def test_a_throw_that_was_learned_wrong_is_mended_from_the_viewer(table):
    driver = table()
    driver.ready()
    driver.throw("paper", "rock")
    driver.controller.send(StockMode.concede, 1)
    driver.app.home()
    correct_first_round(driver, Throw.SCISSORS)
    assert (learned(driver, "Ann"), learned(driver, "Bo")) == (["scissors"], ["rock"])
    driver.click("Correct", "As it was played")
    assert learned(driver, "Ann") == ["paper"]


def test_a_hand_that_was_not_read_is_learned_from_its_video(table, weights):
    driver = table()
    driver.games.recording.start(driver.controller)
    driver.ready()
    assert driver.throw("scissors", None).is_void
    driver.wait(0.5)
    driver.app.home()
    driver.stores.profiles.change("Ann", still_throws=True)
    driver.camera.weights = weights
    driver.click("Replays", "Open")
    driver.until_loaded(ReplayScreen)
    driver.click("Round ›", "Correct")
    driver.choose("", Throw.ROCK, which=1)
    driver.click("Use these throws")
    driver.until_loaded(ReplayScreen)
    assert learned(driver, "Ann") == ["scissors"]
    driver.click("Correct", "As it was played")
    driver.until_loaded(ReplayScreen)
    assert learned(driver, "Ann") == []
