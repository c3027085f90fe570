"""One person's story, as the records tell it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from game.opponents.debrief import Guesses, guesses
from game.opponents.rivals import LADDER, Rival
from game.throws import Throw
from rpsinc.storage.records import Result, Rivalry, rivalries_in

GUESSED_GAMES = 20  # people change, so only their latest games say how predictable they are


@dataclass(frozen=True)
class Career:
    """A person's finished games, the oldest first, each with the side that they sat on."""

    name: str
    games: Sequence[tuple[Result, int]]

    @classmethod
    def of(cls, name: str, results: Iterable[Result]) -> "Career":
        """Their part of the records."""
        sides = ((result, result.side_of(name)) for result in results)
        return cls(name, [(result, side) for result, side in sides if side is not None])

    @property
    def outcomes(self) -> list[str]:
        """For each game: "won", "drawn" or "lost"."""
        return [
            {side: "won", None: "drawn"}.get(result.winner, "lost") for result, side in self.games
        ]

    @property
    def streak(self) -> int:
        """Their wins since they last failed to win."""
        return self._runs[-1] if self.games else 0

    @property
    def best_streak(self) -> int:
        """Their most wins in a row."""
        return max(self._runs, default=0)

    @property
    def beaten(self) -> int:
        """Their rungs of the ladder. A win counts if its rival was open, with no head start."""
        rung = 0
        for result, side in self.games:
            is_next = rung < len(LADDER) and result.computer(1 - side) == LADDER[rung].id
            rung += is_next and result.winner == side and not result.head_start[side]
        return rung

    @property
    def open_rivals(self) -> Sequence[Rival]:
        """Those that they have beaten, and the next."""
        return LADDER[: self.beaten + 1]

    @property
    def mix(self) -> Counter[Throw]:
        """How often they have made each throw."""
        return Counter(own for result, side in self.games for own, _ in result.rounds(side))

    def against(self, rival: Rival) -> "Career":
        """Only their games against that rival."""
        games = [(game, side) for game, side in self.games if game.computer(1 - side) == rival.id]
        return Career(self.name, games)

    def guesses(self) -> Guesses:
        """How well their throws could have been guessed."""
        known = [(result, side) for result, side in self.games if result.throws]
        return guesses([result.rounds(side) for result, side in known[-GUESSED_GAMES:]])

    def rivalries(self) -> list[Rivalry]:
        """Their results against each opponent, the latest first."""
        return rivalries_in([result for result, _ in self.games], self.name)

    @property
    def _runs(self) -> list[int]:
        return [len(list(run)) * (outcome == "won") for outcome, run in groupby(self.outcomes)]
