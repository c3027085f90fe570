"""The ladder, the puzzles and the contests, by hand and with no key pressed."""

import pygame
import pytest

from game.opponents.levels import RivalId
from game.opponents.rivals import LADDER
from game.puzzles.book import puzzles
from game.stock.rules import QUICK
from rpsinc.config.seats import COMPUTER, Seat
from rpsinc.ui.screens.contest.call import CallScreen
from rpsinc.ui.screens.contest.game import ContestGameScreen
from rpsinc.ui.screens.contest.podium import PodiumScreen
from rpsinc.ui.screens.puzzles.answer import AnswerScreen
from rpsinc.ui.screens.puzzles.board import PuzzleScreen
from rpsinc.ui.screens.stock.board import StockScreen
from rpsinc.ui.screens.stock.debrief import DebriefScreen
from rpsinc.ui.screens.stock.final import FinalScreen
from rpsinc.ui.views.speech import line_after
from tests.support.evenings import concede, finish
from tests.support.games import ANN, BO, LOST, WON, played, record, saved_game, stored
from vision.capture.camera import UNPLUGGED

pytestmark = pytest.mark.usefixtures("draw")


def hold(driver, sign, until):
    driver.show("rock", "rock", seconds=0.3)
    driver.show(sign, sign)
    driver.until_on(until)


def said(driver, draw):
    return "\n".join(text for text, _ in draw(driver.app).texts)


@pytest.mark.parametrize(("rounds", "then"), [(WON, "Copycat"), (LOST, "Tick-Tock")])
def test_thumbs_alone_climb_the_ladder(drive, draw, rounds, then):
    driver = drive()
    driver.click("Ladder")
    assert "Copycat" not in said(driver, draw)
    hold(driver, "thumbs_up", StockScreen)
    finish(driver, played(rounds, QUICK))
    hold(driver, "thumbs_up", DebriefScreen)
    driver.wait(4)  # the same thumb, still up, must not skip the debrief
    assert LADDER[0].habit in said(driver, draw)
    assert "of 4 chances used" in said(driver, draw)
    hold(driver, "thumbs_up", StockScreen)
    assert driver.view.mode.names[1] == then


def test_scissors_pick_an_earlier_rival_and_a_left_game_is_resumed(drive):
    driver = drive()
    record(driver.stores, (Seat(name="Player 1"), Seat.computer(RivalId.TICKTOCK)))
    driver.click("Ladder")
    driver.show("rock", seconds=0.3)
    driver.show("scissors", seconds=3)
    driver.click("Play Tick-Tock")
    driver.ready()
    driver.throw("rock")
    driver.app.home()
    driver.click("Ladder", "Tick-Tock", "Resume Tick-Tock")
    assert len(driver.rounds) == 1


def test_each_name_has_its_own_ladder_and_nobody_is_seated_twice(drive):
    driver = drive()
    driver.app.change(seats=(ANN, BO))
    record(driver.stores, (BO, Seat.computer(RivalId.TICKTOCK)))
    driver.click("Ladder", "Change player", "Bo")
    assert driver.screen.subtitle.startswith("Bo has beaten 1 ")
    assert driver.app.settings.seats == (BO, ANN)


def test_a_rival_speaks_when_the_lead_changes_hands():
    lines = LADDER[0].lines
    games = ("", "rs", "rs rs", "rs sr", "rs sr sr", "rs sr sr rs rs", WON)
    assert [line_after(played(each, QUICK), 1, lines) for each in games] == [
        *(lines.hello, lines.behind[0], None, None, lines.ahead[0], lines.behind[1], lines.lost)
    ]


def test_puzzles_are_missed_explained_and_solved_by_hand(drive, draw):
    driver, (first, second) = drive(), puzzles()[:2]
    driver.click("Puzzles")
    hold(driver, "thumbs_up", PuzzleScreen)
    driver.wait(3)
    assert driver.view.paused  # the thumb that opened it does not start the count
    driver.ready()
    driver.throw("thumbs_down")
    driver.until_on(AnswerScreen)
    assert first.moral not in said(driver, draw)
    driver.show("rock", seconds=0.3)
    driver.show("scissors", seconds=1.5)
    assert first.moral in said(driver, draw)
    assert driver.stores.puzzles.of("Player 1").solved == ()
    hold(driver, "thumbs_up", PuzzleScreen)
    driver.ready()
    driver.throw(*first.answer)
    driver.until_on(AnswerScreen)
    hold(driver, "thumbs_up", PuzzleScreen)
    assert driver.view.mode.puzzle is second
    assert driver.stores.puzzles.of("Player 1").solved == (first.id,)
    assert driver.stores.records.scores() == []


def test_a_puzzle_is_resumed_where_it_was_left(drive):
    driver = drive(has_camera=False)
    driver.click("Puzzles", "Win in 3")
    puzzle = driver.view.mode.puzzle
    keys = ["asdf"[list(type(throw)).index(throw)] for throw in puzzle.answer]
    driver.press(keys[0])
    driver.app.home()
    driver.click("Puzzles", "Win in 1", "Pause", "Save and leave")
    driver.click("Resume")  # the look at another has cost nothing
    driver.step()
    driver.press(*keys[1:])
    driver.until_on(AnswerScreen)
    assert driver.stores.puzzles.of("Player 1").solved == (puzzle.id,)


