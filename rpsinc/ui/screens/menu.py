"""The title screen."""

from functools import partial

from pygame import FRect

from game.stock.rules import CLASSIC
from game.throws import SHAPES
from rpsinc.storage.saved import SavedGame
from rpsinc.storage.saves import Unfinished
from rpsinc.ui.app import App, Screen, Shortcuts
from rpsinc.ui.kit import Button, Canvas, Face, Widget, row, theme
from rpsinc.ui.screens.calibration.profiles import ProfilesScreen
from rpsinc.ui.screens.common.dialogs import Dialog
from rpsinc.ui.screens.common.lists import resume_one
from rpsinc.ui.screens.common.settings import SettingsScreen
from rpsinc.ui.screens.records import RecordsScreen
from rpsinc.ui.screens.showdown.party import PartyScreen
from rpsinc.ui.screens.stock.board import resume_game, start_demo
from rpsinc.ui.screens.stock.new_game import NewGameScreen
from rpsinc.ui.screens.stock.rules_card import RulesScreen
from rpsinc.ui.screens.tutorial import start_tutorial
from rpsinc.ui.views.hand_art import draw_hand

_FIRST_ROW = FRect(400, 318, 480, 60)
_PRICE_LINE = (0, 14, 6, 30, 22, 48, 40, 34, 66, 58, 88, 76, 112, 104, 140, 128, 176)


def welcome(app: App) -> None:
    """On the first run with a camera, offer the tutorial and calibration."""
    if not app.settings.welcomed and app.lobby.can_see:
        app.change(welcomed=True)
        text = (
            "You play with real hands, in front of the camera. Calibration fits the game to "
            "your hand in under a minute, and the tutorial teaches the rules in two. "
            "Both stay on the menu."
        )
        choices = {
            "Calibrate": lambda: app.push(ProfilesScreen(app)),
            "Tutorial": lambda: start_tutorial(app),
            "Skip": None,
        }
        app.push(Dialog(app, "Welcome to the exchange", text, choices))


class MenuScreen(Screen):
    """The main menu, at the bottom of the stack."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._unfinished: list[Unfinished[SavedGame]] = []
        self._can_see = False

    def enter(self) -> None:
        self.app.lobby.close()
        self._unfinished = self.app.stores.games.unfinished()
        self._can_see = self.app.lobby.can_see
        self.form.focus = 0

    def widgets(self) -> list[Widget]:
        app = self.app
        play = "New game" if self._can_see or self._unfinished else "Play with the keyboard"
        first = [Button("Resume", self._resume, primary=True)] if self._unfinished else []
        first.append(Button(play, lambda: app.push(NewGameScreen(app)), primary=not first))
        rest = [
            Button("Tutorial", lambda: start_tutorial(app)),
            Button("Watch the demo", lambda: start_demo(app)),
            Button("Showdown", lambda: app.push(PartyScreen(app))),
            Button("Calibrate", lambda: app.push(ProfilesScreen(app))),
            Button("Rules", self._show_rules),
            Button("Records", lambda: app.push(RecordsScreen(app, app.stores.records.rivalries()))),
            Button("Settings", lambda: app.push(SettingsScreen(app))),
            Button("Quit", app.quit),
        ]
        widgets = row(first, _FIRST_ROW)
        for line in range(4):
            area = FRect(_FIRST_ROW.left, _FIRST_ROW.bottom + 12 + 60 * line, _FIRST_ROW.width, 50)
            widgets += row(rest[2 * line : 2 * line + 2], area)
        return widgets

    def shortcuts(self) -> Shortcuts:
        """Escape does not quit: it is pressed once too often on the way back."""
        return {ord("r"): self._show_rules}

    def draw(self, canvas: Canvas) -> None:
        line = [(80 * step, 690 - 2.3 * rise) for step, rise in enumerate(_PRICE_LINE)]
        canvas.lines(line, theme.FLOOR_GLOW, 8)
        edge = canvas.on_page((0, 0)).x
        draw_hand(canvas, "scissors", (edge + 150, 500), 104, 0, heading_deg=24)
        draw_hand(canvas, "paper", (1280 - edge - 150, 500), 104, 1, heading_deg=24)
        for place, shape in enumerate(SHAPES):
            canvas.chip(shape, (540 + 100 * place, 74), 88)
        canvas.title("Rock, Paper, Scissors, Inc.", (640, 172), 76, theme.CREAM)
        credit = "A stock-market game by Stephen Glenn, played with real hands"
        canvas.text(credit, (640, 238), 26, theme.GOLD)
        for latest in self._unfinished[:1]:
            canvas.text(f"Unfinished: {latest.document}", (640, 292), 21, theme.MUTED, width=1100)
        if not self._can_see:
            note = "No camera was found. You can watch the demo, or play with the keyboard."
            canvas.text(note, (640, 654), 23, theme.ALARM, Face.BOLD)
        canvas.text("Game design © 2003 Stephen Glenn", (640, 696), 18, theme.FAINT)

    def _show_rules(self) -> None:
        self.app.push(RulesScreen(self.app, CLASSIC))

    def _resume(self) -> None:
        resume_one(self.app, self.app.stores.games, partial(resume_game, self.app))
