"""Playing, and working the menus, with gamepads."""

import pygame
import pytest

from game.faults import Fault
from game.showdown.duel import Duel, Power
from rpsinc.play.events import PauseReason
from rpsinc.play.modes.showdown import DuelMode
from rpsinc.ui.screens.menu import MenuScreen
from rpsinc.ui.screens.showdown.duel import DuelScreen
from tests.support.gamepads import BOTTOM, DOWN, LEFT, RIGHT, START, TOP, VirtualPad
from tests.support.games import ANN, BO, pairs, saved_game

PADS = ANN.using("gamepad"), BO.using("gamepad")

pytestmark = pytest.mark.usefixtures("draw")


@pytest.fixture
def playing(drive):
    """A game, with so many pads plugged in before it starts."""

    def begun(seats, count):
        driver = drive()
        pads = [VirtualPad(driver) for _ in range(count)]
        driver.start_game(saved_game(seats, ""))
        return driver, *pads

    return begun


def controls(driver):
    return [seat.control for seat in driver.view.seats]


def test_a_game_is_set_up_played_saved_and_resumed_with_no_key(drive):
    driver = drive(has_camera=False)
    first, second = VirtualPad(driver), VirtualPad(driver)
    first.choose("More")
    first.choose("New game")
    for side in (0, 1):
        first.press(*[DOWN] * 2)
        while driver.widget("Throws by", side).value != "gamepad":
            first.press(pygame.CONTROLLER_BUTTON_DPAD_RIGHT)
    first.choose("Start")
    for left, right in ((LEFT, RIGHT), (TOP, BOTTOM)):
        first.press(left)
        second.press(right)
    assert driver.rounds == pairs("rs pt")
    second.press(START)
    second.choose("Save and leave")
    first.choose("Resume")
    assert (driver.rounds, controls(driver)) == (pairs("rs pt"), ["gamepad"] * 2)


def test_the_right_button_goes_back_and_a_trembling_stick_moves_once(drive):
    driver = drive()
    pad = VirtualPad(driver)
    pad.tilt(25_000, 19_000, 26_000, 0, 32_767, 0, -32_768)
    assert driver.screen.form.focus == 1
    pad.choose("More")
    pad.choose("Settings")
    pad.press(RIGHT)
    assert isinstance(driver.screen, MenuScreen)


def test_unplugging_pauses_and_the_keys_stand_in_until_the_pad_is_back(playing, draw):
    driver, first, second = playing(PADS, 2)
    second.press(TOP)
    first.unplug()
    assert (driver.view.paused, controls(driver)) == (PauseReason.UNPLUGGED, ["keys", "gamepad"])
    assert any("The keys stand in" in text for text, _ in draw(driver.app).texts)
    second.press(START, RIGHT)
    driver.press("a")
    first = VirtualPad(driver)
    assert (driver.view.paused, controls(driver)) == (PauseReason.PLUGGED_IN, ["gamepad"] * 2)
    first.press(START, TOP)
    second.press(LEFT)
    assert driver.rounds == pairs("rs pr")
    assert driver.stores.games.all()[0].document.seats == PADS


def test_one_player_may_use_any_pad_and_a_spare_one_disturbs_nothing(playing):
    driver, first = playing((ANN.using("keys"), PADS[1]), 1)
    VirtualPad(driver).press(TOP)
    first.unplug()
    driver.press("a")
    assert (driver.rounds, driver.view.paused) == (pairs("rp"), None)


def test_against_a_hand_the_first_press_is_final_and_a_late_one_is_not_kept(playing):
    driver, pad = playing((ANN, PADS[1]), 1)
    driver.ready()
    pad.press(TOP, RIGHT)
    assert driver.throw("rock").throws == pairs("rp")[0]
    driver.until(lambda: driver.view.count > 3)
    pad.press(TOP)
    assert [driver.throw("rock").faults[1] for _ in range(2)] == [Fault.NO_THROW] * 2


def test_a_forbidden_press_is_refused(playing):
    driver, first, second = playing(PADS, 2)
    for _ in range(2):
        first.press(BOTTOM)
        second.press(LEFT)
    assert (driver.rounds, driver.view.sealed) == (pairs("tr"), {1})
    assert "thumbs-down twice running" in driver.app.notices[0]


def test_a_pad_answers_the_offer_of_a_bank(drive):
    driver = drive()
    pad = VirtualPad(driver)
    opening = Duel(powers=(frozenset({Power.BANK}), frozenset()))
    controller = driver.games.start(DuelMode((PADS[0], BO.using("keys")), opening=opening))
    driver.app.push(DuelScreen(driver.app, controller, print))
    driver.step()
    pad.choose("Bank a win")
    assert driver.view.mode.duel.wins == (1, 0)


def test_a_game_that_starts_a_pad_short_says_so(playing):
    driver, _ = playing(PADS, 1)
    assert driver.app.notices == ["Bo has no gamepad plugged in, so the keys stand in."]
    assert controls(driver) == ["gamepad", "keys"]


def test_a_throw_that_comes_just_after_a_pause_does_not_end_it(playing):
    driver, first, second = playing(PADS, 2)
    first.unplug()
    second.press(RIGHT, BOTTOM)
    assert driver.view.paused is PauseReason.UNPLUGGED
    driver.wait(0.5)
    second.press(BOTTOM)
    assert driver.view.is_running


def test_a_spare_pad_takes_the_place_of_one_that_is_unplugged(playing):
    driver, first, second, spare = playing(PADS, 3)
    first.unplug()
    spare.press(TOP)
    second.press(LEFT)
    assert driver.rounds == pairs("pr")


def test_a_hand_keeps_its_seat_when_a_pad_and_the_camera_go_together(playing):
    driver, pad = playing((ANN, PADS[1]), 1)
    driver.camera.is_plugged_in = False
    driver.camera.listing.afresh()
    pad.unplug()
    assert controls(driver) == ["hand", "keys"]
    assert driver.app.notices == ["Bo has no gamepad plugged in, so the keys stand in."]


@pytest.mark.parametrize("way_in", [("Ladder", "Play"), ("Puzzles", "Next puzzle")])
def test_somebody_alone_with_a_gamepad_can_climb_the_ladder_and_solve_puzzles(drive, way_in):
    driver = drive()
    pad = VirtualPad(driver)
    driver.app.change(seats=PADS)
    driver.click(*way_in)
    driver.step()
    pad.press(LEFT)
    assert driver.rounds[0][0] == "rock"