def entered(driver, *names):
    driver.click("Tournament")
    for name in names:
        driver.type("Name", name)
        driver.press(pygame.K_RETURN)


def test_a_tournament_calls_each_pair_and_ends_on_a_podium(drive, draw, home):
    driver = drive()
    entered(driver, "Ann", "Bo", "=Cy")
    driver.click("Start")
    for pair in (["Bo", "=Cy"], ["Ann", "=Cy"]):
        hold(driver, "thumbs_up", ContestGameScreen)
        assert driver.view.mode.names == pair
        driver.until(lambda: driver.view.paused is None)
        for throws in (("scissors", "rock"), *[("rock", "rock")] * 4):
            driver.throw(*throws)
        driver.until_on(FinalScreen)
        hold(driver, "thumbs_up", (CallScreen, PodiumScreen))
    driver.until_on(PodiumScreen)
    assert driver.screen.title == "=Cy wins!"
    driver.click("Export CSV", "OK", "Menu")
    assert '"\'=Cy"' in next(home.glob("results/*/standings.csv")).read_text(encoding="utf-8")
    assert "Resume" not in said(driver, draw)
    driver.click("Tournament", "Earlier ones", "Knockout")
    driver.until_on(PodiumScreen)


def test_the_entries_are_three_to_sixteen_different_names(drive):
    driver = drive(has_camera=False)
    entered(driver, "Ann", " ", "ann", "Bo")
    driver.click("Start")
    assert ["in already" in driver.app.notices[0], "3 or more" in driver.app.notices[1]] == [
        True
    ] * 2
    driver.click("Back", "Drop it")
    entered(driver, *(f"P{number}" for number in range(17)))
    assert "room for 16" in driver.app.notices[-1]


def test_rivals_play_their_own_matches(drive):
    driver = drive(has_camera=False)
    entered(driver)
    driver.click(*["Add"] * 3, which=1)
    driver.click("Start")
    driver.until_on(PodiumScreen)
    assert driver.screen.title.removesuffix(" wins!") in [rival.name for rival in LADDER[:3]]


def test_a_series_is_resumed_from_the_menu_with_its_head_start(drive):
    driver = drive(has_camera=False)
    driver.click("Series")
    driver.choose("Head start", (0, 2))
    driver.choose("Throws by", COMPUTER, which=1)
    driver.choose("Level", RivalId.STASH)
    driver.click("Start", "Play")
    concede(driver, 0)
    driver.click("Save and leave", "Resume", "Play")
    assert (driver.view.mode.head_start, driver.view.mode.names[1]) == ((0, 2), "Stash")
    concede(driver, 0)
    driver.until_on(PodiumScreen)
    assert (driver.screen.title, driver.screen.subtitle) == ("Stash wins!", "Best of 3 · 2 to 0")


def test_a_player_is_renamed_and_deleted_from_their_page(drive, draw):
    driver = drive()
    record(driver.stores, (ANN, BO))
    driver.click("Records", "Ann", "Rename")
    driver.type("Name", "Di")
    driver.click("Rename")
    assert (driver.screen.title, "1 now" in said(driver, draw)) == ("Di", True)
    driver.click("Delete", "Delete")
    assert driver.screen.items == ["Bo"]


def test_a_pair_who_wait_at_a_dead_camera_are_told(drive, draw):
    driver = drive()
    driver.click("Series", "Start")
    assert UNPLUGGED not in said(driver, draw)
    driver.camera.fault = UNPLUGGED
    driver.step()
    assert UNPLUGGED in said(driver, draw)


def test_a_mouse_alone_enters_a_tournament_and_escape_loses_neither_list_nor_podium(drive):
    driver = drive(has_camera=False)
    driver.click("Tournament", *["Add"] * 3)
    driver.press(pygame.K_ESCAPE)
    driver.click("Keep it", "Start", "Somebody leaves", "Player 1", "They leave", "Play")
    driver.controller.send(type(driver.view.mode).concede, 0)
    driver.until_on(FinalScreen)
    driver.press(pygame.K_ESCAPE)
    driver.until_on(PodiumScreen)
    assert driver.screen.title == "Player 3 wins!"
    assert "Play again" not in [widget.label for widget in driver.screen.widgets()]


def test_the_ladder_does_not_resume_a_game_that_would_not_count(drive):
    driver = drive()
    game = saved_game((Seat(name="Player 1"), Seat.computer(RivalId.TICKTOCK)), "rs")
    stored(driver.stores.games, game.model_copy(update={"head_start": (1, 0)}))
    driver.click("Ladder", "Play Tick-Tock")
    assert (driver.rounds, driver.view.mode.head_start) == ([], (0, 0))
