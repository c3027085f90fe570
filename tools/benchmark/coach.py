"""The coach: whether its advice is good, and how often it sees what is not there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from game.career import LATEST_GAMES
from game.coach.costs import CostlyRound, costliest_rounds
from game.coach.habits import foreseen, noticed_habits
from game.coach.past import Past
from game.coach.progress import Progress, Trend, waste
from game.opponents.boards import NO_THROW, Boards, Ints, beats, draw_throws
from game.opponents.levels import Level, Opponent, RivalId
from game.opponents.roster import NeverRaids, strategy_of
from game.opponents.strategies import Strategy
from game.opponents.tells import Habitual, cycles
from game.stock.engine import Game, Throws
from game.stock.rules import CLASSIC, PRESETS, QUICK, Rules
from game.throws import THROWS
from tools.benchmark.sheet import show

_SEED = 7000  # the coach was designed on seeds below 100
_RANDOM_GAMES, _GAMES, _PLAYS_ON, _CAREERS, _CAREER = 2000, 400, 100, 4000, LATEST_GAMES

Players = tuple[Strategy, Strategy]
"""Two ways of playing, neither of which has a memory."""


def _paper_after_a_loss(boards: Boards) -> Ints:
    mine, theirs = boards.last.T
    return np.where(beats(theirs, mine), 1, NO_THROW)


def _stays_after_a_win(boards: Boards) -> Ints:
    mine, theirs = boards.last.T
    return np.where(beats(mine, theirs), mine, NO_THROW)


# With the random throws that happen to fit, each is kept about 7 times in 10.
PLANTED = {
    "After a loss you threw paper": Habitual(_paper_after_a_loss, 0.6),
    "After a win you threw the same again": Habitual(_stays_after_a_win, 0.6),
    "You followed the order rock, paper, scissors": Habitual(cycles, 0.6),
    "You threw rock": Habitual(lambda boards: np.zeros(len(boards), np.int64), 0.6),
}


def games_between(players: Players, rules: Rules, count: int, seed: int) -> list[Game]:
    """Whole games, played side by side."""
    rounds: list[list[Throws]] = [[] for _ in range(count)]
    for rows, boards in _play(players, Boards.start(rules, count), np.random.default_rng(seed)):
        for row, (one, other) in zip(rows.tolist(), boards.last.tolist(), strict=True):
            rounds[row].append((THROWS[one], THROWS[other]))
    return [Game.from_throws(rules, each) for each in rounds]


def gains_from(
    advice: Sequence[CostlyRound], players: Players, plays: int, seed: int
) -> list[float]:
    """For each round, how much more the first player scores by playing on with the better throw."""
    rng, starts = np.random.default_rng(seed), np.repeat(np.arange(len(advice)), plays)
    lasts = np.vstack([Boards.after(each.before, each.number - 1).last for each in advice])
    boards = replace(Boards.of([each.before.state for each in advice]), last=lasts).take(starts)
    theirs = draw_throws(players[1].mixes(boards.seen_by(1)), rng)
    scores = np.zeros((2, len(starts)))
    throws = np.array([[THROWS.index(each.better), THROWS.index(each.thrown)] for each in advice])
    for score, own in zip(scores, throws[starts].T, strict=True):
        first = boards.step(own, theirs)
        score[:] = (1 + np.sign(first.margins)) / 2
        for rows, now in _play(players, first, rng):
            score[rows] = (1 + np.sign(now.margins)) / 2
    return list((scores[0] - scores[1]).reshape(-1, plays).mean(axis=1))


def _play(
    players: Players, boards: Boards, rng: np.random.Generator
) -> Iterator[tuple[Ints, Boards]]:
    """After each round, the games that played it and their boards."""
    rows = np.arange(len(boards))
    while (is_on := ~boards.finished).any():
        rows, boards = rows[is_on], boards.take(is_on)
        mixes = (player.mixes(boards.seen_by(side)) for side, player in enumerate(players))
        boards = boards.step(*(draw_throws(mix, rng) for mix in mixes))
        yield rows, boards


def run_habits() -> None:
    """The share of games in which a habit is named."""
    rows: dict[str, list[str]] = {}

    def note(name: str, found: Sequence[bool]) -> None:
        rows.setdefault(f"{name} ({len(found):,} games)", []).append(f"{np.mean(found):.1%}")

    for rules in PRESETS.values():
        games = games_between((Strategy(), NeverRaids()), rules, _RANDOM_GAMES, _SEED)
        note("Random throws", [bool(noticed_habits(game, 0)) for game in games])
        named = [{habit.did for habit in noticed_habits(game, 1)} for game in games]
        others = [bool(each - {"passed up thumbs-down"}) for each in named]
        note("Random shapes, besides no thumbs-down", others)
        seen = [bool(foreseen(Past.of(game, 0))) for game in games]
        note("Random throws, in the advice to their opponent", seen)
        sound = strategy_of(Level.HARD, rules)
        games = games_between((sound, sound), rules, _GAMES, _SEED)
        note("hard", [bool(noticed_habits(game, 0)) for game in games])
        for words, player in PLANTED.items():
            games = games_between((player, Strategy()), rules, _GAMES, _SEED)
            said = ([habit.clause("you") for habit in noticed_habits(game, 0)] for game in games)
            note(words, [any(each.startswith(words) for each in clauses) for clauses in said])
    show("Games with a habit", [["", *PRESETS], *([name, *row] for name, row in rows.items())])


def run_advice() -> None:
    """What the coach says of each level, and what comes of taking its advice."""
    rows = [["", "Rounds shown", "Cost, if random is 1", "Cost said", "Gain in playing on"]]
    pairs: list[tuple[Level, Opponent]] = [(Level.RANDOM, RivalId.COPYCAT)]
    pairs += [(own, Level.HARD) for own in (Level.RANDOM, Level.EASY, Level.NORMAL, Level.HARD)]
    for rules in (QUICK, CLASSIC):
        for one, other in pairs:
            players = strategy_of(one, rules), strategy_of(other, rules)
            games = games_between(players, rules, _GAMES, _SEED)
            advice = [each for game in games for each in costliest_rounds(game, 0)]
            wastes = Progress.of((game, 0) for game in games).wastes
            row = [f"{rules.name}: {one} against {other}", f"{len(advice) / _GAMES:.2f}"]
            row.append(f"{np.mean(wastes):.2f}")
            if len(tried := advice[:100]) == 100:
                gains = gains_from(tried, players, _PLAYS_ON, _SEED)
                margin = 1.96 * np.std(gains) / np.sqrt(len(gains))
                row.append(f"{np.mean([each.cost for each in tried]):.3f}")
                row.append(f"{np.mean(gains):.3f} ± {margin:.3f}")
            rows.append([*row, "", ""][:5])
    show(f"The advice, over {_GAMES} games each", rows)


def run_progress() -> None:
    """The verdicts on careers whose halves are drawn from two pools of games."""

    def pool(level: Level, rules: Rules, other: Opponent = Level.NORMAL) -> list[float]:
        players = strategy_of(level, rules), strategy_of(other, rules)
        games = games_between(players, rules, _GAMES, _SEED)
        return [each for game in games if (each := waste(game, 0)) is not None]

    random, easy, normal = (
        pool(level, QUICK) for level in (Level.RANDOM, Level.EASY, Level.NORMAL)
    )
    rng, rows = np.random.default_rng(_SEED), [["", Trend.IMPROVING, Trend.SLIPPING]]
    for name, pools in {
        "random throughout": (random, random),
        "normal throughout": (normal, normal),
        "normal, from classic to quick": (pool(Level.NORMAL, CLASSIC), normal),
        "normal, from Tick-Tock to normal": (pool(Level.NORMAL, QUICK, RivalId.TICKTOCK), normal),
        "random, then easy": (random, easy),
        "random, then normal": (random, normal),
        "normal, then random": (normal, random),
    }.items():
        careers = np.hstack([rng.choice(each, (_CAREERS, _CAREER // 2)) for each in pools])
        trends = [Progress(tuple(career)).trend for career in careers]
        rows.append([name, *(f"{trends.count(Trend(t)) / _CAREERS:.1%}" for t in rows[0][1:])])
    show(f"Verdicts on {_CAREERS:,} careers of {_CAREER} games", rows)


def run() -> None:
    """All three."""
    run_habits()
    run_advice()
    run_progress()
