"""Choosing the players and the rules."""

from functools import partial

from pygame import FRect

from game.stock.rules import CLASSIC, PRESETS
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit import Button, Canvas, Chooser, Widget, footer
from rpsinc.ui.screens.common.seating import SeatCards
from rpsinc.ui.screens.stock.board import start_game

_ABOUT_RULES = {
    "classic": "Classic: 11 spaces, 5 to 8 minutes",
    "quick": "Quick: 5 spaces, 2 minutes",
}


class NewGameScreen(Screen):
    """The form for a new game, which starts from last time's choices."""

    title = "Who is trading today?"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._cards = SeatCards(app, app.settings.seats, is_new=True)
        self._rules = PRESETS.get(app.settings.rules, CLASSIC).name

    def widgets(self) -> list[Widget]:
        """Start comes first, so that Enter twice from the menu plays as last time."""
        choose, area = partial(setattr, self, "_rules"), FRect(240, 562, 800, 56)
        rules = Chooser("Rules", _ABOUT_RULES, self._rules, choose, area=area)
        start = Button("Start", self._start, primary=True)
        return [*footer(start, self.back), *self._cards.widgets(), rules]

    def draw(self, canvas: Canvas) -> None:
        self._cards.draw(canvas)

    def _start(self) -> None:
        self._cards.save()
        self.app.change(seats=self._cards.remembered(), rules=self._rules)
        start_game(self.app, PRESETS[self._rules], self._cards.chosen())
