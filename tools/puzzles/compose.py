"""Deals boards at random, and keeps those with one winning line that makes a point."""

import random
from collections.abc import Iterator, Sequence
from itertools import groupby

from game.puzzles.book import Puzzle, Theme
from game.stock.engine import Game, State
from game.stock.events import BlackMarkerAdvanced, ChipsLost, CompanyAdvanced
from game.stock.rules import QUICK
from game.throws import SHAPES, THROWS, Throw
from tools.puzzles.explain import beater, moral, steps

LENGTHS = (1, 2, 2, 3, 3, 3, 4, 5)
_RAID_LENGTHS = (2, 2, 2, 3, 3, 4, 4, 5)  # a raid cannot end a game
_TWO_BLACK_STEPS = (5, 7, 8)  # those of the black marker's puzzles that move it twice


def book(seed: int) -> Iterator[Puzzle]:
    """A puzzle of each theme in turn, each lot a little harder. No two have the same plan."""
    rng, plans = random.Random(seed), set()
    for place in range(len(LENGTHS)):
        for theme in Theme:
            length = (_RAID_LENGTHS if theme is Theme.RAIDS else LENGTHS)[place]
            while not (puzzle := _random_puzzle(theme, place + 1, length, rng)) or (
                (puzzle.script, puzzle.answer) in plans
            ):
                pass
            plans.add((puzzle.script, puzzle.answer))
            yield puzzle


def lines(game: Game, script: Sequence[Throw]) -> Iterator[Game]:
    """Every way to play on against `script`, until it runs out or the game ends."""
    if game.state.finished or not script:
        yield game
        return
    for throw in game.state.legal_throws(0):
        yield from lines(game.play((throw, script[0])), script[1:])


def _random_puzzle(theme: Theme, number: int, length: int, rng: random.Random) -> Puzzle | None:
    spaces = tuple(rng.choices((1, 2, 3, 4), (1, 2, 3, 3), k=4))
    chips = tuple(tuple(rng.choices(range(7), k=3)) for _ in range(2))
    script = (*rng.choices(THROWS, k=length - 1), rng.choice(_last_throws(theme)))
    start = State(QUICK, spaces, chips)
    can_end = spaces[THROWS.index(script[-1])] + script.count(script[-1]) >= QUICK.last_space
    runs = [(throw, len(list(run))) for throw, run in groupby(script)]
    is_varied = all(count <= (2 if throw in SHAPES else 1) for throw, count in runs)
    if not (is_varied and can_end) or start.lead() > 3:
        return None
    if theme is Theme.BLACK and (spaces[-1] < QUICK.last_space - 1) != (number in _TWO_BLACK_STEPS):
        return None
    everything = list(lines(Game(QUICK, start=start), script))
    wins = [game for game in everything if game.state.winner == 0]
    if len(wins) != 1 or len((win := wins[0]).rounds) < length:
        return None
    if (mistake := _tempting_mistake(theme, win)) is None:
        return None
    return Puzzle(
        theme=theme,
        number=number,
        spaces=spaces,
        chips=chips,
        script=script,
        answer=tuple(played.throws[0] for played in win.rounds),
        steps=tuple(steps(win)),
        moral=moral(theme, win, everything, *mistake),
    )


def _last_throws(theme: Theme) -> Sequence[Throw]:
    return (Throw.THUMBS_DOWN,) if theme is Theme.BLACK else SHAPES


def _tempting_mistake(theme: Theme, win: Game) -> tuple[int, Throw] | None:
    """The round in which the theme's point is made, and the throw that tempts there instead."""
    last = len(win.rounds) - 1
    for place, (before, played) in enumerate(zip(win.states, win.rounds, strict=False)):
        (own, theirs), event = played.throws, played.event
        gain = played.state.lead() - before.lead()
        match theme, event:
            case Theme.BELL | Theme.BLACK, _ if last == 0 and before.lead() > 0:
                return place, beater(theirs) if theirs in SHAPES else Throw.ROCK
            case Theme.BELL, _ if own is not theirs and theirs in before.legal_throws(0):
                if Game(QUICK, start=before).play((theirs, theirs)).state.finished:
                    return place, theirs
            case Theme.TIES, CompanyAdvanced() if gain > 0 > before.lead():
                is_for_the_price = place < last and own is not win.rounds[-1].throws[0]
                if is_for_the_price or last == 0:  # and not only to reach the end in time
                    return place, beater(theirs)
            case Theme.RAIDS, ChipsLost(player=1, count=1):
                return place, beater(theirs)
            case Theme.BLACK, _ if place < last:
                is_black = isinstance(event, BlackMarkerAdvanced)
                if is_black or _forgoes_a_raid(win, place):
                    return place, Throw.ROCK if is_black else Throw.THUMBS_DOWN
    return None


def _forgoes_a_raid(win: Game, place: int) -> bool:
    """Whether a raid would pay more here, but would bar the thumbs-down that must come next."""
    before, (own, theirs) = win.states[place], win.rounds[place].throws
    if before.barred[0] or win.rounds[place + 1].throws != (Throw.THUMBS_DOWN,) * 2:
        return False
    raided = Game(QUICK, start=before).play((Throw.THUMBS_DOWN, theirs)).state
    return own in SHAPES and raided.lead() > win.states[place + 1].lead()
