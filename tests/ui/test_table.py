"""A game master's evening, in the window."""

import shutil

import pytest

from game.showdown.difficulty import Difficulty
from game.showdown.duel import CarryRule, Power
from game.showdown.party import STARTER_PARTY, load_party
from game.throws import Throw
from rpsinc.config.seats import COMPUTER, KEYS
from rpsinc.play.modes.showdown import SittingMode
from rpsinc.ui.screens.showdown.outcome import OutcomeScreen
from rpsinc.ui.screens.showdown.quick import QuickOutcomeScreen
from tests.release.test_surface_1 import SAMPLES


@pytest.fixture
def driver(drive):
    return drive(has_camera=False)


def lose(driver):
    driver.click("Start the test")
    driver.step()
    driver.press(*"ajaj")
    driver.until_on(OutcomeScreen)


def come_back(driver):
    driver.click("Save and leave", "Showdown", "Resume the sitting")


def test_somebody_who_acts_out_of_turn_takes_nobodys_place(driver):
    driver.click("Showdown", "New sitting")
    driver.choose("Acts", 1)
    assert "The Scholar acts out of turn" in driver.text
    lose(driver)
    driver.click("Next turn")
    assert "Turn 2: The Rogue acts\n" in driver.text
    driver.click("Pass")
    assert "Turn 3: The Scholar acts\n" in driver.text


def test_the_opposition_keeps_its_name_and_the_game_masters_hand(driver):
    driver.click("Showdown", "New sitting", "Name a foe")
    driver.type("Name", "the rogue")
    driver.click("Use this name")
    assert "needs a name of its own" in driver.text
    driver.app.notices.clear()
    driver.click("The locked door")
    come_back(driver)
    driver.choose("Against", "The locked door")
    lose(driver)
    assert "Victory for The locked door!" in driver.text
    assert "The Rogue fails, and may face a penalty." in driver.text
    assert driver.app.screens[-2].controller.view.seats[1].name == "Game master"


def test_the_log_shows_a_spent_bank_and_a_penalty_until_it_is_lifted(driver, home):
    driver.click("Showdown", "New sitting")
    driver.choose("", True, which=3)
    driver.click("Start the test")
    driver.step()
    driver.click("Bank a win")
    driver.press(*"ajaj")
    driver.until_on(OutcomeScreen)
    driver.click("Hurt", "Next turn", "The log")
    assert "Free win spent · Hurt\nThe Scholar\nFree win left\n" in driver.text
    driver.click("Lift", "Back")
    come_back(driver)
    driver.click("The log", "Export the log")
    assert "Free win spent\n" in driver.text
    assert "**Penalty:** Hurt (lifted)" in next(home.glob("logs/*.md")).read_text()
    driver.click("Put back")
    assert "Free win spent · Hurt" in driver.text


def test_only_the_computer_has_a_difficulty_and_the_odds_follow_it(driver):
    driver.click("Showdown", "New sitting")
    assert "Difficulty" not in driver.text
    driver.choose("Throws by", COMPUTER, which=1)
    for difficulty, odds in (("Fair", "50%"), ("Deadly", "11%"), ("Tough", "26%")):
        driver.click(difficulty)
        assert odds in driver.text
    assert "Home Ground" in driver.text
    driver.choose("", True, which=1)
    assert ("50%" in driver.text, driver.text.count("Cancels out")) == (True, 2)
    driver.choose("Throws by", KEYS, which=1)
    assert ("74%" in driver.text, "Home Ground" in driver.text) == (True, False)


def test_a_difficulty_stays_and_an_undone_turn_brings_back_its_own(driver, monkeypatch):
    monkeypatch.setattr(SittingMode, "computer_throw", lambda *_: Throw.ROCK)
    driver.click("Showdown", "New sitting")
    driver.choose("Throws by", COMPUTER, which=1)
    driver.click("Tough", "Start the test")
    driver.until(lambda: driver.press("a") or isinstance(driver.screen, OutcomeScreen))
    driver.click("Next turn")
    assert "26%" in driver.text
    driver.click("Deadly")
    come_back(driver)
    assert "11%" in driver.text
    controller, played = driver.controller, driver.view.mode.sitting
    while controller.view.mode.can_undo:
        controller.undo()
    assert controller.view.mode.sitting.difficulty is Difficulty.TOUGH
    while controller.view.can_redo:
        controller.redo()
    assert controller.view.mode.sitting == played


def test_the_house_rule_is_kept_with_the_party(driver, home):
    driver.click("Showdown", "House rule", "Always", "House rule")
    assert driver.widget("Always").primary
    assert load_party(home / "party.toml").carry is CarryRule.ALWAYS


def test_a_usual_penalty_is_taken_back_by_choosing_it_again(driver):
    driver.click("Showdown", "New sitting")
    lose(driver)
    driver.click("Hurt", "Hurt", "Next turn")
    assert driver.view.mode.sitting.penalties(0) == []


def test_a_quick_test_has_powers_and_stores_nothing(driver, home):
    driver.click("Quick showdown", "Ties", "Bank")
    driver.type("Name", "The cat")
    driver.click("Start the test")
    driver.step()
    driver.click("Bank a win")
    driver.press("a", "h")
    driver.until_on(QuickOutcomeScreen)
    assert "Victory for The cat!" in driver.text
    driver.press("u")
    assert driver.view.mode.duel.wins == (1, 0)
    assert list(home.rglob("*.toml")) + list(home.glob("sittings/*")) == []


