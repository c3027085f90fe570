import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import BannedThrowError, GameError, GameOverError
from game.stock.engine import Game, State
from game.stock.rules import CLASSIC, QUICK, Rules
from game.throws import Throw
from tests.support.games import played

NAMES = ("Ann", "Bo")

any_rules = st.builds(
    Rules,
    values=st.lists(st.integers(0, 9), min_size=2, max_size=6).filter(any).map(tuple),
    chips_won=st.integers(1, 3),
    chips_lost=st.integers(0, 3),
)


@st.composite
def games(draw):
    game = Game(draw(any_rules))
    for _ in range(draw(st.integers(0, 40))):
        if not game.state.finished:
            game = game.play(
                tuple(draw(st.sampled_from(game.state.legal_throws(p))) for p in (0, 1))
            )
    return game


@pytest.mark.parametrize(
    ("rounds", "spaces", "chips", "sentence"),
    [
        (
            "rs",
            (1, 1, 1, 1),
            ((2, 0, 0), (0, 0, 0)),
            "Rock blunts scissors: Ann gains 2 chips of Rocks Inc.",
        ),
        (
            "rp",
            (1, 1, 1, 1),
            ((0, 0, 0), (0, 2, 0)),
            "Paper wraps rock: Bo gains 2 chips of Paper Inc.",
        ),
        ("ps", (1, 1, 1, 1), ((0, 0, 0), (0, 0, 2)), "Scissors cut paper: Bo gains 2 chips"),
        (
            "pp",
            (1, 2, 1, 1),
            ((0, 0, 0), (0, 0, 0)),
            "Paper Inc moves up, and a chip is now worth 2.",
        ),
        ("ss ss", (1, 1, 3, 1), ((0, 0, 0), (0, 0, 0)), "a chip is still worth 2."),
        ("rs rt", (1, 1, 1, 1), ((1, 0, 0), (0, 0, 0)), "Ann loses 1 chip of Rocks Inc."),
        ("rs tr", (1, 1, 1, 1), ((2, 0, 0), (0, 0, 0)), "Bo loses no chips of Rocks Inc."),
        ("tt", (1, 1, 1, 2), ((0, 0, 0), (0, 0, 0)), "the black marker moves up to space 2."),
    ],
)
def test_each_outcome(rounds, spaces, chips, sentence):
    game = played(rounds)
    assert (game.state.spaces, game.state.chips) == (spaces, chips)
    assert sentence in game.rounds[-1].event.sentence(NAMES)


def test_five_red_chips_on_space_nine_score_twenty():
    assert State(CLASSIC, (9, 1, 1, 1), ((5, 0, 0), (0, 0, 0))).scores == (20, 0)


def test_a_second_thumbs_down_is_refused_and_the_ban_lifts_after_a_round():
    with pytest.raises(BannedThrowError) as refusal:
        played("rt pt")
    assert refusal.value.player == 1
    assert played("rt pp rt").state.barred == (False, True)


@pytest.mark.parametrize(
    ("rounds", "winner"),
    [("rs rr rr rr rr", 0), ("sr rr rr rr rr", 1), ("tt rs tt sr tt pp tt", None)],
)
def test_any_marker_ends_the_game(rounds, winner):
    game = played(rounds, QUICK)
    assert (game.state.finished, game.state.winner) == (True, winner)
    assert not game.undo().state.finished
    assert game.undo().state.winner is None
    with pytest.raises(GameOverError):
        game.play((Throw.ROCK, Throw.PAPER))


def test_there_is_nothing_to_undo_at_the_start():
    with pytest.raises(GameError, match="no round"):
        Game(CLASSIC).undo()


@given(games())
def test_markers_rise_only_on_ties_and_holdings_never_go_negative(game):
    for before, each in zip(game.states, game.rounds, strict=False):
        rises = sorted(b - a for a, b in zip(before.spaces, each.state.spaces, strict=True))
        is_tie = each.throws[0] is each.throws[1]
        assert rises == [0, 0, 0, int(is_tie)]
        assert min(map(min, each.state.chips)) >= 0
        assert not is_tie or each.state.chips == before.chips


@given(games())
def test_changing_seats_changes_nothing_else(game):
    swapped = Game.from_throws(game.rules, (each.throws[::-1] for each in game.rounds))
    assert swapped.state.scores == game.state.scores[::-1]
    assert swapped.state.spaces == game.state.spaces


@given(games().filter(lambda game: game.rounds))
def test_undo_gives_back_the_game_before(game):
    assert game.undo() == Game.from_throws(game.rules, (each.throws for each in game.rounds[:-1]))
