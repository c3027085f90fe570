"""The stock game in the window, with readings that the test dictates."""

from itertools import pairwise

import pygame
import pytest

from game.opponents.computer import Computer
from game.opponents.levels import Level
from game.rules import QUICK
from game.throws import Throw
from rpsinc.play.host import Why
from rpsinc.play.lesson import STEPS
from rpsinc.play.seats import Control, Seat
from rpsinc.screens.board import Board, start_game
from rpsinc.screens.dialogs import Dialog
from rpsinc.screens.final import Final
from rpsinc.screens.menu import Menu
from rpsinc.storage.recordings import read_recording, read_truth
from rpsinc.storage.saved_game import SavedGame
from rpsinc.storage.settings import Pace
from rpsinc.ui.speaker import Speaker
from tests.support.games import pairs, played
from tests.support.staged import StagedEyes
from vision.camera import UNPLUGGED

ANN, BO = Seat(name="Ann"), Seat(name="Bo")


@pytest.fixture
def table(drive):
    def seated(first=ANN, second=BO, rounds="", **options):
        driver = drive(StagedEyes(), **options)
        start_game(
            driver.app, SavedGame(rules=QUICK, seats=(first, second), rounds=tuple(pairs(rounds)))
        )
        driver.step()
        return driver

    return seated


def rounds_of(driver):
    return [each.throws for each in driver.screen.match.game.rounds]


def test_a_whole_game_and_a_rematch_need_no_key(table):
    driver = table()
    driver.show("thumbs_up", "rock", seconds=2)
    assert driver.screen.host.paused is Why.NOT_STARTED
    driver.ready()
    beats = [driver.throw(*throws).verdict.beat_s for throws in pairs("rs rr rr rr rr")]
    assert [b - a for a, b in pairwise(beats)] == pytest.approx([2.88] * 4)
    driver.until_on(Final)
    driver.wait(3)
    assert "Ann wins!" in driver.text
    driver.show("thumbs_up", "thumbs_up")
    driver.until_on(Board)
    driver.throw("paper", "rock")
    assert rounds_of(driver) == pairs("pr")
    assert len(driver.app.screens) == 2


def test_nothing_is_shown_until_both_hands_are_locked(table):
    driver = table()
    driver.ready()
    driver.show("scissors", None)
    driver.until(lambda: driver.screen.host.table.count() > 3.6)
    assert "Scissors" not in driver.text.splitlines()
    assert driver.throw("scissors", "paper").counted


def test_a_banned_thumbs_down_is_void_and_the_ban_stays(table):
    driver = table(rounds="tr")
    driver.ready()
    for _ in range(2):
        driver.throw("thumbs_down", "paper")
        assert "Void. Ann: thumbs-down twice running" in driver.text
    driver.throw("thumbs_down", "paper")
    assert driver.screen.host.paused is Why.MANY_VOIDS
    assert {"Calibrate", "Hand or keys"} <= {widget.label for widget in driver.screen.widgets()}
    assert (rounds_of(driver), driver.screen.match.tally.voids) == (pairs("tr"), 3)


def test_hands_away_pause_and_thumbs_down_then_undoes_one_round(table):
    driver = table(rounds="rs ps")
    driver.ready()
    driver.show(None, None, seconds=20)
    assert (driver.screen.host.paused, driver.screen.match.tally.voids) == (Why.HANDS_AWAY, 2)
    driver.show("thumbs_down", "thumbs_down", seconds=6)
    assert rounds_of(driver) == pairs("rs")
    driver.ready()


def test_a_thumbs_down_still_held_from_the_round_does_not_undo_it(table):
    driver = table()
    driver.ready()
    driver.throw("thumbs_down", "thumbs_down")
    driver.press("p")
    driver.wait(4)
    assert rounds_of(driver) == pairs("tt")


def test_the_thinking_pace_waits_for_fists(table):
    driver = table()
    driver.screen.host.table.pace = Pace.THINKING
    driver.ready()
    driver.show("rock", None, seconds=8)
    assert "Raise a fist when ready" in driver.text
    assert driver.throw("rock", "rock").counted


def test_an_unplugged_camera_voids_the_round_and_keeps_the_game(table):
    driver = table(rounds="rs")
    driver.ready()
    driver.eyes.trouble = UNPLUGGED
    driver.until(lambda: driver.screen.host.paused is Why.CAMERA)
    assert UNPLUGGED in driver.text
    driver.eyes.trouble = None
    driver.ready()
    driver.throw("paper", "paper")
    assert rounds_of(driver) == pairs("rs pp")


def test_no_hands_are_read_while_no_screen_needs_them(table):
    driver = table()
    assert len(driver.eyes.watcher.posts) == 2
    driver.press("r")
    assert driver.eyes.watcher.posts == []
    driver.app.home()
    assert driver.eyes.watcher is None


