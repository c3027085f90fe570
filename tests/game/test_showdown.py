from fractions import Fraction
from itertools import combinations, pairwise, product

import numpy as np
import pytest

from game.errors import BannedThrowError, FileError, GameError, GameOverError
from game.showdown.difficulty import Difficulty
from game.showdown.duel import CarryRule, Duel, Power, bank_round, throw_round
from game.showdown.log import as_text, markdown_log
from game.showdown.odds import _solved, actor_chance, one_round_ahead, should_bank
from game.showdown.party import STARTER_PARTY, load_party, party_toml
from game.showdown.sitting import Claim, Sitting, Turn
from game.showdown.traits import SHIPPED_TRAITS
from game.throws import SHAPES
from tests.support.games import pairs

WIN, LOSS, TIE = pairs("rs sr pp")
PARTY = """
game_master = "Sam"
[[character]]
name = "Mira"
traits = ["stubborn", "Old Favour", "Juggler"]
[[trait]]
name = "Juggler"
power = "Ties"
"""


def duel(actor="", opponent="", rule=CarryRule.EARNED):
    return Duel(tuple(frozenset(map(Power, each.split())) for each in (actor, opponent)), rule)


def after(start, *moves):
    for move in moves:
        start = (
            bank_round(start, move) if isinstance(move, int) else throw_round(start, move)
        ).duel
    return start


@pytest.mark.parametrize(
    ("start", "moves", "wins", "used"),
    [
        (duel(), (WIN, WIN), (2, 0), 2),
        (duel(), (TIE, TIE), (0, 0), 2),  # nobody can win it, and the third round is still played
        (duel(), (WIN, LOSS, TIE), (0, 0), 0),
        (duel("", "ties"), (TIE, TIE), (0, 2), 2),
        (duel("ties", "ties"), (TIE,), (0, 0), 1),
        (duel("carry"), (WIN, LOSS, TIE), (1, 0), 0),
        (duel("carry"), (TIE, LOSS, TIE), (0, 0), 0),
        (duel("carry", rule=CarryRule.ALWAYS), (TIE, LOSS, TIE), (1, 0), 0),
        (duel("carry"), (WIN, TIE, TIE, TIE, TIE, TIE), (1, 0), 0),
        (duel("bank", "bank"), (0, 1), (1, 1), 2),
        (duel("bank carry"), (WIN, TIE, TIE, 0), (2, 0), 1),
    ],
)
def test_the_rulings(start, moves, wins, used):
    end = after(start, *moves)
    assert (end.wins, end.rounds_used) == (wins, used)


def test_illegal_moves():
    with pytest.raises(BannedThrowError):
        after(duel(), *pairs("rt"))
    with pytest.raises(GameOverError):
        after(duel(), WIN, WIN, WIN)
    with pytest.raises(GameError, match="no banked win"):
        after(duel("bank"), 0, 0)


@pytest.mark.parametrize(
    ("start", "chance"),
    [
        (duel(), "1/2"),
        (duel("ties"), "20/27"),
        (duel("carry"), "323/529"),
        (duel("carry", rule=CarryRule.ALWAYS), "395/621"),
        (duel("bank"), "3/4"),
        (duel("ties bank"), "8/9"),
        (duel("", "bank"), "1/4"),
    ],
)
def test_the_published_odds(start, chance):
    assert actor_chance(start) == Fraction(chance)


def test_the_odds_solve_their_equations_exactly_for_every_pair_of_powers():
    lists = [" ".join(some) for size in range(4) for some in combinations(Power, size)]
    for actor, opponent, rule in product(lists, lists, CarryRule):
        chances = _solved(duel(actor, opponent, rule))
        assert all(one_round_ahead(each, chances.__getitem__) == chances[each] for each in chances)


def test_each_difficulty_is_harder_than_the_last_for_every_actor():
    lists = [" ".join(some) for size in range(4) for some in combinations(Power, size)]
    masters = [" ".join(trait.power for trait in each.traits) for each in Difficulty]
    for actor, rule in product(lists, CarryRule):
        chances = [actor_chance(duel(actor, master, rule)) for master in masters]
        assert all(easier > harder for easier, harder in pairwise(chances)), (actor, rule)


def test_a_game_master_has_only_the_traits_of_the_difficulty():
    deadly = Turn(actor=0).at(Difficulty.DEADLY)
    for difficulty in (None, Difficulty.TOUGH):
        with pytest.raises(GameError, match="Game master has no"):
            Sitting(party=STARTER_PARTY).begin(deadly.model_copy(update={"difficulty": difficulty}))


@pytest.mark.parametrize("start", [duel("carry bank", "ties"), duel("bank", "bank carry")])
def test_the_odds_match_simulation_of_the_engine(start):
    rng, wins, count = np.random.default_rng(0), 0, 4000
    for _ in range(count):
        now = start
        while now.winner is None:
            banker = next((side for side in (0, 1) if should_bank(now, side)), None)
            now = after(
                now, tuple(SHAPES[n] for n in rng.integers(3, size=2)) if banker is None else banker
            )
        wins += now.winner == 0
    assert wins / count == pytest.approx(float(actor_chance(start)), abs=0.025)


def test_there_are_enough_traits_for_each_power():
    assert all(sum(trait.power is power for trait in SHIPPED_TRAITS) >= 6 for power in Power)


