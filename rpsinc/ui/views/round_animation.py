"""The timing of a round's animation: the clash, and then the change to the board."""

from dataclasses import dataclass

from game.stock.engine import Game, State, StockRound
from rpsinc.ui.kit.easing import bump, eased, share_of

CLASH_S = 1.0  # over before the next countdown, even at the brisk pace
TAKES_OFF_S, LANDS_S = 0.35, 0.75
_COUNTING_S = 0.3
ANIMATION_S = 1.9


@dataclass(frozen=True)
class RoundAnimation:
    """The round being shown, the board before it, and how long ago it was thrown."""

    before: State
    played: StockRound
    age_s: float
    is_calm: bool = False  # with reduced motion, the end state is shown at once

    @classmethod
    def of(cls, game: Game, age_s: float, *, is_calm: bool) -> "RoundAnimation | None":
        """The last round's animation, or None if it is over."""
        if age_s >= ANIMATION_S or not game.rounds or game.conceded_by is not None:
            return None
        return cls(game.undo().state, game.rounds[-1], age_s, is_calm)

    @property
    def has_landed(self) -> bool:
        """Whether the chips have arrived, so that the board shows the change."""
        return self.is_calm or self.age_s >= LANDS_S

    @property
    def board(self) -> State:
        """The board to show."""
        return self.played.state if self.has_landed else self.before

    @property
    def flown(self) -> float:
        """How far a marker has hopped, from 0 to 1."""
        return 1 if self.is_calm else share_of(self.age_s - TAKES_OFF_S, LANDS_S - TAKES_OFF_S)

    @property
    def settled(self) -> float:
        """How far a score has counted, from 0 to 1."""
        return 1 if self.is_calm else eased(self.age_s - LANDS_S, _COUNTING_S)

    @property
    def swell(self) -> float:
        """How much a number that has changed is enlarged, from 0 to 1."""
        return 0 if self.is_calm else bump(self.age_s - LANDS_S, _COUNTING_S + 0.1)
