from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.optimize import linprog, minimize

from game.opponents.analysis import turning_points, winning_chances
from game.opponents.arena import compete
from game.opponents.boards import MINE, THEIRS, Boards
from game.opponents.computer import Computer
from game.opponents.habits import HabitModel
from game.opponents.hints import hint
from game.opponents.levels import Level
from game.opponents.matrix import most_even_mix, solve
from game.opponents.strategies import Greedy, Strategy, level_strategy
from game.opponents.tells import Habitual
from game.stock.engine import State, play_round
from game.stock.rules import CLASSIC, QUICK, Rules
from game.throws import THROWS, Throw
from tests.game.test_stock import games
from tests.support.games import played
from tools.benchmark.exact import SmallGame
from tools.benchmark.habitual import HABITUAL_PLAYERS


def random_matrices(count):
    """Small whole numbers make many of them degenerate."""
    rng = np.random.default_rng(0)
    payoffs = np.concatenate((rng.normal(size=(count, 4, 4)), rng.integers(-1, 2, (count, 4, 4))))
    legal = np.ones((2, 2 * count, 4), bool)
    legal[..., 3] = rng.random((2, 2 * count)) < 0.6
    return payoffs, *legal


def test_the_solver_agrees_with_a_linear_programming_library():
    payoffs, my_legal, their_legal = random_matrices(150)
    found = solve(payoffs, my_legal, their_legal)
    for n, matrix in enumerate(payoffs):
        legal = matrix[my_legal[n]][:, their_legal[n]]
        rows, columns = legal.shape
        limits = np.column_stack((-legal.T, np.ones(columns)))
        bounds = [(0, 1)] * rows + [(None, None)]
        value = -linprog(
            [0] * rows + [-1], limits, np.zeros(columns), [[1] * rows + [0]], [1], bounds
        ).fun
        assert found.value[n] == pytest.approx(value, abs=1e-7)
        assert (found.mine[n] @ matrix)[their_legal[n]].min() == pytest.approx(value, abs=1e-7)
        assert (matrix @ found.theirs[n])[my_legal[n]].max() == pytest.approx(value, abs=1e-7)
        assert not found.mine[n, ~my_legal[n]].any()


def test_the_most_even_equilibrium_has_the_greatest_entropy():
    payoffs, my_legal, their_legal = random_matrices(60)
    mixes, found = (
        most_even_mix(payoffs, my_legal, their_legal),
        solve(payoffs, my_legal, their_legal),
    )

    def order(mix):
        return mix @ np.log(mix.clip(1e-12))

    for n, matrix in enumerate(payoffs):
        surplus = matrix[:, their_legal[n]] - found.value[n]
        limits = [
            # With no slack, rounding can leave a lone equilibrium outside the limits.
            {"type": "ineq", "fun": lambda x, s=surplus: x @ s + 1e-9},
            {"type": "eq", "fun": lambda x: x.sum() - 1},
        ]
        best = minimize(
            order, found.mine[n], bounds=[(0, int(ok)) for ok in my_legal[n]], constraints=limits
        )
        assert (mixes[n] @ surplus).min() > -1e-6
        assert best.success, best.message
        assert order(mixes[n]) == pytest.approx(best.fun, abs=0.01)


def test_greedy_shares_evenly_among_equal_throws():
    # With no chips to lose, thumbs-down and an even mix of shapes both hold the margin at 0.
    assert Greedy().mixes(Boards.start(CLASSIC, 1))[0] == pytest.approx([0.25] * 4, abs=1e-3)


@given(games().filter(lambda game: not game.state.finished))
@settings(max_examples=50)
def test_the_batched_boards_follow_the_engine(game):
    state, after = game.state, Boards.of([game.state]).successors()
    for pair, throws in enumerate(
        (THROWS[a], THROWS[b]) for a, b in zip(MINE, THEIRS, strict=True)
    ):
        if all(throws[side] in state.legal_throws(side) for side in (0, 1)):
            expected = play_round(state, throws).state
            assert after.chips[pair].tolist() == list(map(list, expected.chips))
            assert tuple(after.spaces[pair]) == expected.spaces
            assert after.margins[pair] == expected.scores[0] - expected.scores[1]
            assert after.finished[pair] == expected.finished


@given(games().filter(lambda game: not game.state.finished))
@settings(max_examples=15)
def test_every_level_has_a_legal_mix_under_any_rules(game):
    for level in Level:
        mix = Computer(level, game.rules, 1).mix(game)
        assert mix.sum() == pytest.approx(1)
        assert mix.min() >= 0
        assert not (game.state.barred[1] and mix[3])


def test_normal_strays_from_sound_play_towards_random_throws():
    game = played("rs rs rr", QUICK)
    hard, normal = (Computer(level, QUICK, 1).mix(game) for level in (Level.HARD, Level.NORMAL))
    assert hard.min() < normal.min() < normal.max() < hard.max()


