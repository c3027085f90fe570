"""Puts a misread round right."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from assets import theme
from game.stock import Throws, play_round
from game.throws import Throw
from rpsinc.play.match import Match
from rpsinc.ui import panels
from rpsinc.ui.app import App, Screen
from rpsinc.ui.canvas import Canvas
from rpsinc.ui.widgets import Button, Chooser, Widget, row

_CARDS = (FRect(240, 150, 388, 330), FRect(652, 150, 388, 330))


class Correction(Screen):
    """The computer's throw was sealed, so only a person's can be changed."""

    def __init__(self, app: App, match: Match, then: Callable[[Throws], None]) -> None:
        super().__init__(app)
        self._match, self._then = match, then
        self._before = match.before_last_round
        self._is_void = self._before is match.game.state
        read = match.last_throws or ()
        self._throws = [
            throw if throw and throw in self._before.legal_throws(side) else Throw.ROCK
            for side, throw in enumerate(read)
        ]

    def widgets(self) -> list[Widget]:
        """A chooser for each person."""
        choosers: list[Widget] = [
            Chooser(
                "",
                {throw: throw.spoken.capitalize() for throw in self._before.legal_throws(side)},
                self._throws[side],
                partial(self._throws.__setitem__, side),
                area=FRect(card.left + 20, card.bottom - 76, card.width - 40, 56),
            )
            for side, card in enumerate(_CARDS)
            if side not in self._match.computers
        ]
        buttons = [
            Button("Score it so", self._accept, primary=True),
            Button("Cancel", self.app.pop),
        ]
        return [*choosers, *row(buttons, panels.FOOTER)]

    def draw(self, canvas: Canvas) -> None:
        """Both throws, and what they would do."""
        panels.draw_heading(
            canvas, "What was really thrown?", "Corrections are counted on the final screen."
        )
        is_secret = self._is_void and bool(self._match.computers)
        for side, card in enumerate(_CARDS):
            panels.draw_nameplate(canvas, side, self._match.names[side], card)
            centre = card.centerx, card.top + 150
            if is_secret and side in self._match.computers:
                canvas.text("Sealed", centre, 44, theme.MUTED, theme.Face.TITLE)
            else:
                canvas.chip(self._throws[side], centre, 160)
        if not is_secret:
            sentence = play_round(self._before, self._pair).event.sentence(self._match.names)
            canvas.paragraph(sentence, (140, 500, 1000, 110), 30, face=theme.Face.BOLD)

    @property
    def _pair(self) -> Throws:
        return self._throws[0], self._throws[1]

    def _accept(self) -> None:
        self.app.pop()
        if self._is_void or self._pair != self._match.last_throws:
            self._then(self._pair)
