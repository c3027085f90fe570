"""The stock game being played."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import pygame

from assets.music import Tension
from assets.voice.script import Cue
from game.opponents.rivals import Rival
from game.stock.engine import Game
from game.stock.rules import Rules
from rpsinc.config.seats import Seat
from rpsinc.play.modes.stock import StockMode
from rpsinc.play.view import GameView
from rpsinc.reports import standing
from rpsinc.storage.save_formats import SavedGame
from rpsinc.storage.save_slots import Unfinished
from rpsinc.ui.app import App
from rpsinc.ui.kit import Button, Canvas, theme
from rpsinc.ui.screens.calibration.start import offer_calibration
from rpsinc.ui.screens.common.dialogs import Dialog
from rpsinc.ui.screens.common.readiness import when_ready, with_weights
from rpsinc.ui.screens.common.stage import StageScreen
from rpsinc.ui.screens.stock.coach import CoachScreen
from rpsinc.ui.screens.stock.debrief import DebriefScreen
from rpsinc.ui.screens.stock.final import FinalScreen
from rpsinc.ui.screens.stock.rules_card import RulesScreen
from rpsinc.ui.sound import commentary
from rpsinc.ui.views import board_view, layout, speech
from rpsinc.ui.views.board_view import Places
from rpsinc.ui.views.hints import draw_hints
from rpsinc.ui.views.round_animation import LANDS_S, RoundAnimation
from rpsinc.ui.views.stage_signs import Captions
from rpsinc.ui.views.stage_view import columns, filmed_sides

StockModeT = TypeVar("StockModeT", bound=StockMode)

_SPEAKING_S = 4.0


def start_game(
    app: App, rules: Rules, seats: Sequence[Seat], head_start: tuple[int, int] = (0, 0)
) -> None:
    """Open the board on a new game."""

    def begin() -> None:
        app.push(StockScreen(app, app.games.new_game(rules, seats, head_start)))

    when_ready(app, seats, begin)


def resume_game(app: App, game: Unfinished[SavedGame]) -> None:
    """Open the board on a saved game."""
    seats = game.document.seats
    when_ready(app, seats, lambda: app.push(StockScreen(app, app.games.resume_game(game.slot))))


def start_demo(app: App) -> None:
    """Open the board on the demo."""
    with_weights(app, lambda: app.push(StockScreen(app, app.games.demo())))


class BoardScreen(StageScreen[StockModeT]):
    """The board around the stage, with each round's sound and animation."""

    opening = ("open",)
    _shows_stakes = False

    def options(self) -> list[Button]:
        stakes = Button(
            "Hide what if" if self._shows_stakes else "What if?",
            self._toggle_stakes,
            key=pygame.K_w,
        )
        return [Button("Rules", self._show_rules, key=pygame.K_r), stakes, *super().options()]

    def close(self) -> None:
        self.controller.close()

    def tension(self, mode: StockModeT) -> Tension:
        return commentary.tension_of(mode.game.state)

    def played(self, mode: StockModeT) -> Cue:
        if sound := commentary.stock_sound(mode.game):
            self.app.speaker.play(sound, LANDS_S)
        return commentary.stock_cue(mode.game)

    def board_captions(self, view: GameView[StockModeT], status: str, news: str) -> Captions:
        """With what the clash needs to know."""
        return Captions(status, news, is_harmless=board_view.was_harmless(view.mode.game))

    def draw_mode(self, canvas: Canvas, view: GameView[StockModeT]) -> None:
        game, settings = view.mode.game, self.app.settings
        is_calm = settings.reduced_motion
        animation = RoundAnimation.of(game, view.since_played_s, is_calm=is_calm)
        if (animation.board if animation else game.state).is_closing:
            canvas.outline(layout.STAGE, theme.THROW_COLOURS["rock"], 6)
        board_view.draw_board(
            canvas,
            Places(columns(view), layout.FOOT),
            game.state,
            view.mode.names,
            animation,
            with_stakes=self._shows_stakes and not settings.streaming,
            swung_s=0 if is_calm or not view.is_running else view.now,
        )

    def _toggle_stakes(self) -> None:
        self._shows_stakes = not self._shows_stakes

    def _show_rules(self) -> None:
        self.app.push(RulesScreen(self.app, self.view.mode.game.rules))


