"""The outcome of a Showdown turn."""

from functools import partial

import pygame
from pygame import FRect

from assets import theme
from assets.theme import Face
from rpsinc.play.controller import GameController
from rpsinc.play.modes.showdown import SittingMode
from rpsinc.ui.app import App, Screen, Shortcuts
from rpsinc.ui.kit.canvas import Canvas
from rpsinc.ui.kit.widgets import Button, TextField, Widget, row
from rpsinc.ui.views import panels

LONGEST_NOTE = 120


class Outcome(Screen):
    """Who gets what. If the game master took the test, a penalty can be noted."""

    def __init__(self, app: App, controller: GameController[SittingMode], winner: int) -> None:
        super().__init__(app)
        self._controller, self._mode, self._winner = controller, controller.view.mode, winner
        self._turn = self._mode.sitting.turns[-1]
        self._penalty = self._turn.penalty

    def widgets(self) -> list[Widget]:
        """The penalty, where there can be one, and the way on."""
        ways = [Button("Next turn", self._close, primary=True), Button("Undo (U)", self._undo)]
        buttons = row(ways, panels.FOOTER)
        if self._winner == 0 or self._turn.opponent is not None:
            return buttons
        note, area = partial(setattr, self, "_penalty"), FRect(140, 548, 1000, 60)
        return [
            TextField("Penalty", self._penalty, note, "None", LONGEST_NOTE, area=area),
            *buttons,
        ]

    def shortcuts(self) -> Shortcuts:
        """Undo, or go on."""
        return {pygame.K_u: self._undo, pygame.K_ESCAPE: self._close}

    def draw(self, canvas: Canvas) -> None:
        """The outcome, large."""
        name, colour = self._mode.names[self._winner], theme.PLAYER_COLOURS[self._winner]
        canvas.text(f"{name} takes the test", (640, 120), 64, colour, Face.TITLE, width=1200)
        card, outcome = FRect(140, 200, 1000, 320), self._mode.sitting.outcome()
        canvas.panel(card, theme.CREAM, 24)
        canvas.paragraph(outcome or "", card.inflate(-80, -50), 46, theme.INK, Face.BOLD)

    def _close(self) -> None:
        self._controller.send(SittingMode.close_turn, self._penalty.strip())
        self.app.pop()

    def _undo(self) -> None:
        self._controller.undo()
        self.app.pop()
