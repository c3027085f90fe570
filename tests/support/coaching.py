"""The tour's leg through the coach, and the pages of somebody with many games."""

from game.opponents.levels import RivalId
from game.stock.engine import Game
from game.stock.rules import QUICK
from rpsinc.config.seats import Seat
from rpsinc.play.modes.stock import StockMode
from rpsinc.storage.save_formats import Tally
from rpsinc.ui.screens.players.page import PlayerScreen
from rpsinc.ui.screens.stock.coach import CoachScreen
from tests.support.games import played, random_game, record

# The left player always throws rock, and the right one never answers it.
IN_A_RUT = "rs rs rt rs rr " * 3 + "rs rs rt rs rs rr"


def open_coach(driver, seats, game, play_on=lambda game: None):
    computers = {side: None for side, seat in enumerate(seats) if seat.is_computer}
    driver.app.push(CoachScreen(driver.app, StockMode(seats, game, computers), play_on))
    driver.step()


def coach(driver):
    seats = tuple(Seat(name=name) for name in driver.names)
    open_coach(driver, seats, played(IN_A_RUT, QUICK))
    yield "coach-praise"
    driver.click("Next")
    yield "coach-habit"
    driver.click("Next")
    assert driver.widget("Play on from here")
    yield "coach"
    driver.app.home()
    open_coach(driver, seats, Game(QUICK).concede(1))
    yield "coach-no-rounds"
    driver.app.home()
    tally = Tally(voids=12, undos=3, corrections=2, hints=1)
    record(driver.stores, seats, tally=tally, head_start=(1, 0), conceded_by=1)
    for seed in range(9):
        rival = Seat.computer(list(RivalId)[seed % 3])
        record(driver.stores, (seats[0], rival), random_game(QUICK, seed))
    driver.app.push(PlayerScreen(driver.app, driver.names[0]))
    driver.until(lambda: not driver.screen.is_moving)
    yield "player-progress"
    driver.click("Head to head")
    yield "player-pairs"
    driver.app.home()
