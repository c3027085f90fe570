"""Teaches the game by having the player make its choices."""

from dataclasses import replace

from pygame import FRect

from game.opponents.rivals import LADDER
from game.stock.rules import QUICK
from rpsinc.config.seats import Seat
from rpsinc.play.modes.lessons import LESSONS
from rpsinc.play.modes.tutorial import TutorialMode
from rpsinc.play.view import GameView
from rpsinc.ui.app import App
from rpsinc.ui.kit import Button, Canvas, Face, theme
from rpsinc.ui.screens.common.stage import open_game
from rpsinc.ui.screens.stock.board import BoardScreen, StockScreen
from rpsinc.ui.views import layout
from rpsinc.ui.views.round_animation import ANIMATION_S
from rpsinc.ui.views.stage_signs import Captions

_HOW_TO_START = "Take your time. Give a thumbs-up when you have chosen, and throw on “shoot”."


def start_tutorial(app: App) -> None:
    """By hand if there is a camera, and else by the keys."""
    app.change(welcomed=True)
    open_game(app, TutorialScreen, TutorialMode.for_pupil(app.settings.seats[0]))


class TutorialScreen(BoardScreen[TutorialMode]):
    """The real board, with a card that asks, and then says how the choice turned out."""

    has_bell = False  # the card hangs there

    def tools(self) -> list[Button]:
        return []

    def finished(self) -> None:
        if not self.view.mode.is_last:
            self.controller.send(TutorialMode.go_on)
            return
        app, rival = self.app, LADDER[0]
        seats = self.view.mode.seats[0], Seat.computer(rival.id)
        app.replace(StockScreen(app, app.games.new_game(QUICK, seats)))
        app.notify(f"Now a real game! {rival.name} will not say what is coming, but has a habit.")

    def captions(self, view: GameView[TutorialMode]) -> Captions:
        how = "Throw your choice on “shoot”." if view.hand_sides else "Press or click your choice."
        status = f"Lesson {view.mode.place + 1} of {len(LESSONS)}"
        return replace(
            self.board_captions(view, status, view.mode.news or how),
            how_to_start=_HOW_TO_START,
        )

    def draw_mode(self, canvas: Canvas, view: GameView[TutorialMode]) -> None:
        super().draw_mode(canvas, view)
        mode, lesson = view.mode, view.mode.lesson
        title, text, ink = lesson.title, lesson.question, theme.COMPANY_INKS["scissors"]
        if mode.choice and view.since_played_s < ANIMATION_S:
            return
        if mode.choice is lesson.best:
            title, text, ink = "Well chosen!", lesson.outcomes[lesson.best], theme.GAIN_INK
        elif mode.choice:
            title = (
                f"The best was {lesson.best.spoken}"
                if mode.is_passed
                else "Not the best. Try again"
            )
            text, ink = lesson.outcomes[mode.choice], theme.LOSS_INK
        card = layout.card(has_picture=bool(view.hand_sides))
        canvas.card(card, ink, 7)
        canvas.title(title, (card.centerx, card.top + 34), 32, ink, width=card.width - 30)
        words = FRect(card.left + 18, card.top + 54, card.width - 36, card.height - 66)
        canvas.paragraph(text, words, 28, theme.INK, Face.BOLD)
