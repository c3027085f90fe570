"""Drawn hands, through MediaPipe, in a window on a real X display."""

import json

import pygame
import pytest

from game.showdown.party import Character, Party
from game.stock.rules import QUICK
from game.throws import Throw
from rpsinc.play.demo import DrawnClip
from rpsinc.play.video import ClipInput
from rpsinc.replay import assembly
from rpsinc.replay.footage import Footage
from rpsinc.replay.rounds import replay
from rpsinc.storage.recordings import recording_path
from rpsinc.ui.screens.replay.viewer import ReplayScreen
from rpsinc.ui.screens.showdown.outcome import OutcomeScreen
from rpsinc.ui.screens.showdown.party import PartyScreen
from rpsinc.ui.screens.stock.board import start_game
from rpsinc.ui.screens.stock.final import FinalScreen
from tests.support.clock import Clock
from tests.support.games import ANN, BO, pairs, played


@pytest.fixture
def watching(xvfb, drive, weights, monkeypatch):
    """The clip plays on its own thread, as fast as it can be read."""
    clock = Clock("pipeline")
    for module in ("vision.capture.sources", "tests.support.staged"):
        monkeypatch.setattr(f"{module}.time", clock)

    def opened(script, **options):
        clip = DrawnClip(pairs(script), fps=10)
        driver = drive(clip=ClipInput(clip.frames, clip.beats, weights), **options)
        assert pygame.display.get_driver() == "x11"
        return driver

    return opened


def test_a_whole_game_is_played_recorded_and_replayed(watching, weights, rpsinc, tmp_path):
    script = "rs rr pt rr rr rr"
    driver = watching(script, record_in=tmp_path / "tape", is_first_run=True)
    start_game(driver.app, QUICK, (ANN, BO))
    driver.until(lambda: driver.screen.practice.is_read)  # the camera check, which ends by itself
    driver.until_on(FinalScreen, limit_s=200)
    assert driver.view.mode.game == played(script, QUICK)
    driver.click("Skip the count", "Menu")

    footage = Footage.open(tmp_path / "tape")
    result = replay(footage, weights, lambda *_: None)
    assert [each.throws for each in result.rounds] == pairs(script)
    driver.app.push(viewer := ReplayScreen(driver.app, assembly.of_footage(footage, result)))
    driver.click("Round ›", "Round ›", "Round ›")
    assert viewer.frame.time_s == footage.clip.position_of(result.rounds[2].verdict.decided_s)
    assert "Thumbs-down on paper" in driver.text
    driver.click("‹ Frame")
    assert viewer.entry.number == 1
    driver.click("Frame ›")
    assert viewer.entry.number == 2

    record = recording_path(footage.clip.path)
    recording = json.loads(record.read_text())
    recording["rounds"][0]["throws"] = recording["game"]["rounds"][0] = ["rock", "paper"]
    record.write_text(json.dumps(recording))
    again = json.loads(rpsinc("replay", tmp_path / "tape", "--headless", "--json").stdout)
    assert [each["decided_s"] for each in again["rounds"]] == [
        each.verdict.decided_s for each in result.rounds
    ]
    assert [each["differs"] for each in again["rounds"]] == [True] + [False] * 5
    assert again["state"]["winner"] == 1


def test_a_sitting_with_all_three_powers_and_all_three_outcomes(watching, home):
    driver = watching("pp " + "rs sr pp rt sr sr " + "sr rr")
    traits = ("Brawler", "Stubborn", "Old Favour")
    party = Party(characters=[Character(name=n, traits=traits) for n in ("Mira", "Oz")])
    driver.stores.party.write(driver.stores.party.path, party)
    driver.app.push(PartyScreen(driver.app))
    driver.click("New sitting")
    controller = driver.controller
    ties, carry, bank, their_ties = 1, 2, 3, 5  # places among the unlabelled fields

    driver.type("", "the key")
    driver.choose("", True, which=ties)
    driver.choose("", True, which=bank)
    driver.click("Start the test")
    driver.step()
    driver.click("Bank a win")
    driver.press("u")
    assert controller.view.mode.sitting.has_bank(0)
    driver.click("Bank a win")
    driver.until_on(OutcomeScreen, limit_s=100)
    assert "Mira gets what they were after: “the key”" in driver.text
    driver.click("Next turn")

    driver.choose("", True, which=carry)
    driver.choose("", False, which=ties)
    driver.click("Start the test")
    driver.until(lambda: "Oz carries a win over" in driver.text, limit_s=100)
    driver.until(lambda: "thumbs-down is no throw here" in driver.text, limit_s=100)
    driver.until_on(OutcomeScreen, limit_s=100)
    driver.type("Penalty", "Loses a *boot*")
    driver.click("Next turn")

    assert "Its free win is spent" in driver.text
    driver.choose("Against", 1)
    driver.choose("", True, which=their_ties)
    driver.click("Start the test")
    driver.until_on(OutcomeScreen, limit_s=100)
    assert "Oz gets something that they are after" in driver.text
    driver.click("Next turn", "The log", "Export the log", "Back", "Save and leave")
    driver.click("Showdown", "Resume the sitting")
    assert driver.view.mode.sitting == controller.view.mode.sitting
    assert controller.view.mode.sitting.turns[0].moves == (0, (Throw.PAPER, Throw.PAPER))
    log = next(home.glob("logs/*.md")).read_text()
    assert "Oz fails, and may face a penalty." in log
    assert r"Loses a \*boot\*" in log
