"""Games in the window, with readings that the test dictates."""

import time

import pygame
import pytest

from calibration.profile import Profile
from game.opponents.computer import Computer
from game.opponents.levels import Level
from game.opponents.rivals import LADDER
from game.showdown.party import STARTER_PARTY
from game.showdown.sitting import Sitting, Turn
from game.throws import Throw
from models.errors import ModelError
from rpsinc.config.seats import HAND, KEYS, Seat
from rpsinc.config.settings import Pace
from rpsinc.play import hand_input
from rpsinc.play.modes.lessons import LESSONS
from rpsinc.storage.recordings import read_recording, videos_in
from rpsinc.storage.save_formats import SavedSitting
from rpsinc.ui.screens.showdown.turn import TurnScreen
from rpsinc.ui.screens.stock.board import StockScreen
from rpsinc.ui.screens.stock.final import FinalScreen
from rpsinc.ui.views.final_count import COUNT_S
from tests.support.games import ANN, BO, TYPISTS, pairs, saved_game, stored
from vision.capture.camera import UNPLUGGED

MASTER = Seat.computer(Level.MASTER)


def pixels(driver):
    return pygame.image.tobytes(driver.app.draw().surface, "RGB")


def test_a_whole_game_and_a_rematch_need_no_key(table, tmp_path):
    driver = table(record_in=tmp_path / "tapes")
    driver.ready()
    assert "Recording" in driver.text
    for throws in pairs("rs rr rr rr rr"):
        driver.throw(*throws)
    driver.until_on(FinalScreen)
    driver.wait(COUNT_S - 0.2)
    assert "Ann wins!" not in driver.text
    driver.wait(0.4)
    assert "Ann wins!" in driver.text
    driver.show("thumbs_up", "thumbs_up")
    driver.until_on(StockScreen)
    driver.throw("paper", "rock")
    assert driver.rounds == pairs("pr")
    assert len(driver.app.screens) == 2
    driver.app.home()
    recordings = map(read_recording, videos_in(tmp_path / "tapes"))
    assert [len(each.rounds) for each in recordings] == [5, 1]


def test_nothing_is_shown_until_both_hands_are_locked(table):
    driver = table()
    driver.ready()
    driver.camera.lands_after_s = [-0.1, 0.3]
    driver.show("scissors", "paper")
    driver.until(lambda: driver.view.count > 3.6)
    assert "Scissors" not in driver.text.splitlines()
    assert not driver.throw("scissors", "paper").is_void


def test_a_void_says_why_and_three_running_offer_help(table):
    driver = table(rounds="tr")
    driver.ready()
    for _ in range(2):
        driver.throw("thumbs_down", "paper")
        assert "Ann: thumbs-down twice running" in driver.text
    driver.throw("thumbs_down", "paper")
    assert "Three rounds did not count" in driver.text
    driver.click("Options")
    assert {"Calibrate", "How to throw"} <= {widget.label for widget in driver.screen.widgets()}


def test_the_stage_tells_of_the_thinking_pace_and_of_camera_trouble(table):
    driver = table()
    driver.app.change(pace=Pace.THINKING)
    driver.ready()
    driver.wait(2.5)  # for the caller to open the market
    assert "Raise a fist when ready" in driver.text
    driver.camera.fault = UNPLUGGED
    driver.step()
    assert UNPLUGGED in driver.text


def test_no_hands_are_read_while_no_screen_needs_them(table):
    driver = table()
    driver.step()
    assert len(driver.camera.latest.readings) == 2
    driver.press("r")
    driver.step()
    assert not driver.camera.latest.readings
    driver.app.home()
    assert driver.camera.thread is None


def test_keyboard_throws_stay_hidden_until_both_are_in(table):
    driver, pictures = table(TYPISTS), set()
    driver.wait(4)  # until the opening bell is still
    for key in "as":
        driver.press(key)
        pictures.add(pixels(driver))
    assert len(pictures) == 1
    driver.press("h")
    assert driver.rounds == pairs("pr")


