"""Other layouts, and input methods."""

import re
from unittest.mock import Mock

import pygame
import pytest

from game.throws import Throw
from rpsinc.config.keys import Keys
from rpsinc.config.seats import KEYS, Seat
from rpsinc.ui.kit import keyboard
from tests.support.gamepads import DOWN, START, VirtualPad
from tests.support.games import saved_game

# What is printed where a US keyboard has these, as X's own layouts give it.
US = "qwertyuiopasdfghjkl;zxcvbnm,."
LAYOUTS = {
    "US": US,
    "French": "azertyuiopqsdfghjklmwxcvbn,;:",
    "Russian": "йцукенгшщзфывапролджячсмитьбю",
    "Greek": ";ςερτυθιοπασδφγηξκλ´ζχψωβνμ,.",
    "Dvorak": "',.pyfgcrlaoeuidhtns;qjkxbmwv",
    "Colemak": "qwfpgjluy;arstdhneiozxcvbkm,.",
}
PLACES = {";": pygame.KSCAN_SEMICOLON, ",": pygame.KSCAN_COMMA, ".": pygame.KSCAN_PERIOD}
PLACES |= {key: getattr(pygame, f"KSCAN_{key.upper()}") for key in US if key.isalpha()}
TYPISTS = tuple(Seat(name=name, control=KEYS) for name in ("Ann", "Bo"))


def change_layout(driver, monkeypatch, printed):
    layout = {PLACES[key]: letter for key, letter in zip(US, printed, strict=True)}
    monkeypatch.setattr(keyboard, "system_layout", lambda: layout)
    driver.step(pygame.Event(pygame.KEYMAPCHANGED))


def strike(driver, printed, place):
    key = {"key": ord(printed[place]), "scancode": PLACES[US[place]], "mod": 0, "unicode": ""}
    driver.step(pygame.Event(pygame.KEYDOWN, key), pygame.Event(pygame.KEYUP, key))


@pytest.mark.parametrize("printed", LAYOUTS.values(), ids=LAYOUTS)
def test_throws_stay_under_the_hands_and_every_label_tells_the_truth(drive, monkeypatch, printed):
    driver = drive(has_camera=False)
    driver.start_game(saved_game(TYPISTS, ""))
    change_layout(driver, monkeypatch, printed)
    assert {printed[US.index(key)].upper() for key in "asdfhjkl"} <= set(driver.text.split("\n"))
    strike(driver, printed, US.index("a"))
    strike(driver, printed, US.index("k"))
    assert driver.rounds == [(Throw.ROCK, Throw.SCISSORS)]

    def strike_for(button):
        strike(driver, printed, printed.upper().index(driver.widget(button).label[-2]))

    strike(driver, printed, printed.upper().index(keyboard.label(pygame.K_p)))
    strike_for("Hint")
    assert driver.view.mode.hints
    strike_for("Undo")
    assert driver.rounds == []
    driver.click("Pause", "Options", "Settings", "Mute")
    strike(driver, printed, printed.upper().index(driver.text.split(" does this")[0][-1]))
    assert not driver.app.settings.muted


def test_shortcuts_keep_their_letters_where_the_layout_has_them(drive, monkeypatch):
    change_layout(drive(), monkeypatch, LAYOUTS["French"])
    assert [keyboard.label(ord(key)) for key in "amu"] == ["Q", "M", "U"]


def test_the_layout_is_read_from_the_system(xvfb, drive):
    drive()
    assert keyboard.system_layout()[pygame.KSCAN_Q] == "q"


def test_text_input_is_on_only_in_a_text_field(drive, monkeypatch):
    states = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: states.append(True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: states.append(False))
    driver = drive(has_camera=False)
    driver.click("New game")
    assert set(states) == {False}
    driver.click("Name")
    assert states[-1]
    driver.click("Start")
    assert not states[-1]


