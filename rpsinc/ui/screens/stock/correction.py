"""Puts a misread round right."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.stock.engine import play_round
from game.throws import Throw
from rpsinc.play.modes.stock import StockMode
from rpsinc.play.view import GameView
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit import Button, Canvas, Chooser, Face, Widget, footer, theme
from rpsinc.ui.views import panels

_CARDS = (FRect(240, 212, 388, 310), FRect(652, 212, 388, 310))


class CorrectionScreen(Screen):
    """A form for what was really thrown, in the round on show or another that may be disputed."""

    title = "What was really thrown?"
    subtitle = "Corrections are counted on the final screen."

    def __init__(
        self, app: App, view: GameView[StockMode], correct: Callable[[int, dict[int, Throw]], None]
    ) -> None:
        super().__init__(app)
        self._mode, self._rounds, self._correct = view.mode, view.correctable, correct
        self._pick(view.disputed)

    def widgets(self) -> list[Widget]:
        choosers: list[Widget] = [
            Chooser(
                "",
                {each: each.spoken.capitalize() for each in self._before.legal_throws(side)},
                throw,
                partial(self._really.__setitem__, side),
                area=FRect(_CARDS[side].left + 20, _CARDS[side].bottom - 76, 348, 56),
            )
            for side, throw in self._really.items()
        ]
        accept = Button("Score it so", self._accept, primary=True)
        rounds = {which: self._title(which) for which in range(len(self._rounds))}
        picker = Chooser("Round", rounds, self._which, self._pick, area=FRect(240, 142, 800, 56))
        return [*choosers, *footer(accept, self.cancel), picker]

    def draw(self, canvas: Canvas) -> None:
        result = self._rounds[self._which]
        first, second = (self._really.get(*read) for read in enumerate(result.throws))
        for side, (card, throw) in enumerate(zip(_CARDS, (first, second), strict=True)):
            panels.draw_nameplate(canvas, side, self._mode.names[side], card)
            centre = card.centerx, card.top + 142
            if throw:
                canvas.chip(throw, centre, 150)
            else:
                canvas.title("Sealed", centre, 44, theme.MUTED)
        if first and second:
            sentence = play_round(self._before, (first, second)).event.sentence(self._mode.names)
            canvas.paragraph(sentence, (140, 530, 1000, 100), 30, face=Face.BOLD)

    def _pick(self, which: int) -> None:
        result, game = self._rounds[which], self._mode.game
        self._which, self._before = which, (game if result.is_void else game.undo()).state
        self._really = {
            side: throw if throw and throw in self._before.legal_throws(side) else Throw.ROCK
            for side, throw in enumerate(result.throws)
            if result.can_correct(side)
        }

    def _title(self, which: int) -> str:
        if not (result := self._rounds[which]).is_void:
            return f"{self._mode.step}, which counted"
        fault = next(filter(None, result.faults))
        attempt = sum(each.is_void for each in self._rounds[: which + 1])
        return f"{self._mode.step + 1}, void try {attempt}: {fault.reason}"

    def _accept(self) -> None:
        self.app.pop()
        self._correct(self._which, self._really)