@pytest.mark.parametrize("rounds", ["", "rs"])
@pytest.mark.parametrize("other", [MASTER, BO.using(KEYS)])
def test_no_screen_betrays_a_throw_sealed_in_a_void_round(table, monkeypatch, rounds, other):
    seen = set()
    for key, sealed in (("j", Throw.PAPER), ("k", Throw.SCISSORS)):
        monkeypatch.setattr(Computer, "choose", lambda *_, sealed=sealed: sealed)
        driver = table((ANN, other), rounds)
        driver.ready()
        driver.press(key)
        driver.throw(None)
        on_stage = pixels(driver)
        driver.press("c")
        assert "Kept secret" in driver.text
        seen.add((on_stage, pixels(driver)))
        driver.click("", "Use these throws")
        assert driver.rounds[-1] == (Throw.ROCK, sealed)
        driver.app.quit()
    assert len(seen) == 1


def test_after_a_pause_by_hand_the_disputed_round_is_offered(table):
    driver = table()
    driver.ready()
    driver.throw("scissors", "paper")
    driver.show(None, None, seconds=12)
    driver.press("c")
    assert [driver.widget("", side).value for side in (0, 1)] == ["scissors", "paper"]
    driver.choose("", Throw.ROCK, which=1)
    driver.click("Use these throws")
    assert driver.rounds == pairs("sr")


def test_an_earlier_round_can_be_picked_for_correction(table):
    driver = table(rounds="sp")
    driver.ready()
    driver.throw("other", "rock")
    driver.press("c")
    assert "Not one of the four throws" in driver.text
    driver.click("", which=2)
    driver.choose("", Throw.ROCK, which=0)
    driver.click("Use these throws")
    assert driver.rounds == pairs("rp")


def test_the_menu_resumes_a_game_and_its_last_round_can_be_undone_from_the_tally(table):
    driver = table(TYPISTS, "rs rr rr")
    driver.press("a", "h", "p")
    driver.click("Save and leave", "Resume")
    driver.press("a", "h")
    driver.until_on(FinalScreen)
    driver.press("u")
    assert driver.rounds == pairs("rs rr rr rr")
    driver.press("s", "j")
    assert len(driver.rounds) == 5


def test_a_draw_is_settled_by_a_showdown(table):
    driver = table(TYPISTS, "rr rr rr")
    driver.press("a", "h")
    driver.until_on(FinalScreen)
    driver.click("Skip the count", "Break the tie")
    driver.press("a", "j", "a", "j")
    driver.until_on(FinalScreen)
    assert driver.stores.records.rivalries()[0].wins == [0, 1]


def test_the_tutorial_says_how_each_choice_turned_out_and_offers_a_poor_one_again(drive, draw):
    driver = drive()
    driver.click("Tutorial")
    for lesson, throw in [(LESSONS[0], Throw.ROCK), *((each, each.best) for each in LESSONS)]:
        driver.until(lambda: driver.view.paused)
        driver.step()
        assert lesson.question in dict(draw(driver.app).texts)
        driver.ready()
        driver.throw(throw)
        driver.wait(2.5)
        assert lesson.outcomes[throw] in dict(draw(driver.app).texts)
    assert driver.view.mode.game.state.winner == 0
    driver.until_on(StockScreen)
    assert (driver.view.mode.seats[1].rival, driver.view.mode.step) == (LADDER[0], 0)
    driver.ready()
    assert not driver.throw("rock").is_void


@pytest.mark.parametrize(("choice", "is_computer"), [("a friend", False), ("the computer", True)])
def test_a_newcomer_is_in_a_quick_game_after_one_choice(drive, choice, is_computer):
    driver = drive(is_first_run=True)
    driver.click(f"Play {choice}")
    driver.click("Skip")  # the camera check
    assert driver.view.mode.game.rules.name == "quick"
    assert bool(driver.view.mode.computers) is is_computer


def test_a_typed_name_replaces_the_default_and_the_terms_are_taken(drive):
    driver = drive()
    driver.click("New game", "Name")
    assert {"About 2 minutes", "About 3 minutes", "About 6 minutes"} <= set(driver.text.split("\n"))
    driver.press(*"ann")
    driver.choose("Head start", (0, 3))
    driver.click("Medium", "Start")
    mode = driver.view.mode
    assert (mode.names, mode.game.rules.name, mode.head_start) == (
        ["ann", "Player 2"],
        "medium",
        (0, 3),
    )


