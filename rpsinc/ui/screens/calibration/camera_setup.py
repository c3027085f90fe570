"""Picking the camera, with a preview, and checking the light, the speed and the distance."""

from collections.abc import Callable

from pygame import FRect

from rpsinc.play.camera_check import PictureChecks
from rpsinc.ui.app import App
from rpsinc.ui.kit import LEFT, Button, Canvas, Chooser, Face, Widget, column, footer, switch, theme
from rpsinc.ui.screens.common.preview import PreviewScreen
from vision.capture.devices import offers_directshow, platform_advice

_PREVIEW = FRect(40, 110, 672, 378)
_CHECKS = FRect(40, 498, 1200, 130)
_SPLITS = {percent: f"{percent} : {100 - percent}" for percent in range(30, 75, 5)}
_ABOUT_ZONES = "With two players, each hand belongs to the side of the line that its wrist is on."


class CameraScreen(PreviewScreen):
    """The camera's settings and checks. `then` is the next step, if there is one."""

    title = "Set up the camera"

    def __init__(self, app: App, then: Callable[[], object] | None = None) -> None:
        super().__init__(app)
        self._then = then
        self._checks = PictureChecks(self.camera)

    def widgets(self) -> list[Widget]:
        now, change = self.app.settings, self._change
        name, split = self.camera.name or "None", round(100 * now.split)
        names = {each.name: each.name for each in self.camera.cameras()}
        fields: list[Widget] = [
            Chooser("Camera", names, name, lambda name: change(camera=name)),
            switch("Mirror", now.mirrored, lambda on: change(mirrored=on)),
            Chooser(
                "Dividing line",
                _SPLITS,
                split,
                lambda percent: self.app.change(split=percent / 100),
            ),
        ]
        if offers_directshow():
            fields.append(switch("DirectShow", now.directshow, lambda on: change(directshow=on)))
        onward = Button("Next", self._then, primary=True) if self._then else None
        return footer(onward, self.back) + column(fields, FRect(728, 110, 512, 54))

    def update(self, now: float) -> None:
        super().update(now)
        self._checks.update(now)

    def draw(self, canvas: Canvas) -> None:
        self.video.draw(canvas, _PREVIEW, self.camera.latest, split=self.app.settings.split)
        lag_ms = round(1000 * self.app.settings.lag.seconds)
        lag = f" Throws are seen {lag_ms} ms late, which is allowed for." if lag_ms else ""
        about = f"{_ABOUT_ZONES}{lag} {platform_advice()}"
        canvas.board((728, 368, 512, 120))
        canvas.paragraph(about, (742, 376, 486, 104), 21, theme.MUTED, align=LEFT)
        canvas.board(_CHECKS)
        if trouble := self.camera.trouble:
            canvas.paragraph(trouble, _CHECKS.inflate(-40, -16), 26, theme.ALARM, Face.BOLD)
            return
        for place, check in enumerate(self._checks.all):
            y, colour = _CHECKS.top + 27 + 38 * place, theme.MINT if check.is_fine else theme.ALARM
            canvas.title("Good" if check.is_fine else "Fix", (100, y), 24, colour)
            canvas.text(check.subject, (160, y), 24, face=Face.BOLD, anchor="midleft")
            canvas.text(check.advice, (260, y), 24, anchor="midleft")

    def _change(self, **changes: object) -> None:
        self.camera.change(**changes)
        self.enter()
