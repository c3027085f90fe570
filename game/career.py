"""One person's record: their games, streaks and progress up the ladder."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from game.opponents.debrief import Guesses, guesses
from game.opponents.rivals import LADDER, Rival
from game.stock.engine import Throws
from game.throws import THROWS, Throw

LATEST_GAMES = 20  # people change, so only these say how they play now
_LETTERS = {throw.value[0]: throw for throw in THROWS}


def rounds_in(throws: str, side: int = 0) -> list[Throws]:
    """The rounds that are written as in "rs tt", with that side's throw first."""
    letters = throws.replace(" ", "")
    pairs = zip(letters[side::2], letters[1 - side :: 2], strict=False)
    return [(_LETTERS[own], _LETTERS[other]) for own, other in pairs]


def rungs_climbed(beaten: Iterable[str]) -> int:
    """The rungs climbed by these wins, in order. Only a win over the next rival counts."""
    rung = 0
    for rival in beaten:
        rung += rung < len(LADDER) and rival == LADDER[rung].id
    return rung


class Outcome(StrEnum):
    """How a game ended for one of its players."""

    WON = auto()
    DRAWN = auto()
    LOST = auto()


class CareerGame(NamedTuple):
    """One game, as one of its players sees it."""

    side: int
    outcome: Outcome
    computer: str  # the opponent's level or rival, if it was not a person
    head_start: int
    throws: str


@dataclass(frozen=True)
class Career:
    """A person's finished games, the oldest first."""

    name: str
    games: Sequence[CareerGame]

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """The outcome of each game."""
        return [game.outcome for game in self.games]

    @cached_property
    def streaks(self) -> tuple[int, int]:
        """Their current run of wins, and their longest."""
        by_outcome = groupby(self.outcomes)
        runs = [0, *(len(list(run)) * (outcome is Outcome.WON) for outcome, run in by_outcome)]
        return runs[-1], max(runs)

    @cached_property
    def beaten(self) -> int:
        """How many rivals of the ladder they have beaten."""
        wins = (game for game in self.games if game.outcome is Outcome.WON)
        return rungs_climbed(game.computer for game in wins if not game.head_start)

    @property
    def open_rivals(self) -> Sequence[Rival]:
        """The rivals that they may play: those they have beaten, and the next."""
        return LADDER[: self.beaten + 1]

    @cached_property
    def mix(self) -> Counter[Throw]:
        """How often they have made each throw."""
        own = "".join(game.throws.replace(" ", "")[game.side :: 2] for game in self.games)
        return +Counter({throw: own.count(letter) for letter, throw in _LETTERS.items()})

    def against(self, rival: Rival) -> "Career":
        """Only their games against that rival."""
        return Career(self.name, [game for game in self.games if game.computer == rival.id])

    def guesses(self) -> Guesses:
        """How well their throws could have been guessed."""
        latest = [game for game in self.games if game.throws][-LATEST_GAMES:]
        return guesses([rounds_in(game.throws, game.side) for game in latest])