def test_every_throw_and_every_key_of_play_has_a_button(table):
    driver = table(TYPISTS)
    driver.wait(4)
    seen = set()
    for throw in ("Rock", "Paper", "Thumbs-down"):
        driver.click(throw)
        seen.add(pixels(driver))
    assert len(seen) == 1  # a click shows no more than a key does
    driver.click("Scissors", which=1)
    assert driver.rounds == pairs("ts")
    driver.click("Pause", "Hint", "Review", "Back", "Options", "Rules", "Back")
    driver.click("Options", "Settings", "Mute", "Back", "Undo")
    assert (driver.rounds, driver.view.mode.tally.hints, driver.app.settings.muted) == ([], 1, True)
    driver.click("Pause", "Options", "Concede", "Ann concedes")
    driver.until_on(FinalScreen)
    assert "Bo wins!" in driver.text
    driver.click("The story")
    assert "0 rounds" in driver.text


def test_drawn_hands_pump_before_a_reveal_but_never_hold_up_the_keys(table):
    driver = table(TYPISTS)
    driver.press("a", "k")
    assert (driver.rounds, "Rock blunts" in driver.text) == (pairs("rs"), False)
    driver.wait(0.6)
    assert "Rock blunts" in driver.text
    driver.press(*"sh" * 3)
    assert driver.rounds == pairs("rs pr pr pr")


def test_a_dispute_over_the_last_round_goes_from_the_final_count_and_back(table):
    driver = table(rounds="rs rr rr rr")
    driver.ready()
    driver.throw("rock", "rock")
    driver.until_on(FinalScreen)
    driver.show("paper", "paper")
    driver.until(lambda: "Read as rock" in driver.text)
    driver.show("thumbs_up", "thumbs_up")
    driver.until_on(FinalScreen)
    driver.wait(COUNT_S + 3)
    assert "Ann wins!" in driver.text  # the thumbs that let it stand asked for no rematch


def test_with_no_camera_a_game_starts_by_keyboard_alone_and_resumes_by_hand(drive):
    driver = drive(has_camera=False)
    assert "No camera was found. You can play with the keyboard." in driver.text
    driver.press(pygame.K_RIGHT, pygame.K_RETURN, "a", "k", "p")
    assert driver.rounds == pairs("rs")
    driver.click("Options", "How to throw", "Done", "Save and leave")
    driver.camera.is_plugged_in = True
    driver.click("Resume")
    assert driver.view.hand_sides == [0, 1]
    assert {seat.control for seat in driver.app.settings.seats} == {HAND}


def test_a_sitting_played_with_no_camera_resumes_by_hand(drive):
    driver = drive(has_camera=False)
    driver.click("Showdown", "New sitting", "Start the test")
    driver.step()
    driver.press("a", "k", "p")
    driver.click("Save and leave")
    driver.camera.is_plugged_in = True
    driver.click("Showdown", "Resume the sitting")
    assert (driver.view.mode.step, driver.view.hand_sides) == (1, [0, 1])


def test_undo_before_the_first_round_of_a_test_goes_back_to_its_turn(drive):
    driver = drive(has_camera=False)
    driver.click("Showdown", "New sitting")
    driver.type("", "the key")
    driver.click("Start the test")
    driver.press("u")
    assert isinstance(driver.screen, TurnScreen)
    assert "the key" in driver.text


@pytest.mark.parametrize("failure", [None, ModelError("No network.")])
@pytest.mark.parametrize("way_in", [["Resume"], ["Showdown", "Resume the sitting"]])
def test_what_was_saved_is_still_offered_when_the_weights_do_not_come(
    drive, monkeypatch, way_in, failure
):
    def download(_model, progress):
        while failure is None:
            progress(0)
            time.sleep(0.01)
        raise failure

    monkeypatch.setattr(hand_input, "weights_at_hand", lambda _: None)
    monkeypatch.setattr(hand_input, "load_weights", download)
    driver = drive()
    driver.camera.weights = None
    stored(driver.stores.games, saved_game(rounds="rs"))
    sitting = Sitting(party=STARTER_PARTY).begin(Turn(actor=0))
    stored(driver.stores.sittings, SavedSitting(sitting=sitting, controls=[HAND] * 3))
    driver.screen.enter()
    for _ in range(2):
        driver.click(*way_in)
        if failure:
            driver.until(lambda: time.sleep(0.005) or "No network." in driver.text)
        driver.click("Back" if failure else "Cancel")
        driver.app.home()


def test_a_sitting_whose_log_cannot_be_written_is_kept_and_can_be_resumed(drive, home):
    driver = drive(has_camera=False)
    driver.click("Showdown", "New sitting", "Pass", "Pass", "Save and leave")
    (home / "logs").write_text("a file is in the way")
    driver.click("Showdown", "New sitting", "New sitting")
    assert "The earlier sitting has been kept. Cannot write the log" in driver.text
    driver.click("Pass", "Save and leave", "Showdown", "Resume the sitting", "Turn 2")
    assert len(driver.view.mode.sitting.turns) == 2


