"""The tour's legs through Showdown."""

from game.showdown.party import Character, Party
from rpsinc.config.seats import COMPUTER, KEYS
from rpsinc.ui.screens.showdown.outcome import OutcomeScreen
from rpsinc.ui.screens.showdown.party import PartyScreen
from rpsinc.ui.screens.showdown.quick import QuickOutcomeScreen


def open_party(driver):
    traits = ("Brawler", "Stubborn", "Old Favour")
    names = (*driver.names, *(f"Hero {number}" for number in range(5)))
    party = Party(characters=[Character(name=n, traits=traits) for n in names])
    driver.stores.party.write(driver.stores.party.path, party)
    driver.app.push(PartyScreen(driver.app))


def sitting(driver):
    open_party(driver)
    yield "party"
    driver.click("New sitting", "Name a foe", "The guards", "Name a foe")
    driver.type("Name", "The ferryman")
    yield "opposition"
    driver.click("Use this name")
    driver.type("", "Talk the ferryman into crossing the river at night, in a storm")
    driver.click("", which=2)
    driver.click("", which=3)
    yield "turn"
    driver.choose("Against", 1)
    yield "turn-against-player"
    driver.choose("Against", "The ferryman")
    driver.click("Start the test")
    driver.ready()
    yield "bank-offer"
    for signs in (("rock", "scissors"), ("paper", "paper"), ("rock", "paper")):
        driver.click("Throw")
        driver.throw(*signs)
    driver.wait(0.3)
    driver.click("Throw")
    yield "set-over"
    driver.throw("rock", "paper")
    driver.click("Throw")
    driver.throw("rock", "paper")
    driver.until_on(OutcomeScreen)
    driver.click("Shaken")
    yield "outcome"
    driver.click("Next turn", "Pass")
    driver.choose("Acts", 0)
    yield "out-of-turn"
    driver.choose("Throws by", COMPUTER, which=1)
    yield "turn-against-computer"
    driver.click("Deadly")
    yield "turn-deadly"
    driver.click("The log")
    yield "log"
    driver.app.home()


def preparing(driver):
    open_party(driver)
    driver.click("Edit")
    yield "character"
    driver.click("Write one")
    driver.type("Name", "Juggler")
    driver.type("About", "Keeps five things in the air")
    driver.click("Carry")
    yield "trait"
    driver.click("Save", "Save", "Your own traits")
    yield "traits"
    driver.click("Back")
    driver.type("Party", "Tuesday nights")
    driver.click("Parties", "New party", "Parties")
    yield "parties"
    driver.click("Back")
    yield "small-party"
    driver.click("House rule")
    yield "house-rule"
    driver.click("Always", "Parties")
    driver.stores.party.path.write_text('[[character]]\nname = "Mira"\ntraits = ["Brawlr"]')
    driver.click("Back")
    yield "party-with-a-typo"
    driver.stores.party.path.unlink()
    driver.app.home()


def quick_test(driver):
    driver.click("Quick showdown")
    for side, name in enumerate(driver.names):
        driver.type("Name", name, which=side)
        driver.choose("Throws by", KEYS, which=side)
    driver.click("Ties")
    driver.click("Carry", which=1)
    yield "quick-test"
    driver.click("Start the test")
    driver.step()
    driver.press("a", "h")
    driver.wait(1.1)
    yield "quick-test-round"
    driver.press("a", "k")
    driver.until_on(QuickOutcomeScreen)
    yield "quick-test-outcome"
    driver.click("Done")