def test_a_trait_written_in_mid_sitting_can_be_named_and_is_renamed_everywhere(driver, home):
    driver.click("Showdown", "New sitting", "Pass", "Pass", "Save and leave")
    driver.click("Showdown", "Edit", "Write one")
    driver.type("Name", "Juggler")
    driver.click("Carry", "Save", "Save", "Your own traits", "Juggler", "Remove")
    assert "The Rogue has Juggler" in driver.text
    driver.type("Name", "Acrobat")
    driver.click("Save", "Back", "Add a character", "Save", "Resume the sitting")
    trait = load_party(home / "party.toml").traits_of(0)[0]
    assert (trait.name, trait.power) == ("Acrobat", Power.CARRY)
    driver.choose("Acts", 0)
    assert "Acrobat" in driver.text
    assert len(driver.view.mode.players) == 4


def test_each_party_has_its_own_sitting_and_the_released_one_carries_over(drive, home):
    shutil.copytree(SAMPLES / "evening", home)
    driver = drive(has_camera=False)
    before = driver.stores.sittings.unfinished()[0].document.sitting
    driver.click("Showdown", "Parties", "New party")
    assert "Resume the sitting" not in driver.text
    driver.type("Party", "Sundays")
    driver.click("New sitting", *["Pass"] * 3, "Save and leave")
    driver.click("Showdown", "Parties", "The Rogue,", "Resume the sitting")
    assert driver.view.mode.sitting == before
    driver.click("Save and leave", "Showdown", "Parties", "Sundays", "Resume the sitting")
    assert len(driver.view.mode.sitting.turns) == 3
    driver.click("Save and leave", "Showdown", "Parties")
    driver.click("Delete", which=1)
    driver.click("Delete")
    assert [each.path.name for each in driver.stores.party.all()] == ["party.toml"]
    assert any("# Showdown: Sundays" in log.read_text("utf-8") for log in home.glob("logs/*.md"))


def test_a_renamed_character_keeps_their_past_and_a_lost_trait_is_no_longer_claimed(driver):
    driver.click("Showdown", "New sitting")
    driver.choose("", True, which=2)
    lose(driver)
    driver.click("Hurt", "Next turn", "Save and leave", "Showdown", "Edit", "Trait 2")
    driver.type("Name", "Mira")
    driver.click("Save", "Add a character", "Save", "Resume the sitting", "The log")
    assert "Mira\nFree win left · Hurt" in driver.text
    assert "The Rogue" not in driver.text
    driver.click("Back")
    for _ in range(4):  # its ending, two rounds and its start
        driver.click(*["Pause"] * bool(driver.offers("Pause")), "Undo")
        driver.wait(0.2)
    driver.click("Start the test")
    assert driver.view.mode.sitting.turns[0].claims == ()


def test_a_party_stays_if_its_log_cannot_be_written_and_somebodys_own_file_always(driver, home):
    driver.stores.party.path = own = home.with_name("own.toml")
    driver.stores.party.write(own, STARTER_PARTY.revised(name="Mine"))
    driver.click("Showdown", "New sitting", "Pass", "Save and leave")
    (home / "logs").write_text("a file is in the way")
    driver.click("Showdown", "Parties", "New party", "Parties")
    for is_kept in (True, False):
        driver.click("Delete", which=1)
        driver.click("Delete")
        assert (own in [each.path for each in driver.screen.items]) is is_kept
        if is_kept:
            (home / "logs").unlink()
    assert own.exists()


def type_party(home, name, trait="Brawler"):
    home.mkdir(exist_ok=True)
    typed = f'[[character]]\nname = "{name}"\ntraits = ["{trait}", "Stubborn", "Old Favour"]\n'
    (home / "party.toml").write_text(typed)
    return typed


def test_an_edit_made_beside_the_window_is_shown_and_outlives_an_edit_in_it(driver, home):
    type_party(home, "Mira")
    driver.click("Showdown")
    driver.type("Game master", "Sam")
    type_party(home, "Oz")
    driver.wait(1.1)
    assert "Oz" in driver.text
    type_party(home, "Pia")
    driver.click("New sitting")
    assert load_party(home / "party.toml").members == ["Sam", "Pia"]
    assert "Turn 1: Pia acts" in driver.text


def test_an_edit_of_the_same_thing_in_both_places_overwrites_nothing(driver, home):
    type_party(home, "Mira")
    driver.click("Showdown", "Edit")
    driver.type("Name", "Oz")
    typed = type_party(home, "Pia")
    driver.click("Save")
    assert "has been edited meanwhile" in driver.text
    assert (home / "party.toml").read_text() == typed


@pytest.mark.parametrize("is_open", [False, True])
def test_a_typo_is_shown_and_no_sitting_starts_until_it_is_mended(driver, home, is_open):
    type_party(home, "Mira", "Brawler" if is_open else "Brawlr")
    driver.click("Showdown")
    typed = type_party(home, "Mira", "Brawlr")
    if is_open:
        driver.click("New sitting")
    assert "The Rogue" not in driver.text
    assert "did you mean Brawler" in driver.text
    assert [each.label for each in driver.screen.widgets()] == ["Parties", "Back"]
    driver.click("Parties", "Back")
    assert (home / "party.toml").read_text() == typed
    type_party(home, "Mira")
    driver.wait(1.1)
    driver.click("New sitting")
    assert "Turn 1: Mira acts" in driver.text
