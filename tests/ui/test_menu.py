"""The ways in: the menu's pictures, and a child's way to best of three."""

import pygame
import pytest

from game.opponents.rivals import LADDER
from game.stock.rules import QUICK
from rpsinc.config.seats import Seat
from rpsinc.ui.screens.best_of_three import HowManyScreen
from rpsinc.ui.screens.menu import MenuScreen
from rpsinc.ui.screens.short_game import AwardScreen, ShortGameScreen
from rpsinc.ui.screens.stock.board import start_game
from rpsinc.ui.screens.tutorial import TutorialScreen
from tests.support.games import TYPISTS, saved_game, stored

pytestmark = pytest.mark.usefixtures("draw")


def focused(driver):
    return driver.screen.widgets()[driver.screen.form.focus].label


def win_against(driver, other):
    start_game(driver.app, QUICK, (driver.app.settings.seats[0], other))
    driver.controller.send(type(driver.view.mode).concede, 1)
    driver.app.home()


def test_enter_takes_the_likeliest(drive):
    driver = drive(has_camera=False)
    driver.press(pygame.K_RETURN)
    assert isinstance(driver.screen, TutorialScreen)
    driver.app.home()
    assert focused(driver) == "Play a friend"
    win_against(driver, Seat.computer(LADDER[0].id))
    assert focused(driver) == "Play the computer"
    stored(driver.stores.games, saved_game(TYPISTS, "rs"))
    driver.screen.enter()
    driver.press(pygame.K_RETURN)
    assert driver.view.mode.names == ["Ann", "Bo"]


def test_the_computer_is_the_next_rival(drive):
    driver = drive(has_camera=False)
    for rival in LADDER[:3]:
        driver.click("Play the computer")
        assert driver.view.mode.seats[1].face == rival.id
        driver.controller.send(type(driver.view.mode).concede, 1)
        driver.app.home()


def test_the_rules_are_those_of_the_game_that_the_pictures_start(drive, draw):
    driver = drive(has_camera=False)
    driver.click("Play a friend")
    spaces = driver.view.mode.game.rules.last_space
    driver.app.home()
    driver.click("Rules")
    assert any(f"last of the {spaces} spaces" in text for text, _ in draw(driver.app).texts)


def test_the_camera_is_off_on_the_menu_unless_it_is_asked_for(drive):
    driver = drive()
    driver.show("paper", None, seconds=3)
    assert (driver.camera.thread, len(driver.app.screens)) == (None, 1)
    driver.click("Use hand signs")
    assert driver.camera.thread
    driver.click("Camera off")
    driver.step()
    assert driver.camera.thread is None


def hears(driver, line):
    driver.until(lambda: driver.app.caller.caption(driver.now) == line)


def hold(driver, *signs):
    driver.show(None, None, seconds=1.2)
    driver.show(*signs)


def test_a_child_gets_into_best_of_three_and_on_to_another_by_ear_and_hand(drive):
    driver = drive(is_first_run=True)
    driver.app.change(hands_on_menu=True)
    hears(driver, "Show an open hand for best of three")
    hold(driver, "paper", None)
    driver.until_on(HowManyScreen)
    hears(driver, "Thumbs up for one player, scissors for two")
    hold(driver, "scissors", None)
    driver.until_on(ShortGameScreen)
    hears(driver, "Thumbs up to start")
    driver.ready()
    driver.throw("rock", "scissors")
    driver.throw("paper", "rock")
    driver.until_on(AwardScreen)
    hears(driver, "Thumbs up to play again")
    hold(driver, "thumbs_up", "thumbs_up")
    driver.until_on(ShortGameScreen)
    assert not driver.throw("rock", "paper").is_void
    assert driver.stores.profiles.all() == []


def test_each_picture_is_named_aloud_as_it_is_reached(drive):
    driver = drive()
    for name in ("Play a friend", "Play the computer", "Best of three", "Winner stays on"):
        driver.press(pygame.K_RIGHT)
        assert driver.app.caller.caption(driver.now) == name


def test_a_thumb_down_leaves_the_choice_of_players_and_the_award(drive):
    driver = drive()
    driver.click("Best of three")
    driver.until_on(HowManyScreen)
    hold(driver, "thumbs_down", None)
    driver.until_on(MenuScreen)
    driver.click("Best of three", "Two players")
    driver.ready()
    driver.throw("rock", "scissors")
    driver.throw("paper", "rock")
    driver.until_on(AwardScreen)
    hold(driver, "thumbs_down", "thumbs_down")
    driver.until_on(MenuScreen)
