"""All that is not on the front of the menu."""

from collections.abc import Callable

from pygame import FRect

from game.stock.rules import QUICK
from rpsinc.ui.app import App
from rpsinc.ui.kit import Tile, Widget, grid
from rpsinc.ui.screens.calibration.profiles import ProfilesScreen
from rpsinc.ui.screens.common.settings import SettingsScreen
from rpsinc.ui.screens.contest.entries import EntriesScreen
from rpsinc.ui.screens.ladder import LadderScreen
from rpsinc.ui.screens.new_game import NewGameScreen
from rpsinc.ui.screens.players.everybody import RecordsScreen
from rpsinc.ui.screens.puzzles.contents import PuzzlesScreen
from rpsinc.ui.screens.replay import entry_points
from rpsinc.ui.screens.showdown.party import PartyScreen
from rpsinc.ui.screens.showdown.quick import QuickTestScreen
from rpsinc.ui.screens.stock.board import start_demo
from rpsinc.ui.screens.stock.rules_card import RulesScreen
from rpsinc.ui.screens.tutorial import start_tutorial


def show_rules(app: App) -> None:
    """Those of the game that the menu's pictures start."""
    app.push(RulesScreen(app, QUICK))


def more_tiles(app: App) -> list[Widget]:
    """Other games, then ways to learn and look back, then the set-up."""
    offers: tuple[tuple[str, str, Callable[[], object]], ...] = (
        ("New game", "rock", lambda: app.push(NewGameScreen(app))),
        ("Ladder", "oracle", lambda: LadderScreen.open(app)),
        ("Puzzles", "parcel", lambda: PuzzlesScreen.open(app)),
        ("Series", "star", lambda: app.push(NewGameScreen(app, best_of=3))),
        ("Tournament", "cup", lambda: app.push(EntriesScreen(app))),
        ("Showdown", "trader 0", lambda: app.push(PartyScreen(app))),
        ("Quick showdown", "trader 5", lambda: app.push(QuickTestScreen(app))),
        ("Tutorial", "cap", lambda: start_tutorial(app)),
        ("Rules", "paper", lambda: show_rules(app)),
        ("Watch the demo", "computer", lambda: start_demo(app)),
        ("Replays", "play", lambda: entry_points.show_replays(app)),
        ("Records", "crown", lambda: app.push(RecordsScreen(app))),
        ("Calibrate", "paper hand 0", lambda: app.push(ProfilesScreen(app))),
        ("Settings", "cog", lambda: app.push(SettingsScreen(app))),
    )
    tiles = (Tile(label, action, prop=prop) for label, prop, action in offers)
    return grid(tiles, FRect(70, 108, 220, 164), 5)
