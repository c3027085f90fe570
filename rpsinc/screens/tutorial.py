"""Teaches the four outcomes by having the player throw them."""

from dataclasses import replace

from pygame import FRect

from assets import theme
from assets.theme import Colour, Face
from rpsinc.play.lesson import STEPS, Lesson
from rpsinc.play.seats import Control
from rpsinc.play.table import Showing
from rpsinc.screens.board import sound_of
from rpsinc.screens.dialogs import Dialog, with_weights
from rpsinc.screens.new_game import NewGame
from rpsinc.screens.throwing import ThrowingScreen
from rpsinc.ui import board_view, panels
from rpsinc.ui.app import App
from rpsinc.ui.board_view import Change
from rpsinc.ui.canvas import Canvas
from rpsinc.ui.widgets import Button

READING_S = 5.0
_LEAD_S = 2.0


def start_tutorial(app: App) -> None:
    """By hand if there is a camera, and else by the keys."""
    pupil = app.settings.seats[0]
    if app.eyes.can_see(app.settings):
        with_weights(app, lambda: app.push(Tutorial(app, Lesson(pupil.using(Control.HAND)))))
    else:
        app.push(Tutorial(app, Lesson(pupil.using(Control.KEYS))))


class Tutorial(ThrowingScreen):
    """The real board, with a teacher whose throws are fixed."""

    def __init__(self, app: App, lesson: Lesson) -> None:
        super().__init__(app, lesson)
        self.lesson = lesson
        self._change: Change | None = None
        self._changed_at = 0.0

    def pause_menu(self) -> list[Button]:
        """Another way to throw, and a way out."""
        by_keys = [Button("Use the keys", self._use_keys)] if self.host.table.hand_sides else []
        return [*by_keys, Button("Leave", self.app.home)]

    def revealed(self, showing: Showing) -> None:  # noqa: ARG002
        """Show what the round did."""
        game = self.lesson.game
        self._change, self._changed_at = (
            Change(game.undo().state, game.rounds[-1].event, 0),
            self.app.now,
        )
        self.app.speaker.play(sound_of(self._change.event))

    def update(self, now: float) -> None:
        """Go on once the moral has been read."""
        super().update(now)
        if self.lesson.wants_round or self.host.paused or now - self._changed_at < READING_S:
            return
        if self.lesson.step:
            self.lesson.wants_round, self.host.last = True, None
            self.host.resume(_LEAD_S)
        else:
            app = self.app
            text = (
                "The game ends when any marker reaches the last space. Each chip then scores its "
                "company's value. So win chips, and then match throws to push their price up!"
            )
            choices = {"Play a game": lambda: app.push(NewGame(app)), "Menu": None}
            app.replace(Dialog(app, "That is the whole game", text, choices))

    def news(self) -> tuple[str, Colour]:
        """What to throw, or what it showed."""
        step = self.lesson.step
        if step and self.lesson.wants_round:
            return (
                f"Throw {step.pupil.spoken}. The teacher will throw {step.teacher.spoken}.",
                theme.MINT,
            )
        return STEPS[len(self.lesson.game.rounds) - 1].moral, theme.CREAM

    def draw(self, canvas: Canvas) -> None:
        """The board, with the throw to make in the pupil's panel."""
        game, age_s = self.lesson.game, self.app.now - self._changed_at
        is_animated = age_s < board_view.ANIMATION_S and not self.app.settings.reduced_motion
        change = replace(self._change, age_s=age_s) if self._change and is_animated else None
        board_view.draw_board(canvas, game.state, [seat.name for seat in self.lesson.seats], change)
        super().draw(canvas)
        number = min(len(game.rounds) + self.lesson.wants_round, len(STEPS))
        panels.draw_status(canvas, f"Lesson {number} of {len(STEPS)}")
        if (step := self.lesson.step) and self.lesson.wants_round:
            plate = FRect(292, 7, 300, 36)
            canvas.panel(plate, theme.MINT, 18)
            canvas.chip(step.pupil, (plate.left + 19, plate.centery), 32)
            canvas.text(
                f"Throw {step.pupil.spoken}",
                (plate.centerx + 14, plate.centery),
                24,
                theme.INK,
                Face.TITLE,
            )
        board_view.draw_flying_chips(canvas, game.state, change)

    def _use_keys(self) -> None:
        pupil, teacher = self.lesson.seats
        self.lesson.seats = pupil.using(Control.KEYS), teacher
        self.enter()
        self.host.resume()
