"""What a newcomer is told must be true: the stakes, the hints and the lessons."""

import re

import numpy as np
import pytest

from game.opponents.hints import hint
from game.stock.engine import Game, State, play_round
from game.stock.rules import CLASSIC, QUICK
from game.stock.stakes import Stake, stakes
from game.throws import SHAPES, THROWS, Throw
from rpsinc.play.modes.lessons import LESSONS


def test_the_stakes_on_a_board_worked_by_hand():
    state = State(CLASSIC, (4, 2, 1, 1), ((3, 5, 0), (0, 1, 2)), (True, False))
    assert stakes(state, 0) == [Stake(4, 3, -2), Stake(4, 0, -2), Stake(2, -2, 0)]
    assert stakes(state, 1) == [Stake(4, -3, 0), Stake(4, 0, 0), Stake(2, 2, 0)]  # none can raid


def test_a_tie_that_ends_the_game_says_for_whom():
    state = State(QUICK, (4, 4, 1, 1), ((2, 0, 0), (0, 2, 0)))
    assert [stake.ending for stake in stakes(state, 0)] == [1, -1, None]
    assert stakes(State(QUICK, (4, 1, 1, 1)), 1)[0].ending == 0


def test_every_hint_is_one_short_sentence_on_a_legal_throw():
    rng, game, reasons = np.random.default_rng(1), Game(QUICK), set()
    for _ in range(300):
        game = Game(QUICK) if game.state.finished else game
        legal = [game.state.legal_throws(side) for side in (0, 1)]
        for side in (0, 1):
            advice = hint(game.state, side)
            assert advice.throw in legal[side]
            assert re.fullmatch(f"Try {advice.throw.spoken}, because [^.:;%]+\\.", advice.why)
            assert len(advice.why.split()) <= 16
            reasons.add(re.sub("rock|paper|scissors|thumbs-down|\\d+", "", advice.why))
            if "you have more" in advice.why:
                mine, theirs = (
                    held[SHAPES.index(advice.throw)] for held in game.state.chips[:: 1 - 2 * side]
                )
                assert mine > theirs
        game = game.play(tuple(throws[rng.integers(len(throws))] for throws in legal))
    assert len(reasons) >= 6


def test_a_hint_gives_no_false_reason_where_the_shapes_are_alike():
    assert hint(State(QUICK), 0).why.endswith("all three shapes pay you the same just now.")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)
def test_a_lessons_best_throw_is_the_best_and_its_numbers_are_right(lesson):
    worth = {}
    for throw in THROWS:
        teacher = lesson.teacher or next(filter(throw.beats, SHAPES), Throw.ROCK)
        after = play_round(lesson.board, (throw, teacher)).state
        own, other = np.subtract(after.scores, lesson.board.scores)
        worth[throw] = after.winner == 0, own - other
        claims = re.findall(
            r"(?:got|lost|won|by|chip, worth|but only) (\d+)", lesson.outcomes[throw]
        )
        assert [int(claim) for claim in claims[:1]] in ([], [abs(own)], [abs(other)]), throw
    assert [throw for throw in THROWS if worth[throw] == max(worth.values())] == [lesson.best]
