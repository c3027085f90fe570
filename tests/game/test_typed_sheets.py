"""Typed games as people keep them: lists, spreadsheets and tables."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import FileError
from game.stock.typed_game import DEFAULT_NAMES
from tests.game.test_typed_files import parsed
from tests.support.games import played


def full_width(text):
    """As a Chinese or Japanese keyboard types it."""
    return text.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000})


NAMED = [
    "Round,Ann,Bo\r\n1,rock,scissors\r\n2,paper,paper\r\n",
    'Friday game;;\r\nAnn;Bo\r\n"rock";"scissors"\r\npaper;paper',
    "Rock, Paper, Scissors, Inc.\nFriday, 25 December\n\nAnn vs Bo\nr s\np p",
    "Rock night,,,\nDate:,2026-12-25,,\n,,,\n#,Ann,Bo,Notes\n1,r,s,lucky\n2,p,p,",
    'Ann,Bo,Notes\nrock,scissors,"rock again, #1 pick"\npaper,paper,paper',
    'Ann,Bo,Notes\nrock,scissors,"a long\nnote, in ""two"" lines"\npaper,paper,',
    "Ann;Bo;Bemerkung\nr;s;knapp, sehr knapp\np;p;",
    "Date,Round,Ann,Bo,Winner\n12/25/2026,1,r,s,Ann\n12/25/2026,2,p,p,tie",
    "Winning throw\tAnn\tBo\nrock\trock\tscissors\n\tpaper\tpaper",
    "Ann,Ann's chips,Bo,Bo's chips\nr,2,s,0\np,2,p,0",
    "Round,Ann,Bo\n#N/A,r,s\n#DIV/0!,p,p",
    "Date\tAnn\tBo\n########\tr\ts\n#REF!\tp\tp",
    "Round,Ann,Bo\n2,p,p\n1,r,s",
    "Ann,Bo,Round no.\np,p,2.0\nr,s,1.0",
    "Runde;Ann;Bo\n2;p;p\n1;r;s",
    "No,Round,Ann,Bo\n1,2,p,p\n2,1,r,s",
    "Game,Ann,Bo\n2,p,p\n1,r,s",
    "Game,Round,Ann,Bo\n7,1,r,s\n,2,p,p",
    "Table,Ann,Bo\n3,r,s\n3,p,p",
    "ID,Ann,Bo\n101,r,s\n105,p,p",
    "Score,Ann,Bo\n2,r,s\n1,p,p",
    "Day,Place,Ann,Bo\nFriday,pub,r,s\nFriday,pub,p,p",
    "Ann's result,Ann,Bo's result,Bo\nwin,r,loss,s\ntie,p,tie,p",
    "Ann,Bo,Winner,Loser\nr,s,Ann,Bo\np,p,Bo,Ann",
    ",Ann,Bo\n0,r,s\n1,p,p",
    "Ann,Bo\n1,r,s\n2,p,p",
    "# Friday\n| # | **Ann** | **Bo** |\n|--:|:-:|---|\n| 1 | rock | scissors |\n| 2 | p | p |",
    "+---+---+\n|Ann|Bo |\n+===+===+\n| r | s |\n| p | p |\n+---+---+",
    "┌─────┬────┐\n│ Ann │ Bo │\n├─────┼────┤\n│ r   │ s  │\n│ p   │ p  │\n└─────┴────┘",
    "Round  Ann    Bo        Notes\n-----  ---    --\n1      rock   scissors  so close\n2  p  p",
    "Round Ann Bo\n1 rock scissors\n2 paper paper",
    "Players: Ann and Bo\nRound 1: rock vs. scissors (Ann wins)\nRound 2: paper v paper - a tie",
    "\x1b[2J\x1b[31mAnn\x07,Bo\x1b[0m\nrock scissors\n\x1b[1mp p",
    "Ann、Bo\nrock、scissors\npaper、paper",
    "Ann" + " " * 100_000 + "Bo\nr s\np p",
]
UNNAMED = [
    "rock-scissors\npaper paper",
    "rock+scissors\npaper:paper",
    "1. rock scissors\n2. paper paper",
    "2. p p\n1. r s",
    "Game 1\nr s\np p",
    "2026-12-25,r,s\n2026-12-25,p,p",
    "12/25/2026 r s\n12/25/2026 p p",
    "19:05,r,s\n19:05,p,p",
    "1,2,p,p\n1,1,r,s",
    "1) r/s\n2) p/p",
    "(1) r, s\n(2) p, p",
    "#1 r s\n#2 p p",
    "#1 fan of this\nr s\n#\tr\tr\np p",
    "1.\trock scissors\n2.\tpaper paper",
    "#NAME?;r;s\n2;p;p",
    "### Friday\nr s\np p",
    "- r s\n• p p",
    "1,r,s,lucky\n2,p,p",
    "R1 Rock \u2013 Scissors!\nR2 Paper \u2013 Paper.",
    "✊🏽 ✌️\n✋✋",
    "Friday game;;\nr;s;\np;p;",
    "Our game last night\nr s\np p",
    '"r" "s"\n"p" "p"',
    full_width("1. Rock Scissors\n2. p p"),
    full_width("R1: rock vs scissors\nR2: paper/paper"),
]


@pytest.mark.parametrize("typed", NAMED + UNNAMED, ids=lambda typed: ascii(typed[:40]))
def test_each_layout_gives_the_same_game(typed):
    game = parsed(typed)
    assert game.game == played("rs pp")
    assert game.names == (("Ann", "Bo") if typed in NAMED else DEFAULT_NAMES)


@pytest.mark.parametrize(
    ("heading", "names"),
    [
        ('"Smith, Ann","Lee, Bo"', ("Smith, Ann", "Lee, Bo")),
        ("“Smith, Ann”, “Lee, Bo”", ("Smith, Ann", "Lee, Bo")),
        ('"Mary Ann" "Bo Diddley"', ("Mary Ann", "Bo Diddley")),
        ('"Ann ""Ace"" Li",Bo', ('Ann "Ace" Li', "Bo")),
        ("Ann S, Bo T", ("Ann S", "Bo T")),
        ("Ann S., Bo T.", ("Ann S.", "Bo T.")),
        ("Ann R vs Bo P", ("Ann R", "Bo P")),
        ("Rock Hudson, Bo", ("Rock Hudson", "Bo")),
        ("Rocky, Bo", ("Rocky", "Bo")),
        ("Rocky vs Piper", ("Rocky", "Piper")),
        ("Player 1,Player 2", ("Player 1", "Player 2")),
        ("Winner,Loser", ("Winner", "Loser")),
        ("李明，محمد", ("李明", "محمد")),
    ],
)
def test_names(heading, names):
    typed = parsed(f"{heading}\nrock,scissors")
    assert (typed.names, typed.game, typed.titles) == (names, played("rs"), ())


def test_full_width_letters_are_plain_in_throws_and_kept_in_names():
    typed = parsed(full_width("Ann|Bo\nthumbs down|r"))
    assert typed.names == (full_width("Ann"), full_width("Bo"))
    assert typed.game == played("tr")


def test_titles_are_given_back_to_be_told():
    titles = parsed("Friday game\n\nupstairs\nAnn,Bo\nr,s").titles
    assert [(each.number, each.text) for each in titles] == [(1, "Friday game"), (3, "upstairs")]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        *(
            (f"{first}\npaper rock", 1)
            for first in (
                *("rok papr", "rockscissors", "RS", "rock", "rock lizard", "rock beats scissors"),
                *("rock paper scissors", "1. stone shears", "Ann: rock, Bo: paper", "???"),
                *map(full_width, ("rok papr", "RS", "rock lizard")),
            )
        ),
        ("Ann,Bo\nStone,Shears\nr,s", 2),
        ("Ann Bo\nstone shears\nr s", 2),
        ("Round,Ann,Bo\n1,,\n2,r,s", 2),
        ("r s\nhalf time\np p", 2),
        ("Ann,Bo\nr,s\nTotal,2", 3),
        ("r s\nr s, p p", 2),
        ("r,s\n-,-", 2),
        ("r,s,x\nr,p,y\nstone,s,r", 3),
        ("rok,s,r", 1),
        ("Ann,Bo,Notes\nr,s,\nr,,paper", 3),
        ('r,s,"oops\np,p\nr,r', 1),
        ("Dear diary, today\nnothing happened at all", 2),
    ],
)
def test_a_line_that_is_not_understood_is_named(typed, line):
    with pytest.raises(FileError, match=f"line {line}:"):
        parsed(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "Player 1,Throw 1,Player 2,Throw 2\nAnn,r,Bo,s\nbo,p,ANN,r",
        "Player,Throw,Player,Throw\nAnn,r,Bo,s\nBo,p,Ann,r",
        "Round,Player A,Player B,Move A,Move B\n2,Bo,Ann,p,r\n1,Ann,Bo,r,s",
        "p1_throw,p1_name,p2_throw,p2_name\nr,Ann,s,Bo\np,Bo,r,Ann",
        "Winner,Throw,Loser,Throw\nAnn,r,Bo,s\nBo,p,Ann,r",
        "Spieler 1;Wurf 1;Spieler 2;Wurf 2\nAnn;r;Bo;s\nBo;p;Ann;r",
        "Ann vs Bo\nAnn,r,Bo,s\nBo,p,Ann,r",
        "Ann,r,Bo,s\nAnn,r,Ｂｏ,p",
        "Ann,Bo,r,s\nBo,Ann,p,r",
    ],
)
def test_names_in_every_row_may_change_places(typed):
    game = parsed(typed)
    assert (game.names, game.game) == (("Ann", "Bo"), played("rs rp"))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Round,Ann,Bo\n1,r,s\n2,p,r\n\n1,s,r\n2,r,p", "line 5: a second game begins"),
        ("2 r s\n1 p p\n2 r s\n1 p p", "line 3: a second game begins"),
        ("Game,Ann,Bo\n1,r,s\n1,p,p\n2,r,r", "line 4: a second game begins"),
        ("Match,Round,Ann,Bo\nA,1,r,s\n,2,p,p\nB,3,r,r", "line 4: a second game begins"),
        ("Ann,Bo\nr,s\nBo,Ann\np,p", "line 3: a second game begins"),
        ("Round,Ann,Bo\n1,r,s\nRound,Cy,Di\n1,p,p", "line 3: a second game begins"),
        ("Game 1\nr s\nGame 2\np p", "line 3: a second game begins"),
        ("1 r s\n2 p r\n2 p r\n4 s p", "line 3: round 2 is there twice, and round 3 is missing"),
        ("1 r s\n1 r s\n1 p p", "line 2: round 1 is there 3 times"),
        ("Round,Ann,Bo\n,p,p\n1,r,s", "line 2: this round needs a number"),
        ("Round,Ann,Bo\n2E+00,p,p\n1E+00,r,s", "line 2: '2E.00' is not a round's number"),
        ("Player,Throw,Player,Throw\n-,,,\nAnn,r,Bo,s", "line 2: a round has two throws"),
        ("Runde,Ann,Bo\n1,r,s\n3,p,p", "line 3: round 2 is missing"),
        ("Round,Ann,Bo\n999999,r,s", "line 2: rounds 1 to 999998 are missing"),
        ("2 t r\n3 p p\n1 t s", "line 1: Player 1 throws thumbs-down twice running"),
        ("Ann,r,Bo,s\nAnn,p,Cy,p", "line 2: Cy is a third player, in a game between Ann and Bo"),
        ("Ann,r,Bo,s\n,p,Bo,p", "line 2: a player's name is missing"),
        ("Ann,r,Bo,s\nBo,p,bo,p", "line 2: both players are called Bo"),
        ("Friday night game\nZoë,ZOË\nr,s", "line 2: both players are called Zoë"),
    ],
)
def test_what_is_not_one_whole_game_of_two_people_is_refused(typed, message):
    with pytest.raises(FileError, match=message):
        parsed(typed)


@given(st.permutations(range(12)))
def test_numbered_rounds_may_stand_in_any_order(order):
    rounds = "rs tp pp sr rt ps rr tt sp pr ss rp"
    lines = [f"{at + 1},{','.join(rounds.split()[at])}" for at in order]
    assert parsed("\n".join(["Round,Ann,Bo", *lines])).game == played(rounds)


PIECES = ["rock", "p", "Ann", "Bo", "1", "2.", "Notes", "vs", '"', "-", *",,;|\t  \n\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_whatever_stands_above_them_no_round_is_lost(top):
    try:
        game = parsed(f"{top}\nscissors,rock\nscissors,paper").game
    except FileError as error:
        message = str(error)
    else:
        assert [each.throws for each in game.rounds[-2:]] == [
            each.throws for each in played("sr sp").rounds
        ]
        return
    assert ", line " in message
