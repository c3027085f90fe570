"""One player's calibration: the takes, and then the verdict on the profile."""

from collections.abc import Callable

from pygame import FRect

from assets import theme
from assets.sounds import Sound
from assets.theme import Face
from calibration.assessment import Assessment, Score, assess, spoken
from calibration.coach import STEPS, TICK_S, Coach
from calibration.errors import CalibrationError
from calibration.profile import Profile
from rpsinc.play.table import COUNT_WORDS
from rpsinc.screens.dialogs import Dialog
from rpsinc.screens.throwing import Metronome
from rpsinc.ui import panels
from rpsinc.ui.app import App, Screen
from rpsinc.ui.canvas import Canvas
from rpsinc.ui.hand_art import draw_hand
from rpsinc.ui.stage_view import STAGE, draw_count
from rpsinc.ui.video_view import VideoView
from rpsinc.ui.widgets import Button, Widget, row
from vision.pipeline import Sight
from vision.recogniser import Post
from vision.zones import Zone

OnSaved = Callable[[Profile], object]


class Coaching(Screen):
    """Shows what to do, and feeds the coach."""

    is_moving = True

    def __init__(self, app: App, name: str, on_saved: OnSaved) -> None:
        super().__init__(app)
        self._name, self._on_saved = name, on_saved
        self.coach = Coach()
        self._video, self._metronome = VideoView(), Metronome(app)
        self._fed: Sight | None = None

    def enter(self) -> None:
        """Read the hand as anybody's would be read."""
        self.app.eyes.open(self.app.settings).watch([Post(Zone())])

    def leave(self) -> None:
        """Stop looking for hands."""
        self.app.eyes.rest()

    def widgets(self) -> list[Widget]:
        """Ways out."""
        return row(
            [Button("Skip this sign", self.coach.skip_sign), Button("Cancel", self.app.pop)],
            panels.FOOTER,
        )

    def update(self, now: float) -> None:  # noqa: ARG002
        """Feed each new reading to the coach."""
        sight, done = (
            self.app.eyes.watcher.latest if self.app.eyes.watcher else None,
            self.coach.done,
        )
        if sight and sight.readings and sight is not self._fed:
            self._fed = sight
            self.coach.observe(sight.readings[0])
        if self.coach.done > done:
            self.app.speaker.play(Sound.CHIPS)
        self._metronome.follow(self._count())
        if self.coach.step is None:
            self._finish()

    def draw(self, canvas: Canvas) -> None:
        """The camera, between the sign to show and the progress."""
        watcher, step = self.app.eyes.watcher, self.coach.step
        panels.draw_status(canvas, "Calibration")
        self._video.draw(canvas, STAGE, watcher.latest if watcher else None)
        if step is None:
            return
        left, right = panels.SIDE_PANELS
        panels.draw_nameplate(canvas, 0, self._name)
        canvas.surface.set_clip(canvas.rect(left))
        draw_hand(canvas, step.sign.label, (left.left + 100, left.centery + 20), 76)
        canvas.surface.set_clip(None)
        canvas.panel(right, theme.PANEL)
        canvas.chip(step.sign.label, right.center, 190)
        verb = "Throw" if step.is_on_beat else "Show"
        canvas.text(f"{verb} {spoken(step.sign)}", (640, 490), 64, theme.GOLD, Face.TITLE)
        trouble = watcher.source.trouble if watcher else None
        is_seen = self._fed and self._fed.readings[0].sighting
        advice = (
            step.instruction if is_seen or step.is_on_beat else "Hold one hand up in the picture"
        )
        canvas.text(trouble or advice, (640, 552), 32, width=1200)
        bar = FRect(240, 596, 800, 16)
        canvas.panel(bar, theme.PANEL_LIGHT, 8)
        canvas.panel((bar.topleft, (16 + 784 * self.coach.done / len(STEPS), 16)), theme.MINT, 8)
        if (count := self._count()) is not None and count >= 0:
            draw_count(canvas, count)

    def _count(self) -> float | None:
        step, due_s, watcher = self.coach.step, self.coach.due_s, self.app.eyes.watcher
        if watcher and step and step.is_on_beat and due_s is not None:
            return len(COUNT_WORDS) - 1 + (watcher.source.now() - due_s) / TICK_S
        return None

    def _finish(self) -> None:
        app = self.app

        def again() -> None:
            app.push(Coaching(app, self._name, self._on_saved))

        try:
            app.replace(Findings(app, assess(self._name, self.coach.takes), self._on_saved, again))
        except CalibrationError as error:
            app.replace(
                Dialog(app, "No profile was made", str(error), {"Try again": again, "Back": None})
            )


class Findings(Screen):
    """Accuracy with and without the profile, before it is saved."""

    def __init__(
        self, app: App, assessment: Assessment, on_saved: OnSaved, again: Callable[[], None]
    ) -> None:
        super().__init__(app)
        self._assessment, self._on_saved, self._again = assessment, on_saved, again

    def widgets(self) -> list[Widget]:
        """A profile that does worse cannot be saved."""
        can_keep = self._assessment.is_worth_keeping
        buttons = [
            *([Button("Save the profile", self._save, primary=True)] if can_keep else []),
            Button("Try again", self._redo, primary=not can_keep),
            Button("Discard", self.app.pop),
        ]
        return row(buttons, panels.FOOTER)

    def draw(self, canvas: Canvas) -> None:
        """The two scores, the timing and any warnings."""
        found = self._assessment
        panels.draw_heading(
            canvas,
            found.profile.name,
            "Each take was read by a profile that had not learned from it.",
        )
        _draw_score(canvas, FRect(240, 146, 392, 250), "Without the profile", found.without)
        _draw_score(canvas, FRect(648, 146, 392, 250), "With it", found.with_profile)
        delay_ms = round(1000 * found.profile.delay_s)
        timing = (
            f"The referee will expect your throws {abs(delay_ms)} ms "
            f"{'later' if delay_ms > 0 else 'earlier'}."
        )
        verdict = timing if delay_ms else "Your timing needs no adjusting."
        if not found.is_worth_keeping:
            verdict = "This profile reads you worse than none, so it will not be saved."
        canvas.text(verdict, (640, 440), 28, face=Face.BOLD)
        canvas.paragraph("\n".join(found.warnings), (140, 474, 1000, 150), 25, theme.ALARM)

    def _redo(self) -> None:
        self.app.pop()
        self._again()

    def _save(self) -> None:
        profile = self._assessment.profile
        if self.app.library.profiles.save(profile):
            self.app.pop()
            self._on_saved(profile)


def _draw_score(canvas: Canvas, card: FRect, title: str, score: Score) -> None:
    canvas.panel(card, theme.PANEL)
    canvas.text(title, (card.centerx, card.top + 36), 28, theme.MUTED, Face.BOLD)
    share = score.right / (score.right + score.unread + score.wrong)
    canvas.text(f"{share:.0%}", card.center, 96, theme.MINT, Face.TITLE)
    canvas.text(score.sentence(), (card.centerx, card.bottom - 36), 24)
