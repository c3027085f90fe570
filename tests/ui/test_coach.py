"""The coach's screen, and progress on a player's page."""

from game.coach.costs import costliest_rounds
from game.opponents.levels import Level, RivalId
from game.opponents.strategies import Strategy, level_strategy
from game.stock.engine import Game
from game.stock.rules import QUICK
from rpsinc.config.seats import Seat
from rpsinc.play.modes.stock import StockMode
from rpsinc.ui.screens.players.page import PlayerScreen
from rpsinc.ui.screens.stock.coach import CoachScreen
from rpsinc.ui.screens.stock.final import FinalScreen
from tests.support.coaching import IN_A_RUT, open_coach
from tests.support.games import ANN, BO, TYPISTS, played, record
from tools.benchmark.coach import games_between

GAME = played(IN_A_RUT, QUICK)
COMPUTER = Seat.computer(Level.EASY)


def said(driver, draw):
    return "\n".join(text for text, _ in draw(driver.app).texts)


def test_signs_step_through_the_rounds_and_play_on_from_before_one(drive, draw):
    driver, given, (first, second, _) = drive(), [], costliest_rounds(GAME, 1)
    open_coach(driver, (COMPUTER, BO), GAME, given.append)
    assert first.why in said(driver, draw)
    driver.wait(1)  # the camera starts
    for sign in ("scissors", "thumbs_up"):
        driver.show("rock", seconds=0.3)
        driver.show(sign, seconds=1.5)
    assert f"Round {second.number}:" in said(driver, draw)
    assert given == [Game(QUICK, GAME.rounds[: second.number - 1])]
    driver.show("rock", seconds=0.3)
    driver.show("thumbs_down", seconds=1.5)
    assert not isinstance(driver.screen, CoachScreen)


def test_two_people_each_get_their_own_advice(drive, draw):
    driver, pages = drive(has_camera=False), []
    open_coach(driver, TYPISTS, GAME)
    while (page := said(driver, draw)) not in pages:
        pages.append(page)
        driver.click("Next")
    for side, shape in enumerate(("rock", "scissors")):
        for words in (*(each.why for each in costliest_rounds(GAME, side)), f"You threw {shape} "):
            assert any(words in page and TYPISTS[side].name in page for page in pages)


def test_a_game_with_no_rounds_has_nothing_to_play_on_from(drive, draw):
    driver = drive(has_camera=False)
    open_coach(driver, (TYPISTS[0], COMPUTER), Game(QUICK).concede(0))
    assert "before the first round" in said(driver, draw)
    assert [widget.label for widget in driver.screen.widgets()] == ["Back"]


def test_a_page_says_who_is_improving_once_there_are_games_enough(drive, draw):
    driver, hard = drive(has_camera=False), level_strategy(Level.HARD, QUICK)
    for player, verdict in ((Strategy(), "Too soon to tell"), (hard, "Improving")):
        for game in games_between((hard, player), QUICK, 7, 1):
            record(driver.stores, (BO, ANN), game)
        driver.app.push(PlayerScreen(driver.app, "Ann"))
        driver.until(lambda: not driver.screen.is_moving)
        assert verdict in said(driver, draw)


def test_playing_on_from_a_round_meets_the_same_rival_and_stays_out_of_the_records(table, draw):
    never_answering = " ".join(each[::-1] for each in IN_A_RUT.split()[:-1])
    driver = table((ANN, Seat.computer(RivalId.COPYCAT)), never_answering)
    driver.controller.send(StockMode.concede, 0)
    driver.until_on(FinalScreen)
    recorded = driver.stores.records.career("Ann").games
    driver.show("scissors", None)
    driver.until_on(CoachScreen)
    worst = costliest_rounds(driver.app.screens[1].view.mode.game, 0)[0]
    driver.click("Play on from here")
    assert (driver.view.mode.game, driver.view.mode.names[1]) == (worst.before, "Copycat")
    driver.ready()
    assert not driver.throw(worst.better).is_void
    driver.controller.send(StockMode.concede, 1)
    driver.until_on(FinalScreen)
    driver.show("scissors", None)
    driver.until_on(CoachScreen)
    driver.app.home()
    career = driver.stores.records.career("Ann")
    assert (career.games, driver.stores.games.all()) == (recorded, [])
