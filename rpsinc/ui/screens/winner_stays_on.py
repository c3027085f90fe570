"""Winner stays on: the wait for a challenger, their game, and the demo for an empty room."""

import pygame
from pygame import FRect

from assets.sounds import Sound
from assets.voice.script import Cue
from rpsinc.play.challenge import ABANDONED_S, is_left_alone
from rpsinc.play.modes.stock import StockMode
from rpsinc.play.modes.winner_stays_on import Streak
from rpsinc.play.view import GameView
from rpsinc.ui.app import App, Screen, Shortcuts
from rpsinc.ui.kit import Button, Canvas, Face, Widget, row, theme
from rpsinc.ui.screens.common.readiness import when_ready
from rpsinc.ui.screens.short_game import ShortGameScreen
from rpsinc.ui.screens.stock.board import BoardScreen
from rpsinc.ui.views import booths, layout, panels, signs
from rpsinc.ui.views.celebration import draw_falling_tape
from rpsinc.ui.views.stage_signs import Captions
from rpsinc.ui.views.video_view import VideoView

_CALL_S = 2.5  # after a result, until the next challenger is called


def start_winner_stays_on(app: App) -> None:
    """Open it with no champion. The best of the night stands until the game is closed."""
    app.games.streak = app.games.streak.ended()
    when_ready(app, app.games.queue_seats(), lambda: app.push(ChallengeScreen(app)), checks=False)


class ChallengeScreen(Screen):
    """The streak and the best of the night, until somebody gives a thumbs-up."""

    is_moving = is_in_use = has_audience = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._video, self._streak = VideoView(is_stage=True), app.games.streak

    def enter(self) -> None:
        app, streak = self.app, self.app.games.streak
        self._has_result = streak.wins > 0 and streak is not self._streak
        self._streak, self.opened_at = streak, app.now
        self._challenge = app.games.challenge(app.now)
        self._to_come: list[tuple[float, Sound, Cue | None]] = [
            (_CALL_S * self._has_result, Sound.BELL, ("challenger",))
        ]
        if self._has_result:
            self._to_come.insert(0, (0, Sound.FANFARE, ("record",) if streak.is_record else None))

    def leave(self) -> None:
        self.app.hands.camera.rest()

    def widgets(self) -> list[Widget]:
        start = Button("Start", self._start, primary=True)
        return row([start, self.back], layout.BANNER.inflate(-560, -8))

    def update(self, now: float) -> None:
        app = self.app
        self._challenge.update(now)
        app.caller.work_through(self._to_come, now - self.opened_at, now)
        if self._challenge.champion != self._streak.champion:
            app.games.streak = self._streak = self._streak.ended()
        if not self._challenge.seating.is_live and app.hands.can_watch:
            self.enter()  # a camera has been plugged in
        elif self._challenge.is_accepted:
            self._start()
        elif self._challenge.is_deserted:
            app.push(EmptyRoomScreen(app))

    def draw(self, canvas: Canvas) -> None:
        settings, seating, streak = self.app.settings, self._challenge.seating, self._streak
        is_filmed = seating.is_live and settings.show_camera
        if is_filmed:
            self._video.draw(canvas, layout.STAGE, seating.picture, split=settings.split)
        for side, name in enumerate(streak.names):
            area, card = booths.area_of(layout.STAGE, (), side), layout.COLUMNS[side]
            if not is_filmed:
                booths.draw_booth(canvas, area, side, None, None, None, is_calm=True)
            panels.draw_column(canvas, card, side, name)
            if side == streak.champion:
                canvas.prop("crown", card.center, card.width - 16)
            else:
                canvas.title("?", card.center, 190, theme.PLAYER_COLOURS[side])
            if seating.is_live:
                self._draw_call(canvas, (area.centerx, area.bottom - 120), side)
        signs.draw_sign(canvas, "Winner stays on", theme.GOLD, layout.SIGN.inflate(160, 0))
        if seating.trouble:
            signs.draw_banner(
                canvas, seating.trouble, area=layout.BANNER.move(0, -260).inflate(0, 60)
            )
        _draw_streak(canvas, layout.FOOT, streak)
        if self._has_result and not settings.reduced_motion:
            draw_falling_tape(canvas, self.app.now - self.opened_at)

    def _draw_call(self, canvas: Canvas, at: tuple[float, float], side: int) -> None:
        share = self._challenge.readiness(side)
        if side != self._challenge.champion:
            signs.draw_hold(canvas, at, side, "thumbs_up", "Step up!", share)
        elif not share:
            signs.draw_hold(canvas, at, side, "rock", "Stay on!", share)

    def _start(self) -> None:
        self.app.push(ChallengeGameScreen(self.app, self.app.games.winner_stays_on()))


def _draw_streak(canvas: Canvas, area: FRect, streak: Streak) -> None:
    half = FRect(area.topleft, (area.width / 2 - 3, area.height))
    counts = [("crown", streak.wins, "Wins in a row"), ("cup", streak.best, "Best of the night")]
    for place, (prop, count, words) in enumerate(counts[:: -1 if streak.champion else 1]):
        card = half.move(place * (half.width + 6), 0)
        canvas.card(card, theme.GOLD)
        canvas.prop(prop, (card.left + 100, card.centery), 140)
        canvas.title(str(count), (card.left + 262, card.centery), 150, theme.INK, width=170)
        canvas.paragraph(
            words, (card.left + 356, card.top + 20, 250, card.h - 40), 52, theme.INK, Face.TITLE
        )


class ChallengeGameScreen(ShortGameScreen):
    """One game. If the players wander off, it is given up and the streak stands."""

    _running_s = 0.0

    def options(self) -> list[Button]:
        return []

    def way_out(self) -> Button:
        return Button("Leave", self.app.pop)

    def close(self) -> None:
        self.controller.close()

    def update(self, now: float) -> None:
        if not is_left_alone(self.view):
            self._running_s = now
        if now - self._running_s >= ABANDONED_S:
            self.app.pop()
        else:
            super().update(now)

    def finished(self) -> None:
        games = self.app.games
        games.streak = games.streak.after(self.view.mode.leader)
        self.app.pop()


class EmptyRoomScreen(BoardScreen[StockMode]):
    """The demo, over and over, until a hand appears."""

    def __init__(self, app: App) -> None:
        super().__init__(app, app.games.scripted_demo())

    def enter(self) -> None:
        super().enter()
        self._challenge = self.app.games.challenge(self.app.now)

    def widgets(self) -> list[Widget]:
        return row([self.back], FRect(layout.BANNER.left, layout.BANNER.top - 50, 120, 44))

    def shortcuts(self) -> Shortcuts:
        return dict.fromkeys((pygame.K_ESCAPE, pygame.K_p), self.app.pop)

    def update(self, now: float) -> None:
        self._challenge.update(now)
        if self._challenge.has_visitor or self._challenge.seating.trouble:
            self.app.pop()
        else:
            super().update(now)

    def finished(self) -> None:
        self.app.replace(EmptyRoomScreen(self.app))

    def captions(self, view: GameView[StockMode]) -> Captions:
        return Captions(news="Wave a hand to play!", is_big_news=True)
