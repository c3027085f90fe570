"""Whether the ladder rises, and whether each rival's habit can be punished."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from game.opponents.arena import Entrant, Standing, compete
from game.opponents.boards import NO_THROW, THUMB, Boards, Floats, normalised
from game.opponents.levels import Level
from game.opponents.rivals import LADDER
from game.opponents.roster import HABITS, strategy_of
from game.opponents.strategies import Strategy
from game.opponents.tells import Tell, answers
from game.stock.rules import QUICK
from tools.benchmark.sheet import show

GAMES = 10_000  # enough to tell the two closest rungs apart
_YARDSTICKS = (Level.RANDOM, Level.NORMAL)


@dataclass(frozen=True)
class Punisher(Strategy):
    """Somebody who follows the debrief's advice, and knows nothing else of the game."""

    tell: Tell

    def mixes(self, boards: Boards) -> Floats:
        """The shape that beats theirs, a safe throw against a raid, and otherwise any."""
        urges = self.tell(boards.seen_by(1))[:, None]
        beaters = (urges + 1) % 3 == np.arange(4)
        cases = [urges == NO_THROW, urges == THUMB]
        return normalised(np.select(cases, [boards.legal(), answers(boards, urges[:, 0])], beaters))


def run() -> None:
    """Print each rival's score on `quick`."""
    rows: list[list[object]] = [["Rival", "Against random", "Against normal", "Against a punisher"]]
    for rival in LADDER:
        others: list[Entrant] = [partial(strategy_of, level, QUICK) for level in _YARDSTICKS]
        if habit := HABITS.get(rival.id):
            others.append(partial(_punisher, habit.tell))
        own = partial(strategy_of, rival.id, QUICK)
        cells = [_cell(compete((own, other), QUICK, GAMES, 1)) for other in others]
        rows.append([rival.name, *cells, *[""] * (not habit)])
    show(f"The ladder, {GAMES} games each", rows)


def _punisher(tell: Tell, _games: int) -> Strategy:
    return Punisher(tell)


def _cell(result: Standing) -> str:
    stopped = f", {result.stopped} stopped" * bool(result.stopped)
    return f"{result.score:.3f} ± {result.margin:.3f}{stopped}"
