"""The stock game being played."""

from dataclasses import replace

import numpy as np
import pygame
from pygame import FRect

from assets import theme
from assets.sounds import Sound
from assets.theme import Colour, Face
from game.events import BlackRose, ChipsLost, ChipsWon, CompanyRose, Event
from game.opponents.insight import Hint, hint, winning_chances
from game.stock import State, Throws
from rpsinc.errors import AppError
from rpsinc.play.host import Why
from rpsinc.play.match import Ledger, Match
from rpsinc.play.seats import Control, sides_with
from rpsinc.play.table import Showing
from rpsinc.play.taping import Taping
from rpsinc.reports import standing
from rpsinc.screens.calibration_start import offer_calibration
from rpsinc.screens.correction import Correction
from rpsinc.screens.dialogs import with_weights
from rpsinc.screens.final import Final
from rpsinc.screens.rules_card import RulesCard
from rpsinc.screens.seating import Reseating
from rpsinc.screens.settings import SettingsScreen
from rpsinc.screens.throwing import ThrowingScreen
from rpsinc.storage.saved_game import SavedGame
from rpsinc.storage.saves import Slot
from rpsinc.ui import board_view, panels
from rpsinc.ui.app import App, Shortcuts
from rpsinc.ui.board_view import Change
from rpsinc.ui.canvas import Canvas
from rpsinc.ui.widgets import Button

_CLOSING_BELL_S = 1.8
_CHANCE_BAR = FRect(292, 12, 388, 26)


def sound_of(event: Event) -> Sound:
    """What a round sounds like."""
    if isinstance(event, CompanyRose):
        return Sound.BELL if event.value > event.old_value else Sound.RISE
    return {ChipsWon: Sound.CHIPS, ChipsLost: Sound.LOSS, BlackRose: Sound.DOOM}[type(event)]


def new_taping(app: App) -> Taping | None:
    """A recording, if one was asked for and can be made."""
    if app.record_in is None:
        return None
    try:
        return Taping(
            app.record_in, app.notify, mirrored=app.settings.mirrored and not app.eyes.clip
        )
    except AppError as error:
        app.notify(f"{error} The game goes on.")
        return None


def start_game(app: App, saved: SavedGame, slot: Slot | None = None) -> None:
    """Open the board on a new or resumed game."""

    def start() -> None:
        ledger = Ledger(slot or app.library.games.new_slot(), app.library.records)
        app.push(Board(app, Match(saved, np.random.default_rng(), ledger, new_taping(app))))

    if sides_with(Control.HAND, saved.seats):
        with_weights(app, start)
    else:
        start()


