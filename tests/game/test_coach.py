"""The coach must be fair, right, and slow to see what is not there."""

import re
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from game.coach.costs import costliest_rounds
from game.coach.habits import noticed_habits
from game.coach.progress import Progress, Trend
from game.opponents.levels import Level, RivalId
from game.opponents.roster import NeverRaids, strategy_of
from game.opponents.strategies import Strategy
from game.spelling import throw_named
from game.stock.engine import Game, State, play_round, with_head_start
from game.stock.rules import CLASSIC, QUICK, Rules
from game.throws import Throw
from tests.support.games import pairs, played, random_game
from tools.benchmark.coach import PLANTED, gains_from, games_between


def players(*opponents):
    return tuple(strategy_of(each, QUICK) for each in opponents)


@cache
def games_of(one, other=Level.HARD):
    return games_between(players(one, other), QUICK, 20, 1)


def verdicts(game, side):
    return {
        each.number: (each.thrown, each.better, pytest.approx(each.cost, abs=1e-5), each.why)
        for each in costliest_rounds(game, side, len(game.rounds))
    }


@pytest.mark.parametrize("opponent", [Level.HARD, RivalId.COPYCAT])
def test_a_round_is_judged_without_their_throw_or_anything_later(opponent):
    is_costly = []
    for game in games_of(Level.RANDOM, opponent)[:4]:
        known = verdicts(game, 0)
        for number in {*range(1, len(game.rounds), 25), *list(known)[:2]}:
            before, own = Game(QUICK, game.rounds[: number - 1]), game.rounds[number - 1].throws[0]
            for theirs in before.state.legal_throws(1):
                assert verdicts(before.play((own, theirs)), 0).get(number) == known.get(number)
            is_costly.append(number in known)
    assert 3 <= sum(is_costly) < len(is_costly)


def test_the_side_makes_no_difference():
    game = Game.from_throws(
        QUICK, pairs("rs rt pp rs ts rr sp " * 3), with_head_start(QUICK, (0, 2))
    )
    rounds = [each.throws[::-1] for each in game.rounds]
    mirrored = Game.from_throws(QUICK, rounds, with_head_start(QUICK, (2, 0)))
    assert verdicts(game, 0) == verdicts(mirrored, 1) != {}
    assert all(each.before.opening == game.opening for each in costliest_rounds(game, 0))


def test_a_bluff_is_free_and_a_bad_throw_is_not_excused_by_winning_the_round():
    board = State(QUICK, (4, 1, 1, 1), ((0, 3, 0), (2, 0, 0)))  # a tie on rock loses
    assert costliest_rounds(Game.from_throws(QUICK, pairs("rr"), board), 0) == []
    board = State(QUICK, (4, 2, 4, 3), ((4, 1, 0), (2, 4, 5)), (False, True))
    (lucky,) = costliest_rounds(Game.from_throws(QUICK, pairs("rs"), board), 0)
    assert lucky.why.endswith("but rock loses the game.")


def test_nobody_is_told_to_guard_against_a_thumbs_down_that_never_comes():
    games = games_of(Level.RANDOM, RivalId.COPYCAT)
    late = [each for game in games for each in costliest_rounds(game, 0) if each.number > 10]
    assert late
    assert not any(each.why.startswith("Thumbs-down is a good throw") for each in late)


def test_a_habit_is_expected_only_once_it_has_shown():
    costly = costliest_rounds(played("sr pr sr tr " * 5), 0, 20)
    on_habit = [each for each in costly if "so expect rock" in each.why]
    assert {each.better for each in on_habit} == {Throw.PAPER}
    assert 6 < min(each.number for each in on_habit) < 14
    for each in on_habit:
        assert f"rock {each.number - 1} times in {each.number - 1}," in each.why


def test_stronger_levels_pay_less_and_sound_play_is_not_corrected():
    levels = Level.RANDOM, Level.NORMAL, Level.HARD
    wastes = [np.mean(Progress.of((g, 0) for g in games_of(each)).wastes) for each in levels]
    assert wastes[0] > 2 * wastes[1] > 0.1 > 10 * wastes[2]
    assert not any(costliest_rounds(game, 0) for game in games_of(Level.HARD))


def test_playing_on_with_the_better_throw_wins_more():
    games = games_of(Level.RANDOM, RivalId.COPYCAT)
    advice = [each for game in games for each in costliest_rounds(game, 0)]
    assert np.mean(gains_from(advice, players(Level.RANDOM, RivalId.COPYCAT), 50, 1)) > 0.05


