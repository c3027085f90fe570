"""What the stage shows of a game, and what it keeps back."""

import re

import pygame
import pytest

from game.stock.events import ChipsWon
from game.stock.rules import CLASSIC, QUICK
from rpsinc.play.demo import demo_clip
from rpsinc.storage.save_formats import SavedGame
from rpsinc.ui.screens.stock.final import FinalScreen
from rpsinc.ui.views import layout
from tests.support.games import ANN, BO, TYPISTS, pairs, played
from tests.ui.test_layout import WALL, on_a_wall


def lines(driver):
    return driver.text.splitlines()


def pixels(driver):
    return pygame.surfarray.array3d(driver.app.draw().surface)


def test_the_only_numbers_are_the_scores_the_stacks_and_the_whole_track(drive):
    driver = drive()
    driver.start_game(SavedGame(rules=CLASSIC, seats=(ANN, BO), rounds=pairs("rs rp rr rs")))
    driver.ready()
    driver.wait(0.2)
    assert re.findall(r"\d+", driver.text) == ["4", "8", "2", "2", *map(str, CLASSIC.values)]
    assert [each.label for each in driver.screen.widgets()] == ["Pause"]


def test_what_if_is_shown_only_when_asked_for_and_tells_of_the_lead(table):
    driver = table(TYPISTS, "rs sr sr")  # Ann has 2 rock chips, and Bo has 4
    assert "tie" not in lines(driver)
    driver.press("w")
    shown = lines(driver)
    on_rock = [shown[place + 1 : place + 4] for place, word in enumerate(shown) if word == "raid"]
    assert on_rock == [
        ["+2", "\N{MINUS SIGN}2", "\N{MINUS SIGN}1"],
        ["+2", "+2", "\N{MINUS SIGN}1"],
    ]
    driver.press("w")
    assert "tie" not in lines(driver)


def test_a_tie_that_pays_both_is_credited_to_whoever_it_pays_more(table):
    driver = table(TYPISTS, "rs sr sr")
    driver.press("a", "h")
    driver.wait(1.5)
    canvas = driver.app.draw()
    (tag,) = [(text, box) for text, box in canvas.texts if re.match(r"\+|\d more", text)]
    assert (tag[0], canvas.rect(layout.COLUMNS[1]).contains(tag[1])) == ("2 more", True)


def test_the_last_stretch_looks_different(table):
    def redness():
        driver.wait(3)
        red, _, blue = pixels(driver).mean(axis=(0, 1))
        return red - blue

    driver = table(TYPISTS, "rr rr rr")
    closing = redness()
    driver.press("u")
    assert closing > redness() + 10


def test_the_demo_opens_with_a_win():
    game = played(" ".join(a[0] + b[0] for a, b in demo_clip().script), QUICK)
    assert isinstance(game.rounds[0].event, ChipsWon)
    assert game.state.finished


def test_a_stream_has_no_buttons_or_hints_until_somebody_reaches_for_the_controls(table):
    driver = table(TYPISTS, "rs rr rr")
    driver.app.change(streaming=True)
    driver.press("i", "w", "a")
    assert not {"A", "tie"} & set(lines(driver))
    assert not driver.view.mode.hints
    driver.press("p")
    assert "Resume" in lines(driver)
    driver.wait(5)
    assert "Resume" not in lines(driver)
    driver.step(pygame.Event(pygame.MOUSEMOTION, pos=(1, 1), rel=(1, 0)))
    assert "Resume" in lines(driver)
    driver.press("p", *"ahah")
    driver.until_on(FinalScreen)
    driver.wait(8)
    assert ("Ann wins!" in lines(driver), "Rematch" in lines(driver)) == (True, False)


@pytest.mark.parametrize("is_shown", [True, False])
def test_without_the_camera_picture_hands_are_read_but_nobody_is_shown(
    table, monkeypatch, is_shown
):
    on_a_wall(monkeypatch, WALL)
    driver = table()
    driver.app.change(show_camera=is_shown)
    driver.ready()
    assert driver.throw("rock", "paper").throws == ("rock", "paper")
    seen = [(pixels(driver) == WALL).all(axis=2).any()]
    for way in (("Pause", "Review"), ("Back", "Options", "Settings", "Camera check")):
        driver.click(*way)
        driver.wait(0.2)
        seen.append((pixels(driver) == WALL).all(axis=2).any())
    assert seen == [is_shown] * 3


def test_larger_text_is_larger(drive):
    driver = drive()
    driver.click("Settings")
    before = dict(driver.app.draw().texts)["Pace"]
    driver.click("Larger text")
    assert dict(driver.app.draw().texts)["Pace"].width > 1.2 * before.width