class Board(ThrowingScreen):
    """The board around the stage."""

    def __init__(self, app: App, match: Match) -> None:
        super().__init__(app, match, match.taping)
        self.match = match
        self._change: Change | None = None
        self._changed_at = -np.inf
        self._hints: dict[int, Hint] = {}
        self._hinted: State | None = None
        self._chance: tuple[State, float] | None = None

    def pause_menu(self) -> list[Button]:
        """Everything that can be done between rounds."""
        app = self.app
        is_live = self.host.needs_ready_sign
        offers = [
            self.match.can_undo and Button("Undo (U)", self.undo),
            self.match.last_throws and Button("Correct (C)", self.correct),
            Button("Rules (R)", self._show_rules),
            not self.host.table.is_scripted and Button("Hand or keys", self._reseat),
            is_live and Button("Calibrate", self._calibrate),
            Button("Settings", lambda: app.push(SettingsScreen(app))),
            Button("Save and leave" if self.match.is_kept else "Leave", app.home),
        ]
        return [offer for offer in offers if isinstance(offer, Button)]

    def toolbar(self) -> list[Button]:
        """What may be wanted without stopping."""
        return [
            Button("Undo (U)", self.undo),
            Button("Hint (I)", self.show_hint),
            Button("Rules (R)", self._show_rules),
        ]

    def shortcuts(self) -> Shortcuts:
        """Those of the toolbar too."""
        own = {pygame.K_c: self.correct, pygame.K_i: self.show_hint, pygame.K_r: self._show_rules}
        return {**super().shortcuts(), **own}

    def correct(self) -> None:
        """Ask what was really thrown in the last round."""
        if self.match.last_throws:
            self.app.push(Correction(self.app, self.match, self._corrected))

    def show_hint(self) -> None:
        """Show the recommended mix to each person, until the next round counts."""
        state = self.match.game.state
        if self._hinted != state and not state.finished:
            people = [side for side in (0, 1) if side not in self.match.computers]
            self._hints, self._hinted = {side: hint(state, side) for side in people}, state
            self.match.count_hint()

    def revealed(self, showing: Showing) -> None:  # noqa: ARG002
        """Start the round's animation."""
        game = self.match.game
        self._change = Change(game.undo().state, game.rounds[-1].event, 0)
        self._changed_at = self.app.now
        self.app.speaker.play(sound_of(self._change.event))
        if board_view.is_tense(game.state):
            self.app.speaker.play(Sound.HEARTBEAT)

    def update(self, now: float) -> None:
        """Run the rounds, and go to the tally once the last has been seen."""
        super().update(now)
        if self.match.game.state.finished and now - self._changed_at > _CLOSING_BELL_S:
            self.app.push(Final(self.app, self.match, rematch=self._rematch, undo=self.undo))

    def news(self) -> tuple[str, Colour]:
        """The last round in one sentence."""
        game, names = self.match.game, self.match.names
        if game.state.finished:
            return f"The market closes! {standing(game.state, names)}", theme.GOLD
        if self._hinted == game.state:
            whys = (f"{names[side]}: {each.why}" for side, each in self._hints.items())
            return "\n".join(whys), theme.MINT
        if game.rounds:
            return game.rounds[-1].event.sentence(names), theme.CREAM
        if self.host.table.has_countdown:
            return "Pump your fist to the count, and throw on “shoot”.", theme.CREAM
        return "Press the key for your throw. It stays hidden until both are in.", theme.CREAM

    def draw(self, canvas: Canvas) -> None:
        """Everything."""
        game, is_calm = self.match.game, self.app.settings.reduced_motion
        age_s = self.app.now - self._changed_at
        is_current = self._change and game.rounds and self._change.event is game.rounds[-1].event
        is_animated = is_current and age_s < board_view.ANIMATION_S and not is_calm
        change = replace(self._change, age_s=age_s) if self._change and is_animated else None
        board_view.draw_board(
            canvas, game.state, self.match.names, change, 0 if is_calm else self.app.now
        )
        super().draw(canvas)
        panels.draw_status(canvas, f"Round {len(game.rounds) + (not game.state.finished)}")
        if self.app.settings.show_chances:
            self._draw_chances(canvas, game.state)
        if self._hinted == game.state:
            for side, each in self._hints.items():
                _draw_mix(canvas, side, each)
        board_view.draw_flying_chips(canvas, game.state, change)

    def close(self) -> None:
        """Finish the recording."""
        self.match.close()

    def _draw_chances(self, canvas: Canvas, state: State) -> None:
        if self._chance is None or self._chance[0] != state:
            self._chance = state, winning_chances([state])[0]
        chance, bar = self._chance[1], _CHANCE_BAR
        canvas.panel(bar, theme.PLAYER_COLOURS[1], 8)
        canvas.panel((bar.topleft, (bar.width * chance, bar.height)), theme.PLAYER_COLOURS[0], 8)
        percent = round(100 * chance)
        for words, anchor in (
            (f"{percent}%", "midleft"),
            ("chance to win", "center"),
            (f"{100 - percent}%", "midright"),
        ):
            canvas.text(
                words, getattr(bar.inflate(-16, 0), anchor), 18, theme.INK, Face.BOLD, anchor
            )

    def _corrected(self, throws: Throws) -> None:
        self.match.correct(throws)
        if self.host.last:
            showing = replace(self.host.last.showing, throws=throws, faults=(None, None))
            self.host.last = replace(self.host.last, showing=showing)
        self.host.pause(Why.CORRECTED)

    def _show_rules(self) -> None:
        self.app.push(RulesCard(self.app, self.match.game.rules))

    def _reseat(self) -> None:
        self.app.push(Reseating(self.app, self.match.seats, self.match.reseat))

    def _calibrate(self) -> None:
        offer_calibration(self.app, self.match.seats, self.match.reseat)

    def _rematch(self) -> None:
        self.app.show(None, closing=len(self.app.screens) - self.app.screens.index(self) - 1)
        fresh = SavedGame(rules=self.match.game.rules, seats=self.match.seats)
        ledger = Ledger(self.app.library.games.new_slot(), self.app.library.records)
        self.match.close()
        if self.host.table.is_scripted:
            self.app.eyes.close()  # so that the clip starts again
        match = Match(
            fresh,
            np.random.default_rng(),
            ledger if self.match.is_kept else None,
            new_taping(self.app),
        )
        board = Board(self.app, match)
        self.app.replace(board)
        board.host.update(self.app.now)
        board.host.resume(wait_s=1)


def _draw_mix(canvas: Canvas, side: int, advice: Hint) -> None:
    panel = panels.SIDE_PANELS[side]
    well = FRect(panel.left + 8, panel.bottom - 120, panel.width - 16, 112)
    canvas.panel(well, theme.PANEL_LIGHT, 12)
    canvas.text("Mix your throws like this", (well.centerx, well.top + 16), 18, theme.CREAM)
    for place, (throw, chance) in enumerate(advice.mix.items()):
        x = well.left + well.width * (place + 0.5) / 4
        canvas.chip(throw, (x, well.top + 54), 42, 255 if chance >= 0.005 else 70)
        canvas.text(f"{chance:.0%}", (x, well.bottom - 20), 21, face=Face.TITLE)
