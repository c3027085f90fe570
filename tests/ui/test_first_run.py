"""The camera check, and a download that fails."""

import re
from types import SimpleNamespace

import numpy as np
import platformdirs
import pygame
import pytest

from models import hand_weights
from models.errors import DownloadError
from rpsinc.config.seats import HAND, KEYS
from rpsinc.storage.stores import Stores
from rpsinc.ui.screens.common.camera_check import CameraCheckScreen
from rpsinc.ui.screens.common.dialogs import Dialog
from rpsinc.ui.screens.stock.board import StockScreen
from tests.support import staged
from vision.capture.devices import CameraInfo


@pytest.fixture
def newcomer(drive):
    driver = drive(is_first_run=True)
    driver.camera.listed.append(CameraInfo(1, "Second camera"))
    driver.camera.listing.afresh()
    driver.show(None, None)
    return driver


def test_one_good_throw_leads_into_the_game_with_no_key_and_only_once(newcomer):
    newcomer.click("New game", "Start")
    newcomer.wait(5)
    assert "Staged camera" in newcomer.text
    assert "Hold up one hand" in newcomer.text
    newcomer.show("paper")
    newcomer.until(lambda: "Paper! You are ready." in newcomer.text)
    newcomer.show(None)
    newcomer.until_on(StockScreen)
    assert newcomer.rounds == []
    saved = Stores(print).settings.current
    assert (saved.checked, saved.camera) == ({"camera"}, "Staged camera")
    newcomer.app.home()
    newcomer.click("New game", "Start")
    assert isinstance(newcomer.screen, StockScreen)


def test_v_finds_a_camera_that_was_plugged_in_during_the_check(drive):
    driver = drive(is_first_run=True)
    driver.click("New game", "Start")
    driver.camera.listed.append(CameraInfo(1, "Second camera"))
    driver.press("v")
    assert "Second camera" in driver.text


def test_a_mac_is_told_of_its_reactions_to_both_thumbs(newcomer, monkeypatch):
    monkeypatch.setattr("vision.capture.devices.sys", SimpleNamespace(platform="darwin"))
    newcomer.click("New game", "Start")
    assert re.search("thumbs-up.*thumbs-down.*Reactions", " ".join(newcomer.text.split()))


def test_an_unread_throw_is_explained_and_counted_again(newcomer):
    newcomer.click("New game", "Start")
    newcomer.show("other")
    newcomer.until(lambda: "Throw rock, paper, scissors or thumbs-down" in newcomer.text)
    newcomer.show("scissors")
    newcomer.until(lambda: "Scissors!" in newcomer.text)


def test_a_rock_need_be_held_no_longer_than_in_a_game(newcomer):
    newcomer.click("New game", "Start")
    newcomer.show("rock")
    practice = newcomer.screen.practice
    newcomer.until(lambda: practice.countdown)
    beat_s = practice.countdown.beat_s
    newcomer.until(lambda: newcomer.app.now > beat_s + 0.55)
    newcomer.show(None, seconds=1)
    assert "Rock!" in newcomer.text


@pytest.mark.parametrize("lag_s", [0.55, 0.9])
def test_a_camera_with_a_lag_passes_at_the_second_throw(newcomer, lag_s):
    newcomer.camera.lands_after_s[0] = lag_s
    newcomer.click("New game", "Start")
    newcomer.show("paper")
    practice, thrown = newcomer.screen.practice, []
    for _ in range(2):
        newcomer.until(lambda: practice.countdown)
        newcomer.until(lambda: practice.verdict)
        thrown.append(practice.verdict.throw)
    assert thrown == [None, "paper"]


