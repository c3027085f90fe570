"""The stock game being played."""

from collections.abc import Sequence
from typing import TypeVar

import pygame
from pygame import FRect

from assets.sounds import Sound
from game.opponents.analysis import Hint, winning_chances
from game.stock.engine import State
from game.stock.events import BlackMarkerAdvanced, ChipsLost, ChipsWon, CompanyAdvanced, Event
from game.stock.rules import Rules
from rpsinc.config.seats import Seat
from rpsinc.play.modes.stock import StockMode
from rpsinc.play.view import GameView
from rpsinc.reports import standing
from rpsinc.storage.saved import SavedGame
from rpsinc.storage.saves import Unfinished
from rpsinc.ui.app import App, Shortcuts
from rpsinc.ui.kit import Button, Canvas, Colour, Face, keyed, theme
from rpsinc.ui.screens.calibration.start import offer_calibration
from rpsinc.ui.screens.common.readiness import when_ready, with_weights
from rpsinc.ui.screens.common.stage import StageScreen
from rpsinc.ui.screens.stock.correction import CorrectionScreen
from rpsinc.ui.screens.stock.final import FinalScreen
from rpsinc.ui.screens.stock.rules_card import RulesScreen
from rpsinc.ui.views import board_view, panels
from rpsinc.ui.views.board_view import Change

_CHANCE_BAR = FRect(292, 12, 388, 26)

StockModeT = TypeVar("StockModeT", bound=StockMode)


def start_game(app: App, rules: Rules, seats: Sequence[Seat]) -> None:
    """Open the board on a new game."""
    controls = (seat.control for seat in seats)
    when_ready(app, controls, lambda: app.push(StockScreen(app, app.lobby.new_game(rules, seats))))


def resume_game(app: App, game: Unfinished[SavedGame]) -> None:
    """Open the board on a saved game."""
    controls = (seat.control for seat in game.document.seats)
    when_ready(app, controls, lambda: app.push(StockScreen(app, app.lobby.resume_game(game.file))))


def start_demo(app: App) -> None:
    """Open the board on the demo."""
    with_weights(app, lambda: app.push(StockScreen(app, app.lobby.demo())))


class BoardScreen(StageScreen[StockModeT]):
    """The board around the stage, with each round's sound and animation."""

    def close(self) -> None:
        self.controller.close()

    def played(self, mode: StockModeT) -> None:
        self.app.speaker.play(_sound_of(mode.game.rounds[-1].event))
        if board_view.is_tense(mode.game.state):
            self.app.speaker.play(Sound.HEARTBEAT)

    def draw(self, canvas: Canvas) -> None:
        view, is_calm = self.view, self.app.settings.reduced_motion
        game, change = view.mode.game, None
        if view.since_played_s < board_view.ANIMATION_S and not is_calm:
            change = Change(game.undo().state, game.rounds[-1].event, view.since_played_s)
        pulse = 0 if is_calm else self.app.now
        board_view.draw_board(canvas, game.state, view.mode.names, change, pulse)
        super().draw(canvas)
        self.draw_guidance(canvas, view)
        board_view.draw_flying_chips(canvas, game.state, change)

    def draw_guidance(self, canvas: Canvas, view: GameView[StockModeT]) -> None:
        """The status, and any help."""
        raise NotImplementedError


class StockScreen(BoardScreen[StockMode]):
    """A stock game, with its hints, corrections and chance bar."""

    def pause_menu(self) -> list[Button]:
        view, (*usual, leave) = self.view, super().pause_menu()
        offers = (
            Button(keyed("Correct", pygame.K_c), self._correct) if view.correctable else None,
            Button("Calibrate", self._calibrate) if view.is_live else None,
        )
        return [
            *usual,
            *filter(None, offers),
            Button(keyed("Rules", pygame.K_r), self._show_rules),
            leave,
        ]

    def toolbar(self) -> list[Button]:
        return [
            self.undo,
            Button(keyed("Hint", pygame.K_i), self._hint),
            Button(keyed("Rules", pygame.K_r), self._show_rules),
        ]

    def shortcuts(self) -> Shortcuts:
        own = {pygame.K_c: self._correct, pygame.K_i: self._hint, pygame.K_r: self._show_rules}
        return {**super().shortcuts(), **own}

    def finished(self) -> None:
        self.app.push(FinalScreen(self.app, self.controller, self._rematch))

    def news(self, view: GameView[StockMode]) -> tuple[str, Colour]:
        game, names = view.mode.game, view.mode.names
        if game.state.finished:
            return f"The market closes! {standing(game.state, names)}", theme.GOLD
        if view.mode.hints:
            whys = (f"{names[side]}: {each.why}" for side, each in view.mode.hints.items())
            return "\n".join(whys), theme.MINT
        if game.rounds:
            return game.rounds[-1].event.sentence(names), theme.CREAM
        if view.hand_sides:
            return "Pump your fist to the count, and throw on “shoot”.", theme.CREAM
        return "Press the key for your throw. It stays hidden until both are in.", theme.CREAM

    def draw_guidance(self, canvas: Canvas, view: GameView[StockMode]) -> None:
        panels.draw_status(canvas, f"Round {view.mode.step + (not view.mode.is_over)}")
        if self.app.settings.show_chances:
            canvas.part(_CHANCE_BAR, _draw_chances, view.mode.game.state)
        for side, advice in view.mode.hints.items():
            _draw_mix(canvas, side, advice)

    def _correct(self) -> None:
        if self.view.correctable:
            self.app.push(CorrectionScreen(self.app, self.view, self.controller.correct))

    def _hint(self) -> None:
        self.controller.send(StockMode.show_hints)

    def _show_rules(self) -> None:
        self.app.push(RulesScreen(self.app, self.view.mode.game.rules))

    def _calibrate(self) -> None:
        offer_calibration(self.app, self.view.mode.seats, self.controller.reseat)

    def _rematch(self) -> None:
        self.app.show(StockScreen(self.app, self.app.lobby.rematch(self.view)), closing=2)


def _sound_of(event: Event) -> Sound:
    if isinstance(event, CompanyAdvanced):
        return Sound.BELL if event.value > event.old_value else Sound.RISE
    sounds = {ChipsWon: Sound.CHIPS, ChipsLost: Sound.LOSS, BlackMarkerAdvanced: Sound.DOOM}
    return sounds[type(event)]


def _draw_chances(canvas: Canvas, bar: FRect, state: State) -> None:
    (chance,) = winning_chances([state])
    panels.draw_shares(canvas, bar, chance)
    percent = round(100 * chance)
    labels = {"midleft": f"{percent}%", "center": "chance to win", "midright": f"{100 - percent}%"}
    for anchor, words in labels.items():
        canvas.text(words, getattr(bar.inflate(-16, 0), anchor), 18, theme.INK, Face.BOLD, anchor)


def _draw_mix(canvas: Canvas, side: int, advice: Hint) -> None:
    panel = panels.SIDE_PANELS[side]
    well = FRect(panel.left + 8, panel.bottom - 120, panel.width - 16, 112)
    canvas.panel(well, theme.PANEL_LIGHT, 12)
    canvas.text("Mix your throws like this", (well.centerx, well.top + 16), 18, theme.CREAM)
    for place, (throw, chance) in enumerate(advice.mix.items()):
        x = well.left + well.width * (place + 0.5) / 4
        canvas.chip(throw, (x, well.top + 54), 42, 255 if chance >= 0.005 else 70)
        canvas.title(f"{chance:.0%}", (x, well.bottom - 20), 21)
