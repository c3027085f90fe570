"""Best of three for a queue of strangers, in which the winner keeps their side."""

from dataclasses import dataclass, replace

from game.stock.typed_game import DEFAULT_NAMES
from rpsinc.config.seats import Seat
from rpsinc.play.modes.best_of_three import BestOfThreeMode


@dataclass(frozen=True)
class Streak:
    """The champion's side and their wins in a row, and the most that anybody has had."""

    champion: int | None = None
    wins: int = 0
    best: int = 0
    is_record: bool = False  # the last win has beaten the best

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Nobody gives a name."""
        roles = ("Champion" if side == self.champion else "Challenger" for side in (0, 1))
        names = DEFAULT_NAMES if self.champion is None else roles
        return tuple(Seat(name=name) for name in names)

    def after(self, winner: int) -> "Streak":
        """The streak once that side has won a game."""
        wins = 1 + self.wins * (winner == self.champion)
        return Streak(winner, wins, max(wins, self.best), wins > max(self.best, 1))

    def ended(self) -> "Streak":
        """The champion has walked away."""
        return replace(Streak(), best=self.best)


class WinnerStaysOnMode(BestOfThreeMode):
    """It has no review, which would wait for ever if the players walked off."""

    title, can_review = "Winner stays on", False
