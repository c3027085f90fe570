"""The rules on one card."""

import pygame
from pygame import FRect

from assets import theme
from assets.theme import Face
from game.stock.events import count_chips
from game.stock.rules import Rules
from game.throws import Throw
from rpsinc.ui.app import App, Screen, Shortcuts
from rpsinc.ui.kit.canvas import Canvas
from rpsinc.ui.kit.widgets import Button, Widget, row
from rpsinc.ui.views import panels


class RulesCard(Screen):
    """The four outcomes, and how the game ends."""

    def __init__(self, app: App, rules: Rules) -> None:
        super().__init__(app)
        self._rules = rules

    def widgets(self) -> list[Widget]:
        """A way back."""
        return row([Button("Back", self.app.pop, primary=True)], panels.FOOTER.inflate(-520, 0))

    def shortcuts(self) -> Shortcuts:
        """The key that opened it also closes it."""
        return dict.fromkeys((pygame.K_ESCAPE, pygame.K_r), self.app.pop)

    def draw(self, canvas: Canvas) -> None:
        """A card for each outcome."""
        rules = self._rules
        panels.draw_heading(
            canvas,
            "The rules",
            "Win chips in three companies, and push up the price of those you hold.",
        )
        won, lost, down = (
            count_chips(rules.chips_won),
            count_chips(rules.chips_lost),
            Throw.THUMBS_DOWN,
        )
        outcomes = (
            (
                Throw.ROCK,
                Throw.SCISSORS,
                "One beats the other",
                f"The winner gains {won} of the company they threw.",
            ),
            (
                Throw.PAPER,
                Throw.PAPER,
                "The same shape",
                "That company's marker moves up one space.",
            ),
            (
                Throw.SCISSORS,
                down,
                "Thumbs-down",
                f"Whoever threw the shape loses {lost} of that company.",
            ),
            (down, down, "Two thumbs-downs", "The black marker moves up one space."),
        )
        for place, (first, second, title, effect) in enumerate(outcomes):
            card = FRect(40 + 303 * place, 144, 291, 292)
            canvas.panel(card, theme.PANEL)
            canvas.chip(first, (card.centerx - 58, card.top + 72), 100)
            canvas.chip(second, (card.centerx + 58, card.top + 72), 100)
            canvas.text(
                title, (card.centerx, card.top + 156), 27, theme.GOLD, Face.TITLE, width=card.w - 20
            )
            canvas.paragraph(effect, (card.left + 18, card.top + 180, card.w - 36, 100), 24)
        ending = FRect(40, 448, 1200, 172)
        canvas.panel(ending, theme.PANEL)
        canvas.paragraph(
            "Rock beats scissors, scissors beat paper, and paper beats rock.\n"
            "Nobody may throw thumbs-down twice running.\n"
            f"The game ends when any marker reaches space {rules.last_space}.\n"
            "Each chip then scores its company's value, and the higher total wins.",
            ending.inflate(-40, -20),
            27,
        )
