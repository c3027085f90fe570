"""Best of three for a queue of strangers, in which the winner keeps their side."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.stock.typed_game import DEFAULT_NAMES
from rpsinc.play.modes.best_of_three import BestOfThreeMode


@dataclass(frozen=True)
class Streak:
    """The champion's side and their wins in a row, and the most that anybody has had."""

    champion: int | None = None
    wins: int = 0
    best: int = 0
    is_record: bool = False  # the last win has beaten the best

    @property
    def names(self) -> Sequence[str]:
        """Nobody gives their own."""
        roles = ["Champion" if side == self.champion else "Challenger" for side in (0, 1)]
        return DEFAULT_NAMES if self.champion is None else roles

    def after(self, winner: int) -> "Streak":
        """The streak once that side has won a game."""
        wins = 1 + self.wins * (winner == self.champion)
        return Streak(winner, wins, max(wins, self.best), wins > max(self.best, 1))

    def ended(self) -> "Streak":
        """The champion has walked away."""
        return Streak(best=self.best)


class WinnerStaysOnMode(BestOfThreeMode):
    """It has no review, which would wait for ever if the players walked off."""

    title, can_review = "Winner stays on", False
