from collections import Counter
from itertools import islice, product

import pytest

from game.errors import GameError
from game.puzzles.book import Theme, puzzles
from game.stock.events import BlackMarkerAdvanced, ChipsLost, CompanyAdvanced
from game.throws import THROWS
from tools.puzzles.compose import book


def winning_lines(puzzle):
    """By trying every line through the engine, and with none of the composer's code."""
    for length in range(1, len(puzzle.script) + 1):
        for line in product(THROWS, repeat=length):
            game = puzzle.game
            try:
                for throws in zip(line, puzzle.script, strict=False):
                    game = game.play(throws)
            except GameError:
                continue
            if game.state.winner == 0:
                yield line, game


@pytest.mark.parametrize("puzzle", puzzles(), ids=lambda puzzle: puzzle.id)
def test_each_has_one_answer_which_teaches_its_theme(puzzle):
    ((line, game),) = winning_lines(puzzle)
    assert line == puzzle.answer
    assert len(line) == len(puzzle.script) == len(puzzle.steps)
    assert "{} to {}".format(*game.state.scores) in puzzle.steps[-1]
    *before, last = (played.event for played in game.rounds)
    rising = [
        event
        for event in (*before, last)[: max(1, len(before))]
        if isinstance(event, CompanyAdvanced)
    ]
    early_ends = (
        board.spaces[THROWS.index(theirs)] == 4
        for board, theirs in zip(game.states, puzzle.script[: max(1, len(before))], strict=False)
    )
    assert {
        Theme.BELL: any(early_ends),
        Theme.TIES: rising,
        Theme.RAIDS: any(isinstance(e, ChipsLost) and e.player == 1 and e.count for e in before),
        Theme.BLACK: isinstance(last, BlackMarkerAdvanced),
    }[puzzle.theme]


def test_the_book_begins_with_a_win_in_one_and_gets_harder():
    assert len({puzzle.id for puzzle in puzzles()}) == len(puzzles()) >= 30
    assert set(Counter(puzzle.theme for puzzle in puzzles()).values()) == {8}
    assert (puzzles()[0].goal, puzzles()[-1].goal) == ("Win in 1", "Win in 5")
    for theme in Theme:
        lengths = [len(puzzle.script) for puzzle in puzzles() if puzzle.theme is theme]
        assert lengths == sorted(lengths)


def test_the_tool_makes_the_shipped_book():
    assert tuple(islice(book(seed=0), 12)) == puzzles()[:12]
