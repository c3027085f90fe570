"""The list of profiles: make, practise, redo and delete."""

from functools import partial

from pygame import FRect

from assets import theme
from assets.theme import Face
from calibration.assessment import spoken
from calibration.profile import Profile
from rpsinc.config.seats import clean_name
from rpsinc.errors import AppError
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit.canvas import Canvas
from rpsinc.ui.kit.paging import Pager
from rpsinc.ui.kit.widgets import Button, TextField, Widget, row
from rpsinc.ui.screens.calibration.camera_setup import CameraSetup
from rpsinc.ui.screens.calibration.practice import Practice
from rpsinc.ui.screens.calibration.start import calibrate, with_camera
from rpsinc.ui.screens.common.dialogs import Dialog
from rpsinc.ui.views import panels

_FIRST_LINE = FRect(140, 220, 1000, 72)


def open_calibration(app: App, name: str | None) -> None:
    """The list, and on top of it that player's calibration if one is named."""
    app.push(Profiles(app))
    if name:
        calibrate(app, name)


class Profiles(Screen):
    """The list of profiles. A name field at the top makes a new one."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._profiles: list[Profile] = []
        self._pager = Pager(5)
        self._typed = ""

    def enter(self) -> None:
        """Turn the camera off, and list the profiles afresh."""
        self.app.lobby.close()
        self._profiles = self.app.stores.profiles.all()

    def widgets(self) -> list[Widget]:
        """The new profile, a line for each old one, and the footer."""
        app = self.app
        widgets: list[Widget] = [
            TextField(
                "Name", self._typed, self._type, self._suggestion(), area=FRect(140, 142, 700, 58)
            ),
            Button("Calibrate", self._make, primary=True, area=FRect(852, 142, 288, 58)),
        ]
        for place, profile in enumerate(self._pager.page(self._profiles)):
            buttons = [
                Button("Practise", partial(self._practise, profile)),
                Button("Redo", partial(calibrate, app, profile.name)),
                Button("Delete", partial(self._ask_to_delete, profile)),
            ]
            widgets += row(buttons, FRect(728, _FIRST_LINE.top + 80 * place + 12, 400, 48), 8)
        footer = [
            Button("Camera", lambda: with_camera(app, lambda: app.push(CameraSetup(app)))),
            Button("Practise", partial(self._practise, None)),
            *self._pager.buttons(self._profiles),
            Button("Back", app.pop),
        ]
        return widgets + row(footer, panels.FOOTER)

    def draw(self, canvas: Canvas) -> None:
        """The lines."""
        about = "A profile fits the reading and the timing to one person. It holds no pictures."
        panels.draw_heading(canvas, "Calibration", about)
        if not self._profiles:
            canvas.text(
                "No profiles yet. The game works without one, too.", (640, 400), 28, theme.MUTED
            )
        for place, profile in enumerate(self._pager.page(self._profiles)):
            line = _FIRST_LINE.move(0, 80 * place)
            canvas.panel(line, theme.PANEL)
            canvas.text(
                profile.name, (160, line.top + 24), 27, face=Face.TITLE, anchor="midleft", width=550
            )
            about = f"{', '.join(map(spoken, profile.signs))} · {1000 * profile.delay_s:+.0f} ms"
            canvas.text(about, (160, line.top + 54), 18, theme.MUTED, anchor="midleft", width=550)

    def _type(self, typed: str) -> None:
        self._typed = typed

    def _suggestion(self) -> str:
        taken = {profile.name.casefold() for profile in self._profiles}
        numbered = (f"Player {number}" for number in range(1, len(taken) + 2))
        names = (*(seat.name for seat in self.app.settings.seats), *numbered)
        return next(name for name in names if name.casefold() not in taken)

    def _make(self) -> None:
        calibrate(self.app, clean_name(self._typed.strip() or self._suggestion()))
        self._typed = ""

    def _practise(self, profile: Profile | None) -> None:
        with_camera(self.app, lambda: self.app.push(Practice(self.app, profile)))

    def _ask_to_delete(self, profile: Profile) -> None:
        def delete() -> None:
            try:
                self.app.stores.profiles.delete(profile.name)
            except AppError as error:
                self.app.notify(str(error))
            self.enter()

        choices = {"Keep it": None, "Delete it": delete}
        self.app.push(Dialog(self.app, "Delete this profile?", profile.name, choices))
