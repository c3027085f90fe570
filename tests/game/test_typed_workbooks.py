"""Typed games in spreadsheet files."""

from datetime import date

import pytest

from game.errors import FileError
from game.stock.rules import CLASSIC
from game.stock.typed_game import load_game
from tests.support.games import played
from tests.support.workbooks import workbook

GAME = [["Round", "Ann", "Bo #2"], [2, "paper", "paper"], [1, "rock", "scissors"]]


@pytest.fixture(params=["game.xlsx", "GAME.ODS"])
def loaded(request, tmp_path):
    return lambda **sheets: load_game(workbook(tmp_path / request.param, **sheets), CLASSIC)


def test_the_sheet_with_rounds_is_the_game(loaded):
    totals = [["Player", "rock", "paper", "scissors"], ["Ann", 1, 1, 0]]
    typed = loaded(Empty=[], Totals=totals, Friday=[[], *([None, *row] for row in GAME)])
    assert (typed.names, typed.game) == (("Ann", "Bo #2"), played("rs pp"))


def test_dates_are_no_round_numbers(loaded):
    day = date(2026, 12, 25)
    assert loaded(A=[[day, "r", "s"], [], [day, "p", "p"]]).game == played("rs pp")


def test_a_round_may_be_in_one_cell(loaded):
    assert loaded(A=[["rock, scissors"], ["p p"]]).game == played("rs pp")


def test_an_empty_book_has_no_rounds(loaded):
    assert loaded(A=[]).game.rounds == ()


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"A": [[], [], *GAME, [], [3, "rok", "p"]]}, r"\.\w+, row 7: 'rok' is not a throw"),
        ({"A": GAME, "B": [[], *GAME]}, "sheet B, row 2: a second game begins"),
        ({"A": [*GAME, *[[]] * 100_000, ["x"]]}, "too large: the limit is 100,000 rows"),
    ],
)
def test_a_mistake_is_named(loaded, sheets, message):
    with pytest.raises(FileError, match=message):
        loaded(**sheets)


@pytest.mark.parametrize("kept", [0, 300])
def test_a_file_that_is_cut_short(tmp_path, kept):
    path = workbook(tmp_path / "game.xlsx", A=GAME)
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(FileError, match="is damaged, or is not a spreadsheet"):
        load_game(path, CLASSIC)


def test_score_and_export_read_a_spreadsheet(rpsinc, tmp_path):
    path = workbook(tmp_path / "game.xlsx", A=GAME)
    assert rpsinc("score", path).stdout.splitlines()[-1] == "Ann leads, 2 to 0."
    workbook(path, A=GAME, B=GAME)
    assert "a second game" in rpsinc("export", path, "--out", tmp_path / "game.mp4").stderr
