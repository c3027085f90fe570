"""One player's calibration."""

from pygame import FRect

from assets.sounds import Sound
from calibration.assessment import assess, spoken
from calibration.coach import PROMPTS, TICK_S, Coach
from calibration.errors import CalibrationError
from rpsinc.play.countdown import Countdown
from rpsinc.ui.app import App
from rpsinc.ui.kit import Button, Canvas, Widget, footer, theme
from rpsinc.ui.screens.calibration.findings import FindingsScreen, OnSaved
from rpsinc.ui.screens.common.dialogs import Dialog
from rpsinc.ui.screens.common.preview import PreviewScreen
from rpsinc.ui.views import panels
from rpsinc.ui.views.signs import draw_count_over
from vision.tracking.readings import ZoneReading

_PICTURE = FRect(292, 96, 696, 392)
_CARDS = (FRect(16, 96, 264, 392), FRect(1000, 96, 264, 392))


class CoachingScreen(PreviewScreen):
    """The takes. It shows what to do, and feeds the coach."""

    title = "Calibration"

    def __init__(self, app: App, name: str, on_saved: OnSaved) -> None:
        super().__init__(app)
        self._name, self._on_saved = name, on_saved
        self.coach = Coach()
        self._fed: ZoneReading | None = None

    def widgets(self) -> list[Widget]:
        return footer(Button("Skip this sign", self.coach.skip_sign), self.cancel)

    def update(self, now: float) -> None:
        super().update(now)
        done = self.coach.done
        if (latest := self.camera.latest) and (reading := self.reading) and reading != self._fed:
            self._fed = reading
            self.coach.observe(reading, latest.frame.picture)
        if self.coach.done > done:
            self.app.speaker.play(Sound.CHIPS)
        self.app.caller.count(self._countdown(), now)
        if self.coach.prompt is None:
            self._finish()

    def draw(self, canvas: Canvas) -> None:
        step = self.coach.prompt
        self.video.draw(canvas, _PICTURE, self.camera.latest)
        if step is None:
            return
        left, right = _CARDS
        panels.draw_nameplate(canvas, 0, self._name, left)
        canvas.hand(step.sign.label, (left.centerx, left.centery + 20), 230)
        canvas.board(right)
        canvas.chip(step.sign.label, right.center, 190)
        verb = "Throw" if step.is_on_beat else "Show"
        again = " once more" if self.coach.is_repeating else ""
        canvas.title(f"{verb} {spoken(step.sign)}{again}", (640, 528), 58, theme.GOLD)
        is_seen = step.is_on_beat or (self._fed and self._fed.classified)
        advice = step.instruction if is_seen else "Hold one hand up in the picture"
        canvas.text(self.camera.trouble or advice, (640, 582), 30, width=1200)
        bar = FRect(240, 612, 800, 16)
        canvas.panel(bar, theme.PANEL_LIGHT, 8)
        canvas.panel((bar.topleft, (16 + 784 * self.coach.done / len(PROMPTS), 16)), theme.MINT, 8)
        if (countdown := self._countdown()) and (count := countdown.count(self.app.now)) >= 0:
            draw_count_over(canvas, count, _PICTURE)

    def _countdown(self) -> Countdown | None:
        step, due_s = self.coach.prompt, self.coach.due_s
        is_counting = step and step.is_on_beat
        return Countdown(due_s, TICK_S) if is_counting and due_s else None

    def _finish(self) -> None:
        app, fresh = self.app, CoachingScreen(self.app, self._name, self._on_saved)
        try:
            assessment = assess(self._name, self.coach.takes)
        except CalibrationError as error:
            choices = {"Try again": lambda: app.push(fresh), "Back": None}
            app.replace(Dialog(app, "No profile was made", str(error), choices))
        else:
            app.replace(FindingsScreen(app, assessment, self._on_saved, fresh))