def test_an_input_method_shows_its_work_and_keeps_its_keys(drive):
    driver = drive()
    driver.click("New game")
    driver.type("Name", "李")
    driver.step(pygame.Event(pygame.TEXTEDITING, text="ming", start=4, length=0))
    assert "李ming" in driver.text
    driver.press(pygame.K_BACKSPACE, pygame.K_RETURN, pygame.K_ESCAPE)
    driver.step(pygame.Event(pygame.TEXTINPUT, text="明"))
    assert driver.widget("Name").value == "李明"
    assert not re.search("(?<!ti)ming", driver.text)


@pytest.mark.parametrize(
    "error",
    [pygame.error("Couldn't open clipboard"), UnicodeDecodeError("utf-8", b"\xe9", 0, 1, "")],
)
def test_a_clipboard_that_cannot_be_read_pastes_nothing(drive, monkeypatch, error):
    monkeypatch.setattr(pygame.scrap, "get_text", Mock(side_effect=error))
    driver = drive()
    driver.click("New game")
    driver.type("Name", "Ann")
    driver.step(pygame.Event(pygame.KEYDOWN, key=pygame.K_v, mod=pygame.KMOD_LCTRL, unicode=""))
    assert (pygame.scrap.get_text.called, driver.widget("Name").value) == (True, "Ann")


def test_a_name_can_be_pasted_and_no_letter_key_in_a_field_is_a_shortcut(drive, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "علی\u200cرضا\x1b Zoe\u0308")
    driver = drive()
    driver.click("New game")
    driver.type("Name", "")
    for key, mod in ((pygame.K_m, 0), (pygame.K_v, pygame.KMOD_LCTRL)):
        driver.step(pygame.Event(pygame.KEYDOWN, key=key, mod=mod, unicode=""))
    assert driver.widget("Name").value == "علی\u200cرضا Zoë"
    assert not driver.app.settings.muted


def choose_key(driver, label, key, which=0):
    driver.click(label, which=which)
    driver.press(key)


def test_a_throw_and_a_command_move_to_the_keys_that_are_chosen(drive):
    driver = drive(has_camera=False)
    driver.click("Settings", "Keys")
    choose_key(driver, "Scissors", pygame.K_LEFT, which=1)
    choose_key(driver, "Undo", "a")  # which was rock, so rock is now U
    choose_key(driver, "Pause", pygame.K_F11)
    assert driver.app.notices == ["That key cannot be used. Try a letter, a digit or an arrow."]
    driver.app.quit()
    driver = drive(has_camera=False)
    driver.start_game(saved_game(TYPISTS, "pp"))
    assert {"U", "Left"} <= set(driver.text.splitlines())
    driver.press("u", "k")
    assert len(driver.rounds) == 1
    held = pygame.Event(pygame.KEYDOWN, key=pygame.K_LEFT, mod=0)
    driver.step(held)
    driver.step(held)
    driver.press("u")
    assert driver.rounds[1:] == [(Throw.ROCK, Throw.SCISSORS)]
    driver.press("a", "p")
    assert (len(driver.rounds), driver.widget("Undo").label) == (1, "Undo (A)")


def test_a_gamepad_is_not_moved_with_the_keys(drive):
    driver = drive(has_camera=False)
    driver.app.change(keys=Keys(left_rock="down", pause="space"))
    pad = VirtualPad(driver)
    driver.start_game(saved_game(TYPISTS, ""))
    pad.press(DOWN)
    assert not driver.view.sealed
    pad.press(START)
    assert driver.view.paused


def test_a_command_on_a_key_that_menus_use_does_what_its_button_says(drive):
    driver = drive(has_camera=False)
    driver.app.change(keys=Keys(undo="space", left_rock="right"))
    driver.start_game(saved_game(TYPISTS, "pp"))
    driver.press("p", pygame.K_RIGHT)
    assert driver.screen.form.focus == 1  # in a pause there is nothing to throw
    driver.press(pygame.K_LEFT, pygame.K_SPACE)
    assert driver.rounds == []