def test_keyboard_throws_stay_hidden_until_both_are_in(table):
    pictures = set()
    driver = table(ANN.using(Control.KEYS), BO.using(Control.KEYS))
    for key in "as":
        driver.press(key)
        pictures.add(pygame.image.tobytes(driver.app.draw().surface, "RGB"))
    assert len(pictures) == 1
    driver.press("h")
    assert rounds_of(driver) == pairs("pr")


def test_a_hand_plays_against_keys_which_cannot_wait_to_see_it(table):
    driver = table(ANN, BO.using(Control.KEYS))
    driver.ready()
    driver.press("k")
    assert driver.throw("rock").counted == pairs("rs")[0]
    driver.until(lambda: driver.screen.host.table.count() > 3.55)
    driver.press("j")
    assert driver.throw("rock").faults[1].reason == "no key pressed"


def test_the_computer_seals_before_the_countdown_and_draws_afresh_after_a_void_or_undo(
    table, monkeypatch
):
    asked = []

    def choose(_computer, game):
        asked.append(len(game.rounds))
        return [Throw.PAPER, Throw.SCISSORS][len(asked) % 2 == 0]

    monkeypatch.setattr(Computer, "choose", choose)
    driver = table(ANN, Seat.computer(Level.MASTER))
    driver.ready()
    assert driver.screen.host.table.count() < 0
    assert asked == [0]
    assert "Sealed" in driver.text
    driver.throw(None)
    assert "Paper" not in driver.text.splitlines()
    assert asked == [0, 0]
    assert driver.throw("rock").counted == pairs("rs")[0]
    driver.press("u")
    driver.ready()
    assert asked == [0, 0, 1, 0]


def test_a_correction_changes_the_game_and_makes_the_recording_a_test_clip(table, tmp_path):
    driver = table(record_in=tmp_path / "tapes")
    driver.ready()
    assert "Recording" in driver.text
    driver.throw("rock", "scissors")
    driver.press("c")
    driver.choose("", Throw.PAPER, which=1)
    driver.click("Score it so")
    driver.ready()
    driver.throw("rock", "rock")
    driver.press("u")
    driver.ready()
    driver.throw("scissors", None)
    driver.press("c")
    driver.click("Score it so")
    assert rounds_of(driver) == pairs("rp sr")
    driver.app.home()
    (video,) = (tmp_path / "tapes").glob("*.mkv")
    recording = read_recording(video)
    assert [(each.throws, each.step) for each in recording.rounds] == [
        (("rock", "scissors"), 1),
        (("rock", "rock"), None),
        (("scissors", None), 2),
    ]
    assert recording.game.tally.sentence() == "1 void · 1 undo · 2 corrections · 0 hints"
    assert [each.throws for each in read_truth(video).rounds] == pairs("rp sr")


def test_no_picture_is_stored_unless_asked_for(table, tmp_path):
    driver = table()
    driver.ready()
    driver.throw("rock", "paper")
    assert "Recording" not in driver.text
    assert {path.suffix for path in tmp_path.rglob("*.*")} <= {".json", ".lock"}


def test_the_menu_resumes_a_game_and_its_last_round_can_be_undone_from_the_tally(table):
    driver = table(ANN.using(Control.KEYS), BO.using(Control.KEYS), rounds="rs rr rr")
    driver.press("a", "h", "p")
    driver.click("Save and leave", "Resume")
    driver.press("a", "h")
    driver.until_on(Final)
    driver.press("u")
    assert driver.screen.match.game == played("rs rr rr rr", QUICK)
    driver.press("s", "j")
    assert len(rounds_of(driver)) == 5


def test_a_draw_is_settled_by_a_showdown(table):
    driver = table(ANN.using(Control.KEYS), BO.using(Control.KEYS), rounds="rr rr rr")
    driver.press("a", "h")
    driver.until_on(Final)
    driver.click("Settle it:")
    driver.press("a", "j", "a", "j")
    driver.until_on(Final)
    assert driver.app.library.records.rivalries()[0].wins == [0, 1]


def test_the_tutorial_teaches_four_outcomes_in_under_two_minutes(drive):
    driver = drive(StagedEyes())
    driver.click("Tutorial")
    driver.ready()
    assert "Throw rock this time" in (driver.throw("paper") and driver.text)
    for step in STEPS:
        driver.throw(step.pupil)
        assert step.moral in driver.text
    assert len({type(each.event) for each in driver.screen.lesson.game.rounds}) == 4
    driver.until_on(Dialog)
    assert driver.now < 60


def test_with_no_camera_the_menu_says_so_and_a_game_starts_by_keyboard_alone(drive):
    driver = drive()
    assert isinstance(driver.screen, Menu)
    assert "No camera was found. You can watch the demo, or play with the keyboard." in driver.text
    driver.press(pygame.K_RETURN, pygame.K_RETURN, "a", "k")
    assert rounds_of(driver) == pairs("rs")


def test_no_audio_device_means_silence(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    assert Speaker().trouble
