"""The rules on one card."""

import pygame
from pygame import FRect

from game.stock.engine import State
from game.stock.events import count_chips
from game.stock.rules import CLASSIC, PRESETS, Rules
from game.throws import Throw
from rpsinc.ui.app import App, Screen, Shortcuts
from rpsinc.ui.kit import Canvas, theme
from rpsinc.ui.views.track import draw_track


class RulesScreen(Screen):
    """The four outcomes, and how the game ends."""

    title = "The rules"
    subtitle = "Win chips in three companies, and push up the price of those you hold."

    def __init__(self, app: App, rules: Rules) -> None:
        super().__init__(app)
        self._rules = rules

    def shortcuts(self) -> Shortcuts:
        return dict.fromkeys((pygame.K_ESCAPE, pygame.K_r), self.app.pop)

    def draw(self, canvas: Canvas) -> None:
        rules = self._rules
        won, lost = count_chips(rules.chips_won), count_chips(rules.chips_lost)
        effects = {
            "One beats the other": f"The winner gains {won} of the company they threw.",
            "The same shape": "That company moves up a space, and its price may rise.",
            "Thumbs-down raids": f"Whoever threw the shape loses {lost} of that company.",
            "Two thumbs-downs": "The black marker moves up: the end comes closer.",
        }
        rock, paper, scissors, down = Throw
        examples = (rock, scissors), (paper, paper), (scissors, down), (down, down)
        for place, (title, effect) in enumerate(effects.items()):
            card = FRect(40 + 303 * place, 132, 291, 252)
            canvas.board(card)
            for side, throw in enumerate(examples[place]):
                canvas.hand(throw, (card.centerx + 124 * (side - 0.5), card.top + 60), 112, side)
            canvas.title(title, (card.centerx, card.top + 134), 27, theme.GOLD, width=card.w - 20)
            canvas.paragraph(effect, (card.left + 12, card.top + 154, card.w - 24, 92), 24)
        draw_track(canvas, FRect(40, 392, 1200, 140), State(rules))
        is_shortened = rules in PRESETS.values() and rules != CLASSIC
        published = f" The published game, Classic, has {CLASSIC.last_space}." * is_shortened
        canvas.paragraph(
            f"The game ends when any marker reaches the last of the {rules.last_space} spaces."
            f"{published}\n"
            "Each chip then scores the number over its marker, and the higher total wins.\n"
            "Rock beats scissors, scissors beat paper, paper beats rock. "
            "No thumbs-down twice running.",
            FRect(40, 538, 1200, 98),
            27,
        )
