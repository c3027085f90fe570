"""Showdown on the controller."""

import numpy as np
import pytest

from game.showdown.difficulty import Difficulty
from game.showdown.odds import actor_chance
from game.showdown.party import STARTER_PARTY
from game.showdown.sitting import Claim, Sitting, Turn
from game.throws import Throw
from rpsinc.config.seats import COMPUTER, HAND, KEYS
from rpsinc.play.events import OfferAccepted
from rpsinc.play.modes.showdown import SittingMode
from rpsinc.play.phases import Over
from rpsinc.replay.assembly import of_footage
from rpsinc.replay.footage import Footage
from rpsinc.storage.save_formats import SavedSitting
from tests.support.games import pairs
from tests.support.staged import Players

WIN, LOSS, TIE = pairs("rs sr pp")


@pytest.fixture
def duel():
    """Starts the first character's test against the second, with banks for those sides."""

    def begun(controls, banks):
        players = Players()
        controller = players.games.new_sitting(STARTER_PARTY, (*controls, KEYS))
        claims = [Claim(side=s, trait=STARTER_PARTY.traits_of(s)[2], allowed=True) for s in banks]
        controller.send(SittingMode.begin_turn, Turn(actor=0, opponent=1, claims=claims))
        players.start(controller)
        return players

    return begun


def moves(players):
    return players.view.mode.sitting.turns[-1].moves


@pytest.fixture
def computer_throws_scissors(monkeypatch):
    monkeypatch.setattr(SittingMode, "computer_throw", lambda *_: Throw.SCISSORS)


def test_undo_goes_back_past_the_computers_bank(duel, computer_throws_scissors):
    players = duel((KEYS, COMPUTER), banks=[1])
    for throw in ("paper", "scissors"):  # it banks in the last round of a set that it can win
        players.wait(1)
        players.key(throw)
    players.wait(1)
    assert players.view.last.throws == pairs("ss")[0]  # the bank waits until this has been seen
    players.wait(1)
    assert moves(players) == (*pairs("ps ss"), 1)
    players.controller.undo()
    players.wait(3)
    assert moves(players) == (*pairs("ps"),)
    players.key("rock")
    assert moves(players)[1] == WIN


def test_undo_stops_at_a_players_own_offer(duel, computer_throws_scissors):
    players = duel((KEYS, COMPUTER), banks=[0, 1])
    for banks in (False, None, False):
        players.key("paper") if banks is None else players.controller.answer(accepts=banks)
        players.wait(2)
    assert moves(players) == (pairs("ps")[0], 1)
    players.controller.undo()
    players.wait(3)
    assert (moves(players), players.view.mode.offer.side) == (tuple(pairs("ps")), 0)


def test_undo_of_a_test_between_computers_goes_back_to_its_turn(duel):
    players = duel((COMPUTER, COMPUTER), banks=[0])
    players.until(lambda: players.view.phase is Over, limit_s=600)
    players.controller.undo()
    assert players.view.mode.sitting.turns == ()


def test_a_hand_answers_the_offer_with_its_thumb(duel):
    players = duel((HAND, HAND), banks=[0])
    players.ready()
    players.wait(3)  # the thumb that said "ready" is no answer
    assert (players.view.mode.offer.side, players.view.countdown) == (0, None)
    players.show("rock", "rock", seconds=0.3)
    players.show("thumbs_up", "rock", seconds=0.6)
    players.throw(*TIE)
    players.show("thumbs_down", "rock", seconds=1.6)
    assert (moves(players), players.events[-1]) == ((TIE, 0), OfferAccepted(0))


def against_the_computer(difficulty, control=COMPUTER):
    sitting = Sitting(party=STARTER_PARTY, difficulty=difficulty)
    return SittingMode.of(SavedSitting(sitting=sitting, controls=(control, control, COMPUTER)))


def played_out(mode, rng):
    while not mode.is_over:
        if offer := mode.offer:
            mode = offer.accepted if offer.is_worth_taking else offer.declined
        else:
            mode = mode.play([mode.computer_throw(side, rng) for side in (0, 1)])
    return mode


@pytest.mark.parametrize("difficulty", Difficulty)
def test_the_odds_of_a_difficulty_are_what_happens(difficulty):
    bank = Claim(side=0, trait=STARTER_PARTY.traits_of(0)[2], allowed=True)
    start = against_the_computer(difficulty).begin_turn(Turn(actor=0, claims=[bank]))
    rng, count = np.random.default_rng(0), 500
    wins = sum(played_out(start, rng).duel.winner == 0 for _ in range(count))
    # Three standard errors. The three difficulties' odds are at least 0.19 apart.
    assert wins / count == pytest.approx(float(actor_chance(start.duel)), abs=0.067)


def test_the_game_masters_bank_is_new_in_every_test():
    mode = against_the_computer(Difficulty.DEADLY, KEYS)
    for actor in (0, 1):
        mode = mode.begin_turn(Turn(actor=actor)).offer.accepted.play(TIE).close_turn("")
    assert [mode.sitting.duel(number).wins for number in (0, 1)] == [(0, 2), (0, 2)]


def test_a_person_who_takes_over_finishes_the_test_with_its_traits_and_then_has_none():
    mode = against_the_computer(Difficulty.TOUGH, KEYS).begin_turn(Turn(actor=0)).play(TIE)
    mode = mode.reseated((mode.player(None).using(KEYS),)).play(TIE)
    assert mode.duel.winner == 1
    mode = SittingMode.of(mode.close_turn("").begin_turn(Turn(actor=1)).play(TIE).saved)
    assert [mode.sitting.duel(number).wins for number in (0, 1)] == [(0, 2), (0, 0)]


def test_a_replay_shows_the_bank_that_ended_a_test(computer_throws_scissors, tmp_path):
    players = Players(record_in=tmp_path / "videos")
    controller = players.games.new_sitting(STARTER_PARTY, (HAND, HAND, COMPUTER))
    controller.send(SittingMode.choose_difficulty, Difficulty.DEADLY)
    players.start(controller)
    for actor in (0, 1):
        controller.send(SittingMode.begin_turn, Turn(actor=actor))
        players.ready()
        players.throw("rock")
        players.throw("scissors")
        players.until(lambda: players.view.phase is Over)
        controller.send(SittingMode.close_turn, "")
    players.leave()
    history = of_footage(Footage.open(next(tmp_path.glob("videos/*.mkv"))))
    shown = [history.test_at(each, is_after=True).duel.wins for each in history.counted]
    assert shown == [(1, 0), (1, 2)] * 2
    assert history.news(history.counted[-1]) == (
        "A tie, and ties are wins for Game master. Game master spends the banked win."
    )
