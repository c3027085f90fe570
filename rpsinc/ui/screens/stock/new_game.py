"""Choosing the players and the rules."""

from pygame import FRect

from game.stock.rules import CLASSIC, PRESETS
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit.canvas import Canvas
from rpsinc.ui.kit.widgets import Button, Chooser, Widget, row
from rpsinc.ui.screens.common.seating import SeatCards
from rpsinc.ui.screens.stock.board import start_game
from rpsinc.ui.views import panels

_ABOUT_RULES = {
    "classic": "Classic: 11 spaces, 5 to 8 minutes",
    "quick": "Quick: 5 spaces, 2 minutes",
}


class NewGame(Screen):
    """The form for a new game, which starts from last time's choices."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._cards = SeatCards(app, app.settings.seats, is_new=True)
        self._rules = PRESETS.get(app.settings.rules, CLASSIC).name

    def widgets(self) -> list[Widget]:
        """Start comes first, so that Enter twice from the menu plays as last time."""
        start, back = row(
            [Button("Start", self._start, primary=True), Button("Back", self.app.pop)],
            panels.FOOTER,
        )
        rules = Chooser(
            "Rules", _ABOUT_RULES, self._rules, self._choose_rules, area=FRect(240, 562, 800, 56)
        )
        return [start, back, *self._cards.widgets(), rules]

    def draw(self, canvas: Canvas) -> None:
        """The cards."""
        panels.draw_heading(canvas, "Who is trading today?")
        self._cards.draw(canvas)

    def _choose_rules(self, name: str) -> None:
        self._rules = name

    def _start(self) -> None:
        self.app.change(seats=self._cards.remembered(), rules=self._rules)
        start_game(self.app, PRESETS[self._rules], self._cards.chosen())
