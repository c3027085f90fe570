"""A party's queue, with no key pressed."""

import pytest

from calibration.profile import Example, Profile
from rpsinc.play.challenge import ABANDONED_S, DESERTED_S
from rpsinc.play.events import PauseReason
from rpsinc.play.modes.winner_stays_on import Streak
from rpsinc.ui.screens.winner_stays_on import ChallengeGameScreen, ChallengeScreen, EmptyRoomScreen
from tests.support.hands import doubtful
from vision.detection.signs import Sign

pytestmark = pytest.mark.usefixtures("draw")


def play(driver, signs, winner):
    driver.show(*signs)
    driver.until_on(ChallengeGameScreen)
    for _ in range(2):
        driver.throw(*("paper", "rock")[:: -1 if winner else 1])
    driver.until_on(ChallengeScreen)
    return driver.games.streak


def test_the_streak_and_the_best_of_the_night_and_nothing_is_kept(drive, tmp_path):
    driver = drive(record_in=tmp_path / "tapes", is_first_run=True)
    calibration = (Example.of(Sign.ROCK, doubtful("rock")),)
    driver.stores.profiles.change("Player 1", examples=calibration)
    driver.click("Winner stays on")
    assert play(driver, ("thumbs_up", "thumbs_up"), 0) == Streak(0, 1, 1)
    driver.show("thumbs_up", "rock", seconds=5)  # the champion cannot call the game
    driver.show(None, "thumbs_up", seconds=5)  # nor can it start without them
    assert isinstance(driver.screen, ChallengeScreen)
    assert play(driver, ("rock", "thumbs_up"), 0) == Streak(0, 2, 2, is_record=True)
    assert play(driver, ("rock", "thumbs_up"), 1) == Streak(1, 1, 2)
    driver.app.home()
    assert driver.stores.profiles.all() == [Profile(name="Player 1", examples=calibration)]
    assert (driver.stores.profiles.guests, driver.stores.records.rivalries()) == ({}, [])
    assert not list(tmp_path.glob("tapes/*"))


def test_left_alone_it_plays_the_demo_until_a_hand_appears(drive):
    driver = drive()
    driver.click("Winner stays on")
    play(driver, ("thumbs_up", "thumbs_up"), 1)
    driver.show(None, None, seconds=DESERTED_S - 1)
    assert isinstance(driver.screen, ChallengeScreen)
    driver.until_on(EmptyRoomScreen, 2)
    first = driver.screen
    driver.until(lambda: driver.screen is not first, 100)
    assert (first.view.mode.is_over, type(driver.screen)) == (True, EmptyRoomScreen)
    driver.show(None, "thumbs_up")
    driver.until_on(ChallengeScreen, 2)
    assert driver.games.streak == Streak(best=1)
    assert play(driver, ("thumbs_up", "thumbs_up"), 0).champion == 0


@pytest.mark.parametrize("with_open_hands", [False, True])
def test_a_game_that_is_walked_away_from_is_given_up(drive, with_open_hands):
    driver = drive()
    driver.click("Winner stays on")
    before = play(driver, ("thumbs_up", "thumbs_up"), 0)
    driver.show("rock", "thumbs_up")
    driver.until_on(ChallengeGameScreen)
    driver.throw("rock", "paper")
    if with_open_hands:
        driver.camera.lands_after_s = [None, None]
        driver.show("paper", "paper")
        driver.until(lambda: driver.view.paused is PauseReason.ASKED)
    driver.show(None if with_open_hands else "rock", None)
    driver.until_on(ChallengeScreen, ABANDONED_S + 12)
    assert driver.games.streak == before


def test_a_stranger_does_not_inherit_the_streak_of_a_champion_who_has_left(drive):
    driver = drive()
    driver.click("Winner stays on")
    play(driver, ("thumbs_up", "thumbs_up"), 0)
    driver.show(None, "thumbs_up", seconds=ABANDONED_S + 1)
    assert play(driver, ("thumbs_up", "thumbs_up"), 0) == Streak(0, 1, 1)


def test_it_takes_up_a_camera_that_is_plugged_in_late(drive):
    driver = drive(has_camera=False)
    driver.click("Winner stays on")
    driver.camera.is_plugged_in = True
    driver.camera.listing.afresh()
    assert play(driver, ("thumbs_up", "thumbs_up"), 1).champion == 1