class StockScreen(BoardScreen[StockMode]):
    """A stock game, with its hints and chances."""

    def options(self) -> list[Button]:
        view = self.view
        offers = (
            Button("Calibrate", self._calibrate) if view.is_live else None,
            Button("Concede", self._ask_to_concede) if view.game_id else None,
        )
        return [*super().options(), *filter(None, offers)]

    def tools(self) -> list[Button]:
        has_hints = not (self.view.mode.is_strict or self.app.settings.streaming)
        return [*super().tools(), *[Button("Hint", self._hint, key=pygame.K_i)] * has_hints]

    def finished(self) -> None:
        ways_on = [Button("The debrief", self._debrief)] * bool(self._rival)
        ways_on.append(Button("Rematch", self._rematch))
        coach = self.show_coach if self.view.game_id else None  # the demo needs none
        way_out = Button("Menu", self.app.home)
        self.app.push(FinalScreen(self.app, self.controller, ways_on, way_out, coach=coach))

    def show_coach(self) -> None:
        """Go over the finished game."""
        app, mode = self.app, self.view.mode
        app.push(CoachScreen(app, mode, lambda game: app.push(PracticeScreen(app, mode, game))))

    def captions(self, view: GameView[StockMode]) -> Captions:
        state = view.mode.game.state
        ties = "One tie" if state.ties_to_go == 1 else "Two ties"
        status = f"{ties} from the end!" if state.is_closing else ""
        captions = self.board_captions(view, status, _news(view))
        return replace(captions, is_big_news=state.finished, has_own_banner=self._shows_hints(view))

    def draw_mode(self, canvas: Canvas, view: GameView[StockMode]) -> None:
        """With any hints, the chances, and what a rival has to say."""
        super().draw_mode(canvas, view)
        if self._shows_hints(view):
            draw_hints(canvas, view.mode.hints)
        if self.app.settings.show_chances:
            canvas.part(layout.CHANCES, board_view.draw_chances, view.mode.game.state)
        line = self._rival and speech.line_after(view.mode.game, 1, self._rival.lines)
        if line and (not view.mode.step or LANDS_S < view.since_played_s < _SPEAKING_S):
            area = layout.BUBBLE if filmed_sides(view, self.app.settings) else layout.BOOTH_BUBBLE
            speech.draw_bubble(canvas, area, line, (1, 0))

    def _shows_hints(self, view: GameView[StockMode]) -> bool:
        """They give way only to the reason for a void."""
        is_void = view.is_running and view.last and view.last.is_void
        return bool(view.mode.hints) and not (is_void or self.app.settings.streaming)

    @property
    def _rival(self) -> Rival | None:
        return self.view.mode.seats[1].rival

    def _hint(self) -> None:
        self.controller.send(StockMode.show_hints)

    def _calibrate(self) -> None:
        offer_calibration(self.app, self.view.mode.seats, self.controller.reseat)

    def _ask_to_concede(self) -> None:
        def concede(side: int) -> None:
            self.controller.send(StockMode.concede, side)

        mode = self.view.mode
        choices = {f"{mode.names[side]} concedes": partial(concede, side) for side in mode.people}
        text = "The other player wins, and the records say that it was conceded."
        self.app.push(Dialog(self.app, "Give up the game?", text, {"Play on": None, **choices}))

    def _rematch(self) -> None:
        app = self.app
        app.attempt(lambda: app.show(StockScreen(app, app.games.rematch(self.view)), closing=2))

    def _debrief(self) -> None:
        app, mode = self.app, self.view.mode

        def play(rival: Rival, head_start: tuple[int, int]) -> None:
            seats = mode.seats[0], Seat.computer(rival.id)
            controller = app.games.new_game(mode.game.rules, seats, head_start)
            app.replace(StockScreen(app, controller))

        app.show(DebriefScreen(app, mode, play, self.show_coach), closing=2)


class PracticeScreen(StockScreen):
    """A `finished` game, played on from an earlier board. It counts for nothing."""

    def __init__(self, app: App, finished: StockMode, game: Game) -> None:
        super().__init__(app, app.games.play_on(finished, game))
        self._again = partial(PracticeScreen, app, finished, game)

    def captions(self, view: GameView[StockMode]) -> Captions:
        captions = super().captions(view)
        return replace(captions, news=f"Just practice. {captions.news or 'It is not recorded.'}")

    def way_out(self) -> Button:
        return Button("Leave", self.app.pop)

    def finished(self) -> None:
        app = self.app
        again = Button("Try again", lambda: app.show(self._again(), closing=2))
        coach = partial(app.show, None, closing=2)
        app.push(
            FinalScreen(
                app,
                self.controller,
                [again],
                Button("Menu", app.home),
                has_tiebreak=False,
                coach=coach,
            )
        )


def _news(view: GameView[StockMode]) -> str:
    """Somebody who is pumping a fist has no time to read, so the board alone tells them."""
    game = view.mode.game
    if game.conceded_by is not None:
        return standing(game.state, view.mode.names)
    if game.state.finished:
        return "The market closes!"
    if not view.hand_sides:
        return view.mode.news or "Press or click your throw. It stays hidden until both are in."
    is_opening = view.is_live and not game.rounds and (view.count or -1) < 0
    return "To stop the game, all hold up an open hand." if is_opening else ""
