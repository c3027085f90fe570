"""A showdown that settles a drawn stock game."""

from collections.abc import Callable

from rpsinc.play.controller import GameController
from rpsinc.play.modes.showdown import DuelMode
from rpsinc.ui.app import App
from rpsinc.ui.kit.widgets import Button
from rpsinc.ui.screens.showdown.duel import DuelScreen


class Tiebreak(DuelScreen[DuelMode]):
    """One test, with no powers. `settle` is told who took it."""

    def __init__(
        self, app: App, controller: GameController[DuelMode], settle: Callable[[int], None]
    ) -> None:
        super().__init__(app, controller)
        self._settle = settle

    def pause_menu(self) -> list[Button]:
        """A way to leave it a draw."""
        return [Button("Undo (U)", self.controller.undo), Button("Leave it a draw", self.app.pop)]

    def taken(self, winner: int) -> None:
        """Go back to the tally."""
        self._settle(winner)
        self.app.pop()
