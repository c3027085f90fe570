"""One player's calibration."""

from pygame import FRect

from assets.sounds import Sound
from calibration.assessment import assess, spoken
from calibration.coach import STEPS, TICK_S, Coach
from calibration.errors import CalibrationError
from rpsinc.play.countdown import Countdown
from rpsinc.ui.app import App
from rpsinc.ui.kit import Button, Canvas, Widget, footer, theme
from rpsinc.ui.screens.calibration.findings import FindingsScreen, OnSaved
from rpsinc.ui.screens.common.dialogs import Dialog
from rpsinc.ui.screens.common.metronome import Metronome
from rpsinc.ui.screens.common.preview import PreviewScreen
from rpsinc.ui.views import panels
from rpsinc.ui.views.hand_art import draw_hand
from rpsinc.ui.views.stage_view import STAGE, draw_count
from vision.tracking.readings import ZoneReading


class CoachingScreen(PreviewScreen):
    """The takes. It shows what to do, and feeds the coach."""

    def __init__(self, app: App, name: str, on_saved: OnSaved) -> None:
        super().__init__(app)
        self._name, self._on_saved = name, on_saved
        self.coach, self._metronome = Coach(), Metronome(app)
        self._fed: ZoneReading | None = None

    def widgets(self) -> list[Widget]:
        return footer(Button("Skip this sign", self.coach.skip_sign), self.cancel)

    def update(self, now: float) -> None:
        super().update(now)
        done = self.coach.done
        if (reading := self.reading) and reading is not self._fed:
            self._fed = reading
            self.coach.observe(reading)
        if self.coach.done > done:
            self.app.speaker.play(Sound.CHIPS)
        self._metronome.follow(self._count())
        if self.coach.step is None:
            self._finish()

    def draw(self, canvas: Canvas) -> None:
        step = self.coach.step
        panels.draw_status(canvas, "Calibration")
        self.video.draw(canvas, STAGE, self.camera.latest)
        if step is None:
            return
        left, right = panels.SIDE_PANELS
        panels.draw_nameplate(canvas, 0, self._name)
        draw_hand(canvas, step.sign.label, (left.left + 100, left.centery + 20), 76, within=left)
        canvas.panel(right, theme.PANEL)
        canvas.chip(step.sign.label, right.center, 190)
        verb = "Throw" if step.is_on_beat else "Show"
        canvas.title(f"{verb} {spoken(step.sign)}", (640, 490), 64, theme.GOLD)
        is_seen = step.is_on_beat or (self._fed and self._fed.classified)
        advice = step.instruction if is_seen else "Hold one hand up in the picture"
        canvas.text(self.camera.trouble or advice, (640, 552), 32, width=1200)
        bar = FRect(240, 596, 800, 16)
        canvas.panel(bar, theme.PANEL_LIGHT, 8)
        canvas.panel((bar.topleft, (16 + 784 * self.coach.done / len(STEPS), 16)), theme.MINT, 8)
        if (count := self._count()) is not None and count >= 0:
            draw_count(canvas, count)

    def _count(self) -> float | None:
        step, due_s = self.coach.step, self.coach.due_s
        is_counting = step and step.is_on_beat
        return Countdown(due_s, TICK_S).count(self.app.now) if is_counting and due_s else None

    def _finish(self) -> None:
        app, fresh = self.app, CoachingScreen(self.app, self._name, self._on_saved)
        try:
            assessment = assess(self._name, self.coach.takes)
        except CalibrationError as error:
            choices = {"Try again": lambda: app.push(fresh), "Back": None}
            app.replace(Dialog(app, "No profile was made", str(error), choices))
        else:
            app.replace(FindingsScreen(app, assessment, self._on_saved, fresh))
