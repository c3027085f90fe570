"""One game of a contest."""

from dataclasses import replace

from game.contests.contest import Contest, Format
from rpsinc.play.controller import GameController
from rpsinc.play.modes.stock import StockMode
from rpsinc.play.view import GameView
from rpsinc.ui.app import App
from rpsinc.ui.kit import Button
from rpsinc.ui.screens.stock.board import StockScreen
from rpsinc.ui.screens.stock.final import FinalScreen
from rpsinc.ui.views.stage_signs import Captions


class ContestGameScreen(StockScreen):
    """An ordinary game, which leads back to the standings and not to a rematch."""

    def __init__(self, app: App, controller: GameController[StockMode], contest: Contest) -> None:
        super().__init__(app, controller)
        match = contest.next_match()
        assert match
        self._needs_winner, self._heading = contest.needs_winners, contest.stage_name(match.stage)
        if contest.format is Format.SERIES:
            self._heading += f": {match.wins(0)} to {match.wins(1)}"

    def captions(self, view: GameView[StockMode]) -> Captions:
        captions = super().captions(view)
        return replace(captions, status=captions.status or self._heading)

    def way_out(self) -> Button:
        return Button("Save and leave", self.app.pop)

    def finished(self) -> None:
        app = self.app
        onward = Button("The standings", lambda: app.show(None, closing=2))
        app.push(
            FinalScreen(
                app,
                self.controller,
                [onward],
                None,
                has_tiebreak=self._needs_winner,
                coach=self.show_coach,
            )
        )