def test_a_new_sitting_turns_the_old_one_into_its_log(drive, home):
    driver = drive(has_camera=False)
    driver.click("Showdown", "New sitting", "Pass", "Save and leave")
    driver.click("Showdown", "New sitting", "New sitting")
    assert "The Rogue passes" in next(home.glob("logs/*.md")).read_text()
    assert driver.stores.sittings.all() == []


def test_with_no_audio_device_a_game_is_played_in_silence(table, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    pygame.mixer.quit()
    driver = table()
    driver.ready()
    driver.throw("rock", "paper")  # the count and the chips both have sounds
    assert driver.rounds == pairs("rp")
    assert all(driver.app.speaker.volumes.values())
    assert pygame.mixer.get_init() is None


def test_still_throws_go_with_the_name_and_only_once_the_form_is_accepted(drive):
    driver = drive()
    driver.camera.lands_after_s = [None, 0]
    driver.click("New game", "Still throws", "Back")
    assert driver.stores.profiles.all() == []
    driver.click("New game", "Still throws")
    driver.type("Name", "Ann")
    driver.click("Start")
    driver.ready()
    assert driver.throw("rock", "paper").throws == ("rock", "paper")
    driver.press("p")
    driver.click("Save and leave", "Calibrate")
    assert "Has learned 1 throw in play · Still throws" in driver.text
    driver.click("Forget", "Forget it")
    assert driver.stores.profiles.all() == [Profile(name="Ann", still_throws=True)]


def test_a_pause_is_still_announced_while_a_hint_has_the_banner(table, draw):
    driver = table(TYPISTS, "rs")
    driver.press("p", "i")
    driver.wait(3)
    shown = [text for text, _ in draw(driver.app).texts]
    assert "Paused" in shown
    assert any(text.startswith("Try ") and "because" in text for text in shown)


@pytest.mark.parametrize(
    ("rounds", "shown"), [("pp", None), ("pp", "other"), ("tr", "thumbs_down")]
)
def test_correct_it_scores_and_learns_nothing_until_a_throw_is_chosen(table, rounds, shown):
    driver = table(rounds=rounds)
    driver.ready()
    driver.throw(shown, "scissors")
    driver.press("c")
    driver.click("Correct it", "Use these throws")
    assert "What did Ann throw?" in driver.text
    assert (driver.rounds, driver.stores.profiles.all()) == (pairs(rounds), [])
    driver.choose("", Throw.PAPER)
    driver.click("Use these throws")
    assert driver.rounds == pairs(f"{rounds} ps")


def test_a_slip_of_the_undo_key_is_mended_by_redo(table):
    driver = table(TYPISTS, "rs pr")
    before = driver.view.mode
    driver.press("u", "u", "i", "y")
    driver.click("Pause", "Redo")
    assert (driver.view.mode, driver.view.can_redo) == (before, False)
    assert driver.stores.games.all()[0].document == before.saved
    driver.press("u", "d", "h", "y")
    assert driver.rounds == pairs("rs sr")


@pytest.mark.parametrize("name", ["ann", "Former player"])
def test_a_game_does_not_start_under_a_name_that_is_taken(drive, name):
    driver = drive(has_camera=False)
    driver.click("New game")
    driver.type("Name", "Ann")
    driver.type("Name", name, which=1)
    driver.click("Start")
    assert (driver.screen.title, driver.app.settings.seats[0].name) == (
        "Who is trading today?",
        "Player 1",
    )
    assert f"The name {name} is taken" in driver.text


def test_two_namesakes_in_the_settings_are_asked_for_another_name(drive):
    driver = drive(has_camera=False)
    driver.app.change(seats=(ANN, ANN))
    driver.click("Play a friend")
    assert all(each in driver.text for each in ("Who is trading today?", "Ann is taken"))


def test_nor_do_two_namesakes_of_a_saved_game_get_a_rematch(table):
    driver = table((TYPISTS[0], TYPISTS[0]), "rs")
    driver.controller.send(type(driver.view.mode).concede, 1)
    driver.until_on(FinalScreen)
    driver.click("Rematch")
    assert "Ann is taken" in driver.text
