"""Picking the camera, with a preview, and checking the light, the speed and the distance."""

from collections.abc import Callable

from pygame import FRect

from assets import theme
from assets.theme import Face
from calibration.checks import Check, check_hand, check_light, check_rate
from rpsinc.ui import panels
from rpsinc.ui.app import App, Screen
from rpsinc.ui.canvas import LEFT, Canvas
from rpsinc.ui.video_view import VideoView
from rpsinc.ui.widgets import Button, Chooser, Widget, column, row, switch
from vision.camera import Camera
from vision.devices import offers_directshow, platform_advice
from vision.recogniser import Post
from vision.zones import Zone

_PREVIEW = FRect(40, 110, 672, 378)
_CHECKS = FRect(40, 498, 1200, 130)
_SPLITS = {percent: f"{percent} : {100 - percent}" for percent in range(30, 75, 5)}
_CHECK_EVERY_S = 0.4


class CameraSetup(Screen):
    """`then` is the next step; with none, this screen stands alone."""

    is_moving = True

    def __init__(self, app: App, then: Callable[[], object] | None = None) -> None:
        super().__init__(app)
        self._then = then
        self._video = VideoView()
        self._names: list[str] = []
        self._checks: list[Check] = []
        self._checked_at = -_CHECK_EVERY_S

    def enter(self) -> None:
        """Open the camera."""
        self._names = [
            each.name for each in self.app.eyes.hardware(self.app.settings).list_cameras()
        ]
        self.app.eyes.open(self.app.settings).watch([Post(Zone())])

    def leave(self) -> None:
        """Stop looking for hands."""
        self.app.eyes.rest()

    def widgets(self) -> list[Widget]:
        """The way on, then the camera's settings."""
        settings, camera = self.app.settings, self._camera
        fields: list[Widget] = []
        if camera:
            names = {name: name for name in self._names}
            fields += [
                Chooser(
                    "Camera", names, camera.name or "None", lambda name: self._reopen(camera=name)
                ),
                switch("Mirror", settings.mirrored, self._mirror),
            ]
        fields.append(
            Chooser(
                "Zones",
                _SPLITS,
                round(100 * settings.split),
                lambda p: self.app.change(split=p / 100),
            )
        )
        if camera and offers_directshow():
            fields.append(
                switch("DirectShow", settings.directshow, lambda on: self._reopen(directshow=on))
            )
        onward = [Button("Next", self._then, primary=True)] if self._then else []
        footer = row([*onward, Button("Back", self.app.pop, primary=not onward)], panels.FOOTER)
        return [*footer, *column(fields, FRect(728, 110, 512, 54))]

    def update(self, now: float) -> None:
        """Check again, slowly enough to be read."""
        sight = self.app.eyes.watcher.latest if self.app.eyes.watcher else None
        if sight and now - self._checked_at >= _CHECK_EVERY_S:
            picture, camera = sight.frame.picture, self._camera
            hand = next((each.sighting.hand for each in sight.readings if each.sighting), None)
            speed = [check_rate(camera.fps)] if camera else []
            self._checks = [check_light(picture), *speed, check_hand(picture, hand)]
            self._checked_at = now

    def draw(self, canvas: Canvas) -> None:
        """The preview and the checks."""
        panels.draw_heading(canvas, "Set up the camera")
        watcher = self.app.eyes.watcher
        self._video.draw(
            canvas, _PREVIEW, watcher.latest if watcher else None, split=self.app.settings.split
        )
        about = (
            "With two players, each hand belongs to the side of the dashed line that its wrist "
            "is on."
        )
        canvas.paragraph(
            f"{about} {platform_advice()}", (736, 372, 500, 116), 21, theme.MUTED, align=LEFT
        )
        canvas.panel(_CHECKS, theme.PANEL)
        if watcher and (trouble := watcher.source.trouble):
            canvas.paragraph(trouble, _CHECKS.inflate(-40, -16), 26, theme.ALARM, Face.BOLD)
            return
        for place, check in enumerate(self._checks):
            y, colour = _CHECKS.top + 27 + 38 * place, theme.MINT if check.is_fine else theme.ALARM
            canvas.text("Good" if check.is_fine else "Fix", (100, y), 24, colour, Face.TITLE)
            canvas.text(check.subject, (160, y), 24, face=Face.BOLD, anchor="midleft")
            canvas.text(check.advice, (260, y), 24, anchor="midleft")

    @property
    def _camera(self) -> Camera | None:
        source = self.app.eyes.watcher.source if self.app.eyes.watcher else None
        return source if isinstance(source, Camera) else None

    def _mirror(self, mirrored: bool) -> None:
        self.app.change(mirrored=mirrored)
        if self._camera:
            self._camera.mirrored = mirrored

    def _reopen(self, **changes: object) -> None:
        self.app.change(**changes)
        self.app.eyes.camera = None
        self.app.eyes.close()
        self.enter()
