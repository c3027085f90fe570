"""The final tally, the story of the game, and the way to a rematch."""

from collections.abc import Callable

import pygame
from pygame import FRect

from assets.sounds import Sound
from game.opponents.analysis import noticed_habits, turning_points, winning_chances
from game.stock.events import COMPANY_NAMES
from game.throws import SHAPES
from rpsinc.play.controller import GameController
from rpsinc.play.holds import REMATCH_HOLD_S
from rpsinc.play.modes.stock import StockMode
from rpsinc.ui.app import App, Shortcuts
from rpsinc.ui.kit import LEFT, Button, Canvas, Face, Widget, footer, keyed, theme
from rpsinc.ui.kit.easing import eased
from rpsinc.ui.screens.common.stage import ControllerScreen
from rpsinc.ui.screens.showdown.duel import DuelScreen
from rpsinc.ui.views import charts, panels

_COMPANY_S = 0.8
_TALLY_S = _COMPANY_S * len(SHAPES)
_CARDS = (FRect(16, 96, 300, 330), FRect(324, 96, 300, 330))
_PRICES, _CHANCES = FRect(632, 96, 632, 161), FRect(632, 265, 632, 161)
_NOTES = (FRect(16, 434, 760, 160), FRect(784, 434, 480, 160))


class FinalScreen(ControllerScreen[StockMode]):
    """The tally, company by company. With hands, a thumbs-up from each starts the rematch."""

    def __init__(
        self, app: App, controller: GameController[StockMode], rematch: Callable[[], None]
    ) -> None:
        super().__init__(app, controller)
        mode, self._rematch = self.view.mode, rematch
        self._opened_at = app.now
        self._counted = 0
        self._chances = winning_chances(mode.game.states)
        self._turns = turning_points(self._chances)
        self._habits = [
            f"{mode.names[side]} {habit}."
            for side in mode.people
            for habit in noticed_habits(mode.game, side)[: 4 - len(mode.people)]
        ]

    @property
    def is_moving(self) -> bool:
        return self._counted <= len(SHAPES) or self.view.is_live

    def widgets(self) -> list[Widget]:
        is_tied = self.view.mode.winner is None
        return footer(
            Button("Settle it: showdown", self._break_tie, primary=True) if is_tied else None,
            Button("Rematch", self._rematch, primary=not is_tied),
            Button(keyed("Undo last round", pygame.K_u), self._take_back),
            Button("Menu", self.app.home),
        )

    def shortcuts(self) -> Shortcuts:
        """The last round may have been misread like any other."""
        return {pygame.K_u: self._take_back, pygame.K_ESCAPE: self.app.home}

    def update(self, now: float) -> None:
        if self._counted <= len(SHAPES) and self._elapsed_s >= self._counted * _COMPANY_S:
            self._counted += 1
            self.app.speaker.play(Sound.CHIPS if self._counted <= len(SHAPES) else Sound.FANFARE)
        self.controller.update(now)
        if self.view.wants_rematch and self._elapsed_s > _TALLY_S + REMATCH_HOLD_S:
            self._rematch()

    def draw(self, canvas: Canvas) -> None:
        mode, is_counted = self.view.mode, self._elapsed_s >= _TALLY_S
        headline = self._headline() if is_counted else "Counting up…"
        canvas.title(headline, (640, 48), 56, theme.GOLD, width=1200)
        for side, card in enumerate(_CARDS):
            if is_counted and mode.winner == side:
                canvas.framed(card, theme.PANEL, theme.CREAM)
            self._draw_tally(canvas, side, card)
        charts.draw_prices(canvas, _PRICES, mode.game.states)
        charts.draw_chances(canvas, _CHANCES, self._chances, self._turns, mode.names[0])
        turns = [
            f"Round {number}. {mode.game.rounds[number - 1].event.sentence(mode.names)} "
            f"({self._chances[number - 1]:.0%} to {self._chances[number]:.0%})"
            for number in self._turns
        ]
        noticer = "The computer noticed" if mode.computers else "Habits"
        _draw_notes(canvas, _NOTES[0], "Turning points", turns or ["No one round swung this game."])
        _draw_notes(canvas, _NOTES[1], noticer, self._habits or ["No habit stood out from chance."])
        invitation = " · Thumbs up for a rematch" if self.view.is_live else ""
        facts = f"{len(mode.game.rounds)} rounds · {mode.tally.sentence()}{invitation}"
        canvas.text(facts, (640, 620), 23, theme.MUTED)

    @property
    def _elapsed_s(self) -> float:
        return self.app.now - self._opened_at + _TALLY_S * self.app.settings.reduced_motion

    def _headline(self) -> str:
        mode = self.view.mode
        if mode.winner is None:
            return "A draw!"
        how = " the showdown" if mode.tiebreak_winner is not None else ""
        return f"{mode.names[mode.winner]} wins{how}!"

    def _draw_tally(self, canvas: Canvas, side: int, card: FRect) -> None:
        state, total = self.view.mode.game.state, 0
        panels.draw_nameplate(canvas, side, self.view.mode.names[side], card)
        for place, company in enumerate(SHAPES):
            held, price = state.chips[side][place], state.prices[place]
            counted = eased(self._elapsed_s - place * _COMPANY_S, _COMPANY_S * 0.8)
            total += (worth := round(held * price * counted))
            x, y = card.left + 70, card.top + 84 + 56 * place
            canvas.chip(company, (card.left + 38, y), 44)
            canvas.text(COMPANY_NAMES[company], (x, y - 12), 17, theme.MUTED, anchor="midleft")
            canvas.text(
                f"{held} × {price}", (x, y + 12), 23, theme.CREAM, Face.BOLD, "midleft", 120
            )
            canvas.title(str(worth), (card.right - 20, y), 34, anchor="midright", width=84)
        colour = theme.PLAYER_COLOURS[side]
        canvas.title(str(total), (card.centerx, card.bottom - 54), 84, colour, width=card.w - 24)

    def _take_back(self) -> None:
        self.controller.undo()
        self.app.pop()

    def _break_tie(self) -> None:
        def settle(winner: int) -> None:
            self.controller.send(StockMode.settle_tie, winner)

        self.app.push(DuelScreen(self.app, self.app.lobby.tiebreak(self.view), settle))


def _draw_notes(canvas: Canvas, area: FRect, title: str, lines: list[str]) -> None:
    charts.draw_frame(canvas, area, title)
    body = FRect(area.left + 18, area.top + 44, area.width - 36, area.height - 52)
    canvas.paragraph("\n".join(lines), body, 21, align=LEFT)