def test_every_reason_is_borne_out_by_the_board():
    house = Rules(values=(3, 0, 5, 2), chips_won=3, chips_lost=2)
    games = [
        *games_of(Level.RANDOM, RivalId.COPYCAT)[:5],
        *(random_game(house, n) for n in range(9)),
    ]
    kinds, name = set(), "(rock|paper|scissors|thumbs-down)"
    for side, each in [(s, r) for g in games for s in (0, 1) for r in costliest_rounds(g, s, 9)]:
        state, why = each.before.state, each.why.lower()
        found = re.search(f"(?:reason to throw |expect |still throw ){name}", why)[1]
        claims = re.search(
            f"(?::|against that,|then) {name} (.*), but {name} (.*)\\.$", why
        ).groups()
        assert claims[::2] == (each.better.spoken, each.thrown.spoken)
        for own, claim in zip((each.better, each.thrown), claims[1::2], strict=True):
            after = play_round(state, (own, throw_named(found))[:: 1 - 2 * side]).state
            mine, theirs = np.subtract(after.scores, state.scores)[:: 1 - 2 * side]
            moved = np.subtract(after.spaces, state.spaces)
            lead = np.subtract(state.chips[side], state.chips[1 - side]) @ moved[:3]
            truths = {
                "wins the game": after.winner == side,
                "loses the game": after.winner == 1 - side,
                "draws the game": after.finished and after.winner is None,
                f"wins you {mine} point": mine >= 0 == theirs,
                f"gives them {theirs} point": theirs >= 0 == mine,
                f"costs you {-mine} point": mine <= 0 == theirs,
                f"costs them {-theirs} point": theirs <= 0 == mine,
                "scores nothing": after.chips == state.chips and not moved.any(),
                "moves up a company where you hold more chip": lead > 0,
                "moves up a company where they hold more chip": lead < 0,
                "only moves its company up": moved[:3].any() and lead == 0,
                "only moves the black marker": moved[3],
            }
            assert truths[claim.removesuffix("s")], why
            kinds.add(re.sub(r"\d.*", "", claim))
    assert len(kinds) >= 10


def test_a_habit_is_told_with_its_counts():
    habit = noticed_habits(played("rs rp " * 10), 0)[0]
    assert habit.clause("you") == "You threw rock 20 times in 20"
    assert habit.clause("van Dam") == "van Dam threw rock 20 times in 20"
    assert noticed_habits(played("rs pp sr tr"), 0) == noticed_habits(Game(QUICK), 0) == []


def test_a_planted_habit_is_found_and_counted_right():
    words = "After a loss you threw paper"
    found = 0
    for game in games_between((PLANTED[words], Strategy()), CLASSIC, 12, 1):
        throws = [each.throws for each in game.rounds]
        then = [b[0] for a, b in pairwise(throws) if a[1].beats(a[0])]
        truth = f"{words} {then.count(Throw.PAPER)} times in {len(then)}"
        found += truth in [habit.clause("you") for habit in noticed_habits(game, 0)]
    assert found >= 6


def test_random_throws_seldom_show_a_habit_but_leaving_out_thumbs_down_does():
    games = games_between((Strategy(), NeverRaids()), QUICK, 150, 1)
    assert np.mean([bool(noticed_habits(game, 0)) for game in games]) < 0.05
    named = [{habit.did for habit in noticed_habits(game, 1)} for game in games]
    assert np.mean([bool(each - {"passed up thumbs-down"}) for each in named]) < 0.05
    assert np.mean([bool(each) for each in named]) > 0.5


def test_a_trend_is_claimed_only_when_it_is_more_than_chance():
    steady = np.random.default_rng(1).exponential(size=(1000, 20))
    assert np.mean([Progress(tuple(each)).trend is not Trend.STEADY for each in steady]) < 0.05
    careless, careful = (
        [(g, 0) for g in games_of(each)[:10]] for each in (Level.RANDOM, Level.HARD)
    )
    assert Progress.of(careless + careful).trend is Trend.IMPROVING
    assert Progress.of(careful + careless).trend is Trend.SLIPPING
    assert Progress.of(careful).trend is Trend.STEADY
    assert Progress.of(careless[:4] + careful[:3] + [(Game(QUICK), 0)]).trend is Trend.UNKNOWN