def test_advice_stays_until_it_is_taken_or_waved_away(newcomer, monkeypatch):
    lit = staged.picture
    monkeypatch.setattr(staged, "picture", lambda signs: lit(signs) // np.uint8(3))
    newcomer.click("New game", "Start")
    newcomer.show("paper", seconds=12)
    assert "Paper!" in newcomer.text
    assert "Turn on a lamp" in newcomer.text
    newcomer.click("Play")
    assert isinstance(newcomer.screen, StockScreen)


def test_it_can_be_skipped_and_found_again_in_settings(newcomer):
    newcomer.click("New game", "Start", "Back", "Start", "Skip")
    assert (newcomer.app.settings.checked, newcomer.app.settings.camera) == ({"camera"}, None)
    newcomer.click("Options", "Settings", "Camera check")
    assert isinstance(newcomer.screen, CameraCheckScreen)
    newcomer.click("Done", "Back")
    newcomer.ready()
    assert newcomer.throw("rock", "paper").throws == ("rock", "paper")


def test_the_keys_need_no_check(newcomer):
    newcomer.click("New game")
    for side in (0, 1):
        newcomer.choose("Throws by", KEYS, which=side)
    newcomer.click("Start")
    assert isinstance(newcomer.screen, StockScreen)
    assert not newcomer.app.settings.checked


def test_one_key_changes_the_camera_in_the_check_and_in_a_game(newcomer):
    newcomer.click("New game", "Start")
    newcomer.press("v")
    assert "Second camera" in newcomer.text
    newcomer.click("Skip", "Options")
    assert {"The camera is Second camera.", "Next camera (V)"} <= set(newcomer.text.splitlines())
    newcomer.click("Back")
    newcomer.ready()
    newcomer.press("v")
    assert "The camera is now Staged camera." in newcomer.app.notices
    newcomer.ready()
    assert newcomer.throw("rock", "paper").throws == ("rock", "paper")


@pytest.fixture
def offline(newcomer, monkeypatch, tmp_path, weights):
    def fail(_progress):
        raise DownloadError("there is no network")

    monkeypatch.setattr(hand_weights, "cache_path", lambda: tmp_path / "cache" / "weights.task")
    monkeypatch.setattr(hand_weights, "_download", fail)
    newcomer.camera.weights = None
    newcomer.click("New game", "Start")
    newcomer.until_on(Dialog)
    assert "there is no network" in newcomer.text
    return newcomer


def test_a_failed_download_can_be_tried_again(offline, monkeypatch, weights):
    monkeypatch.setattr(hand_weights, "_download", lambda _: weights)
    offline.click("Try again")
    offline.until_on(CameraCheckScreen)


def test_the_keys_stand_in_after_a_failed_download_and_the_seats_are_kept(offline):
    offline.click("Use the keys")
    offline.press("a", "j")
    assert offline.rounds == [("rock", "paper")]
    assert {seat.control for seat in offline.view.mode.seats} == {HAND}


def test_a_file_of_ones_own_is_checked_and_kept(offline, weights, tmp_path):
    offline.click("Use a file")
    (page := tmp_path / "hand_landmarker.task").write_text("<html>")
    offline.type("", f'"{page}" ')
    offline.click("Use this file")
    assert "is not a MediaPipe .task file" in offline.text
    assert hand_weights.weights_at_hand() is None
    offline.step(pygame.Event(pygame.DROPFILE, file=str(weights.path)))
    assert isinstance(offline.screen, CameraCheckScreen)
    assert hand_weights.load_weights().content == weights.content


@pytest.mark.parametrize("is_typed", [False, True])
def test_the_file_is_sought_in_downloads_unless_a_path_is_typed(
    offline, weights, tmp_path, monkeypatch, is_typed
):
    monkeypatch.setattr(platformdirs, "user_downloads_path", lambda: tmp_path)
    own = tmp_path / ("mine.task" if is_typed else "hand_landmarker.task")
    own.write_bytes(weights.content)
    offline.click("Use a file")
    if is_typed:
        offline.step(pygame.Event(pygame.TEXTINPUT, text=str(own)))
    offline.click("Use this file")
    assert isinstance(offline.screen, CameraCheckScreen)
