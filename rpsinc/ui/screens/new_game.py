"""Choosing the players and the game."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.contests.contest import SERIES_LENGTHS, Contest, Format
from game.stock.engine import MOST_HEAD_START
from game.stock.events import count_chips
from game.stock.rules import CLASSIC, PRESETS, QUICK, USUAL_ROUNDS, Rules
from game.throws import SHAPES, THROWS
from rpsinc.config.seats import Seat, check_names
from rpsinc.config.settings import Pace
from rpsinc.play.countdown import round_s
from rpsinc.play.modes.best_of_three import BestOfThreeMode
from rpsinc.play.modes.short_game import ShortGame
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit import Button, Canvas, Card, Chooser, Widget, row, switch, theme
from rpsinc.ui.screens.common.recording import about_recording
from rpsinc.ui.screens.common.seating import SeatCards
from rpsinc.ui.screens.common.stage import open_game
from rpsinc.ui.screens.contest.call import start_contest
from rpsinc.ui.screens.short_game import ShortGameScreen
from rpsinc.ui.screens.stock.board import start_game

SHORT_GAMES: tuple[type[ShortGame], ...] = (BestOfThreeMode,)

_GAMES = FRect(40, 538, 1200, 96)
_SERIES = {1: "One game"} | {length: f"Best of {length} games" for length in SERIES_LENGTHS}
_HEAD_STARTS = {(0, 0): "None"} | {
    (chips * (1 - side), chips * side): f"{who}: {count_chips(chips)} of each"
    for side, who in enumerate(("Left", "Right"))
    for chips in range(1, MOST_HEAD_START + 1)
}


def about_how_long(rules: Rules, pace: Pace) -> str:
    """Such as "About 2 minutes"."""
    return f"About {round(_minutes(rules, pace))} minutes"


def _minutes(rules: Rules, pace: Pace) -> float:
    return USUAL_ROUNDS[rules] * round_s(pace) / 60


def play_quick(app: App, seats: Sequence[Seat]) -> None:
    """Straight into a `quick` game."""
    app.change(welcomed=True)
    if app.attempt(partial(check_names, seats)):
        start_game(app, QUICK, seats)
    else:
        app.push(NewGameScreen(app))


class NewGameScreen(Screen):
    """The form for a new game, which starts from last time's choices."""

    title = "Who is trading today?"

    def __init__(self, app: App, best_of: int = 1) -> None:
        super().__init__(app)
        self._cards = SeatCards(app, app.settings.seats, is_new=True)
        self._game: Rules | type[ShortGame] = PRESETS[app.settings.rules]
        self._head_start, self._best_of = (0, 0), best_of
        self._is_recorded = app.games.recording.is_on

    def widgets(self) -> list[Widget]:
        """Start comes first, so that Enter plays as last time."""
        games = [self._card(r, name.capitalize(), self._about(r)) for name, r in PRESETS.items()]
        games += [self._card(each, each.title, each.about) for each in SHORT_GAMES]
        start = Button("Start", self._start, primary=True)
        widgets = [*row([start, self.back], FRect(1020, 644, 220, 56)), *self._cards.widgets()]
        widgets += row(games, _GAMES)
        if isinstance(self._game, Rules):
            choose, area = partial(setattr, self, "_head_start"), FRect(40, 644, 384, 56)
            widgets.append(Chooser("Head start", _HEAD_STARTS, self._head_start, choose, area=area))
            choose, area = partial(setattr, self, "_best_of"), FRect(432, 644, 332, 56)
            widgets.append(Chooser("Series", _SERIES, self._best_of, choose, area=area))
            record = switch("Record", self._is_recorded, partial(setattr, self, "_is_recorded"))
            widgets += row([record], FRect(772, 644, 236, 56))
        return widgets

    def draw(self, canvas: Canvas) -> None:
        self._cards.draw(canvas, THROWS if isinstance(self._game, Rules) else SHAPES)
        if isinstance(self._game, Rules):
            ink = theme.GOLD if self._is_recorded else theme.MUTED
            canvas.text(self._about_recording(self._game), (640, 106), 22, ink, width=1240)

    def _card(self, game: Rules | type[ShortGame], title: str, about: str) -> Card:
        choose, is_chosen = partial(setattr, self, "_game", game), game is self._game
        return Card(title, choose, is_chosen, about, "thumbs_up" if is_chosen else None)

    def _about(self, rules: Rules) -> str:
        length = about_how_long(rules, self.app.settings.pace)
        return f"The published game\n{length}" if rules is CLASSIC else length

    def _about_recording(self, rules: Rules) -> str:
        has_hands = any(seat.uses_camera for seat in self._cards.chosen())
        if not (has_hands and self.app.hands.can_see):
            return "With no hand at a camera nothing is recorded, and the replay is drawn."
        return about_recording(self.app, _minutes(rules, self.app.settings.pace))

    def _start(self) -> None:
        if not self.app.attempt(partial(check_names, self._cards.chosen())):
            return
        self._cards.save()
        self.app.change(seats=self._cards.remembered(), welcomed=True)
        if not isinstance(self._game, Rules):
            open_game(self.app, ShortGameScreen, self._game(self._cards.chosen()))
            return
        self.app.change(rules=self._game.name)
        self.app.games.recording.is_on = self._is_recorded
        terms = self._game, self._cards.chosen(), self._head_start
        if self._best_of == 1:
            start_game(self.app, *terms)
        else:
            series = Contest(format=Format.SERIES, size=2, best_of=self._best_of)
            start_contest(self.app, series, *terms)
