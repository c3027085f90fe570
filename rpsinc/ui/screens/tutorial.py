"""Teaches the four outcomes by having the player throw them."""

from pygame import FRect

from rpsinc.config.seats import Control
from rpsinc.play.modes.tutorial import LESSONS, Lesson, TutorialMode
from rpsinc.play.view import GameView
from rpsinc.ui.app import App
from rpsinc.ui.kit import Canvas, Colour, theme
from rpsinc.ui.screens.common.dialogs import Dialog
from rpsinc.ui.screens.common.readiness import when_ready
from rpsinc.ui.screens.stock.board import BoardScreen
from rpsinc.ui.screens.stock.new_game import NewGameScreen
from rpsinc.ui.views import panels


def start_tutorial(app: App) -> None:
    """By hand if there is a camera, and else by the keys."""
    when_ready(app, [Control.HAND], lambda: app.push(TutorialScreen(app, app.lobby.tutorial())))


class TutorialScreen(BoardScreen[TutorialMode]):
    """The real board, with a teacher whose throws are fixed."""

    def finished(self) -> None:
        app = self.app
        text = (
            "The game ends when any marker reaches the last space. Each chip then scores its "
            "company's value. So win chips, and then match throws to push their price up!"
        )
        choices = {"Play a game": lambda: app.push(NewGameScreen(app)), "Menu": None}
        app.replace(Dialog(app, "That is the whole game", text, choices))

    def news(self, view: GameView[TutorialMode]) -> tuple[str, Colour]:
        if lesson := _lesson_due(view):
            pupil, teacher = lesson.pupil.spoken, lesson.teacher.spoken
            return f"Throw {pupil}. The teacher will throw {teacher}.", theme.MINT
        return LESSONS[view.mode.step - 1].moral, theme.CREAM

    def draw_guidance(self, canvas: Canvas, view: GameView[TutorialMode]) -> None:
        lesson = _lesson_due(view)
        panels.draw_status(canvas, f"Lesson {view.mode.step + bool(lesson)} of {len(LESSONS)}")
        if lesson:
            plate = FRect(292, 7, 300, 36)
            canvas.panel(plate, theme.MINT, 18)
            canvas.chip(lesson.pupil, (plate.left + 19, plate.centery), 32)
            at = plate.centerx + 14, plate.centery
            canvas.title(f"Throw {lesson.pupil.spoken}", at, 24, theme.INK)


def _lesson_due(view: GameView[TutorialMode]) -> Lesson | None:
    """The next lesson, once the last one's moral has been read."""
    is_reading = view.mode.is_over or view.since_played_s < view.mode.rest_s
    return None if is_reading else LESSONS[view.mode.step]