def banking_turn(actor=0, **fields):
    claim = Claim(side=0, trait=STARTER_PARTY.traits_of(actor)[2], allowed=True)
    return Turn(actor=actor, claims=(claim,), **fields)


def test_a_bank_stays_spent_all_sitting_and_undo_restores_it():
    banked = Sitting(party=STARTER_PARTY).begin(banking_turn()).play(0)
    assert not banked.has_bank(0)
    assert banked.has_bank(1)
    assert banked.undo().duel().can_bank(0)
    later = banked.play(WIN).close().begin(Turn(actor=1, passed=True)).begin(banking_turn())
    assert not later.duel().can_bank(0)


def test_a_refused_trait_gives_no_power_and_another_characters_cannot_be_named():
    sitting, trait = Sitting(party=STARTER_PARTY), STARTER_PARTY.traits_of(0)[0]
    refused = Turn(actor=0, claims=(Claim(side=0, trait=trait, allowed=False),))
    assert sitting.begin(refused).duel() == duel()
    with pytest.raises(GameError, match="Game master has no"):
        sitting.begin(Turn(actor=0, claims=(Claim(side=1, trait=trait, allowed=True),)))


@pytest.mark.parametrize(
    ("opponent", "moves", "outcome"),
    [
        (None, (WIN, WIN), "The Rogue gets what they were after: “the key”"),
        (None, (LOSS, LOSS), "The Rogue fails, and may face a penalty."),
        (1, (LOSS, LOSS), "The Scholar gets something that they are after: “the map”"),
    ],
)
def test_the_three_outcomes(opponent, moves, outcome):
    turn = Turn(actor=0, goal="the key", opponent=opponent, opponent_goal="the map")
    assert (
        Sitting(party=STARTER_PARTY).begin(turn).play(moves[0]).play(moves[1]).outcome() == outcome
    )


def test_the_log_keeps_players_text_as_text():
    goal = "<b>x</b>\n# [a](http://b.c) *d* | `e`"
    sitting = Sitting(party=STARTER_PARTY).begin(banking_turn(goal=goal)).play(LOSS).play(LOSS)
    log = markdown_log(sitting.close("1. lose_a_turn"))
    assert r"\<b\>x\</b\> \# \[a\]\(http\://b\.c\) \*d\* \| \`e\`" in log
    assert r"**Penalty:** 1\. lose\_a\_turn" in log
    assert as_text("Zoë wins, at last.") == "Zoë wins, at last."


def test_a_party_file_reads_and_writes(tmp_path):
    (path := tmp_path / "party.toml").write_text(PARTY)
    party = load_party(path)
    assert [trait.power for trait in party.traits_of(0)] == ["carry", "bank", "ties"]
    path.write_text(party_toml(party))
    assert load_party(path) == party


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"stubborn", ', "", "character Mira: traits should list 3 traits, not 2"),
        ("stubborn", "stuborn", "character Mira: traits has stuborn.*did you mean Stubborn"),
        ("stubborn", "juggler", "character Mira: traits lists Juggler twice"),
        ("traits =", "trates =", "character Mira: trates is not a known key"),
        ('name = "Mira"', "", "character number 1: name is missing"),
        ('"Ties"', '"luck"', "trait Juggler: power should be 'ties', 'carry' or 'bank'"),
        ("Sam", "mira", "character Mira: name is used twice"),
        (PARTY, "", "from 1 to 8"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_in_a_party_file_names_the_character_and_the_field(tmp_path, old, new, message):
    (path := tmp_path / "party.toml").write_text(PARTY.replace(old, new))
    with pytest.raises(FileError, match=message):
        load_party(path)


def test_a_sitting_follows_its_partys_edits_but_its_past_stands():
    rogue, scholar = STARTER_PARTY.characters
    sitting = Sitting(party=STARTER_PARTY).begin(banking_turn(1)).play(0).play(WIN).close()
    renamed = scholar.model_copy(update={"name": "The Sage"})
    party = STARTER_PARTY.revised(characters=[rogue, renamed], carry="always")
    after = sitting.renaming(scholar.name, renamed.name).following(party)
    assert after.outcome(0) == "The Sage gets what they were after."
    assert (after.party.carry, after.has_bank(1)) == ("earned", False)
    replaced = sitting.following(party)  # with no renaming, one has left and another has come
    assert replaced.outcome(0) == "The Scholar gets what they were after."
    assert (replaced.present, replaced.has_bank(2)) == ([0, 2], True)


def test_turns_pass_over_leavers_and_a_newcomer_takes_nobodys():
    rogue, scholar = STARTER_PARTY.characters
    sitting = Sitting(party=STARTER_PARTY)
    for actor in (0, 1, 0):
        sitting = sitting.begin(Turn(actor=actor, passed=True))
    mira = rogue.model_copy(update={"name": "Mira"})
    casts = [rogue, scholar, mira], [rogue, mira], [rogue]
    parties = (STARTER_PARTY.revised(characters=cast) for cast in casts)
    assert [sitting.following(party).next_actor for party in parties] == [1, 2, 0]


def test_a_lifted_penalty_stays_lifted_through_an_undo():
    sitting = Sitting(party=STARTER_PARTY).begin(Turn(actor=0)).play(LOSS).play(LOSS)
    undone = sitting.close("Hurt").lift(0).undo()
    assert (undone.close("Hurt").penalties(0), undone.close("Lost").penalties(0)) == ([], ["Lost"])
