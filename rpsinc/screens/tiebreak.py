"""A showdown that settles a drawn stock game."""

from collections.abc import Callable, Sequence

import numpy as np

from rpsinc.play.duelling import PlainTest
from rpsinc.play.seats import Seat
from rpsinc.screens.duel import DuelScreen
from rpsinc.ui.app import App
from rpsinc.ui.widgets import Button


class Tiebreak(DuelScreen):
    """One test, with no powers."""

    def __init__(self, app: App, seats: Sequence[Seat], settle: Callable[[int], None]) -> None:
        super().__init__(app, PlainTest(seats, np.random.default_rng()))
        self._settle = settle

    def pause_menu(self) -> list[Button]:
        """A way to leave it a draw."""
        return [Button("Undo (U)", self.undo), Button("Leave it a draw", self.app.pop)]

    def taken(self, winner: int) -> None:
        """Go back to the tally."""
        self._settle(winner)
        self.app.pop()