def standing(one, other, rules=CLASSIC, count=200):
    entrants = [
        (lambda _, each=each: each)
        if isinstance(each, Strategy)
        else partial(level_strategy, Level(each), rules)
        for each in (one, other)
    ]
    return compete(tuple(entrants), rules, count, seed=0)


@pytest.mark.parametrize(
    ("one", "other", "rules", "floor"),
    [
        ("hard", "random", CLASSIC, 0.87),
        ("hard", "greedy", CLASSIC, 0.74),
        ("master", "random", CLASSIC, 0.94),
        ("master", HABITUAL_PLAYERS["win-stay, lose-shift"], CLASSIC, 0.94),
        ("master", "easy", CLASSIC, 0.85),
        ("hard", "random", QUICK, 0.65),
        ("hard", "random", Rules(values=(2, 2, 3, 9, 9, 20), chips_won=3), 0.72),
    ],
)
def test_strength(one, other, rules, floor):
    assert standing(one, other, rules).score >= floor


@pytest.mark.parametrize("level", list(Level))
def test_no_level_stalls_against_somebody_who_always_throws_rock(level):
    stubborn = Habitual(lambda boards: np.zeros(len(boards), np.int64), 1.0)
    assert standing(level, stubborn, QUICK, 20).stopped == 0


class TieAvoider(Strategy):
    """Knows the other's mix, and makes the throw that is least likely to tie."""

    def __init__(self, other):
        self.other = other

    def mixes(self, boards):
        theirs = self.other.mixes(boards.seen_by(1))
        return np.eye(4)[np.where(boards.legal(), theirs, 2).argmin(axis=1)]


def test_somebody_who_knows_the_mix_cannot_put_off_the_end():
    avoider = TieAvoider(level_strategy(Level.HARD, QUICK))
    assert standing("hard", avoider, QUICK, 40).stopped == 0


def test_a_game_that_cannot_end_is_stopped_as_a_draw():
    rock, paper = (Habitual(lambda boards, n=n: np.full(len(boards), n), 1.0) for n in (0, 1))
    result = standing(rock, paper, QUICK, 3)
    assert (result.stopped, result.draws, result.score) == (3, 3, 0.5)


def test_master_sees_no_habit_in_three_ordinary_rounds():
    master, hard = (
        Computer(level, QUICK, 1).mix(played("rs pr rr", QUICK))
        for level in (Level.MASTER, Level.HARD)
    )
    assert master == pytest.approx(hard, abs=0.01)


def test_an_undone_round_leaves_the_memory():
    def master():
        return Computer(Level.MASTER, CLASSIC, 1)

    short, long = played("rp " * 4), played("rp " * 12)
    taught = master()
    taught.mix(long)
    assert taught.mix(short) == pytest.approx(master().mix(short))
    other_habit = played("rp " * 4 + "sp " * 8)
    assert taught.mix(other_habit) == pytest.approx(master().mix(other_habit))
    assert taught.mix(long) != pytest.approx(Computer(Level.HARD, CLASSIC, 1).mix(long), abs=0.1)


@pytest.mark.parametrize("cycle", [(0,), (0, 1, 2), (0, 0, 2, 1, 1), (1, 3)])
def test_the_habit_model_learns_a_pattern(cycle):
    model, even, legal = HabitModel.blank(1), np.full((1, 4), 0.25), np.ones((1, 4), bool)
    for mine, theirs in zip(
        np.random.default_rng(0).integers(3, size=30), cycle * 30, strict=False
    ):
        model = model.after(even, legal, np.array([mine]), np.array([theirs]))
    assert model.predict(even, legal)[0, cycle[0]] > 0.7
    assert model.trust[0] > 0.95


def test_the_exact_solver_finds_a_fair_game_and_punishes_random_play():
    small = SmallGame(Rules(values=(1, 2)), most_chips=1)
    values = small.values()
    assert values[0] == pytest.approx(0, abs=1e-4)
    assert values.max() > 0.5
    assert small.best_response_score(Strategy()) > 0.55


def test_chances_are_even_at_the_start_and_certain_at_the_end():
    chances = winning_chances(played("rs rr rr rr rr", QUICK).states)
    assert (chances[0], chances[-1]) == (0.5, 1)
    assert chances[1] > 0.55
    assert turning_points([0.5, 0.51, 0.8, 0.79, 0.3], 3) == [2, 4]


def test_a_hint_sees_the_end_coming():
    state = State(QUICK, (4, 1, 1, 1), ((4, 0, 0), (0, 2, 0)))
    assert "the game ends and you win" in hint(state, 0).why
    assert hint(state, 1).mix[Throw.ROCK] < 0.2
