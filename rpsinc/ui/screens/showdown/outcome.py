"""The outcome of a Showdown turn."""

from functools import partial

import pygame
from pygame import FRect

from rpsinc.play.controller import GameController
from rpsinc.play.modes.showdown import DuelMode, SittingMode
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit import Button, Canvas, Face, TextField, Widget, footer, row, theme
from rpsinc.ui.screens.showdown.cards import portrait

LONGEST_NOTE = 120
_USUAL_PENALTIES = ("Hurt", "Shaken", "Delayed", "Lost something")
_CARD = FRect(90, 156, 1100, 350)


def draw_outcome(canvas: Canvas, mode: DuelMode, picture: str, words: str) -> None:
    """Who has taken a test, and what follows."""
    winner = mode.duel.winner or 0
    headline, colour = f"Victory for {mode.names[winner]}!", theme.PLAYER_COLOURS[winner]
    canvas.title(headline, (640, 84), 88, colour, width=1200)
    canvas.card(_CARD, theme.PLAYER_COLOURS[winner])
    canvas.prop("burst", (_CARD.left + 190, _CARD.centery), 330)
    canvas.prop(picture, (_CARD.left + 190, _CARD.centery - 8), 190)
    canvas.paragraph(words, _CARD.inflate(-420, -70).move(160, 0), 52, theme.INK, Face.BOLD)


class OutcomeScreen(Screen):
    """Who gets what. If the game master took the test, a penalty can be noted."""

    def __init__(self, app: App, controller: GameController[SittingMode], winner: int) -> None:
        super().__init__(app)
        self._controller, self._mode, self._winner = controller, controller.view.mode, winner
        self._turn = self._mode.sitting.turns[-1]
        self._penalty = self._turn.penalty
        self.back = Button("Next turn", self._close, primary=True)

    def widgets(self) -> list[Widget]:
        buttons = footer(self.back, Button("Undo", self._undo, key=pygame.K_u))
        if not (self._winner and self._turn.opponent is None):
            return buttons
        note, area = partial(setattr, self, "_penalty"), FRect(90, 518, 1100, 56)
        penalty = TextField(
            "Penalty", self._penalty, note, "None", LONGEST_NOTE, on_enter=self._close, area=area
        )
        usual = (
            Button(each, partial(self._toggle, each), each == self._penalty)
            for each in _USUAL_PENALTIES
        )
        return [penalty, *buttons, *row(usual, FRect(90, 584, 1100, 48))]

    def draw(self, canvas: Canvas) -> None:
        picture = portrait(self._turn, self._winner)
        draw_outcome(canvas, self._mode, picture, self._mode.sitting.outcome() or "")

    def _toggle(self, penalty: str) -> None:
        self._penalty = "" if penalty == self._penalty else penalty

    def _close(self) -> None:
        self._controller.send(SittingMode.close_turn, self._penalty.strip())
        self.app.pop()

    def _undo(self) -> None:
        self._controller.undo()
        self.app.pop()
