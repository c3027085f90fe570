"""The list of profiles: make, practise, redo, forget and delete."""

from functools import partial

from pygame import FRect

from calibration.profile import Profile
from rpsinc.config.seats import clean_name
from rpsinc.data.people import delete_profile
from rpsinc.ui.app import App
from rpsinc.ui.kit import Button, Canvas, TextField, Widget, row, theme
from rpsinc.ui.screens.calibration.camera_setup import CameraScreen
from rpsinc.ui.screens.calibration.practice import PracticeScreen
from rpsinc.ui.screens.calibration.start import calibrate
from rpsinc.ui.screens.common.dialogs import Dialog
from rpsinc.ui.screens.common.lists import PagedScreen
from rpsinc.ui.screens.common.readiness import with_camera

_NAME = FRect(60, 142, 860, 58)
_FIRST_LINE = FRect(60, 220, 1160, 72)
_BUTTON_WIDTH = 136


def open_calibration(app: App, name: str | None) -> None:
    """The list, and on top of it that player's calibration if one is named."""
    app.push(ProfilesScreen(app))
    if name:
        calibrate(app, name)


class ProfilesScreen(PagedScreen[Profile]):
    """The list of profiles. A name field at the top makes a new one."""

    title = "Calibration"
    subtitle = "A profile fits the reading and the timing to one person. It holds no pictures."
    if_empty = "No profiles yet. Calibrate, or play under your name and the game learns you."

    _typed = ""

    def enter(self) -> None:
        """Turn the camera off, and list the profiles afresh."""
        self.app.games.close()
        self.items = self.app.stores.profiles.all()

    def widgets(self, *more: Button) -> list[Widget]:
        app, retype = self.app, partial(setattr, self, "_typed")
        widgets: list[Widget] = [
            TextField("Name", self._typed, retype, self._suggestion(), area=_NAME),
            Button("Calibrate", self._make, primary=True, area=FRect(932, 142, 288, 58)),
        ]
        for place, profile in enumerate(self.page):
            verb = "Redo" if profile.examples else "Calibrate"
            buttons = [
                Button("Practise", partial(self._practise, profile)),
                Button(verb, partial(calibrate, app, profile.name)),
                *[Button("Forget", partial(self._ask_to_forget, profile))] * bool(profile.learned),
                Button("Delete", partial(self._ask_to_delete, profile)),
            ]
            width = _BUTTON_WIDTH * len(buttons)
            top = _FIRST_LINE.top + 80 * place + 12
            widgets += row(buttons, FRect(_FIRST_LINE.right - 12 - width, top, width, 48), 8)
        camera = Button("Camera", lambda: with_camera(app, lambda: app.push(CameraScreen(app))))
        return widgets + super().widgets(camera, Button("Practise", partial(self._practise, None)))

    def draw_item(self, canvas: Canvas, place: int, profile: Profile) -> None:
        line = _FIRST_LINE.move(0, 80 * place)
        canvas.board(line)
        left, width = line.left + 20, line.width - 4 * _BUTTON_WIDTH - 44
        canvas.title(profile.name, (left, line.top + 22), 27, anchor="midleft", width=width)
        about = _about(profile)
        canvas.text(
            about, (left, line.top + 54), 18, theme.MUTED, anchor="midleft", width=width, largest=21
        )

    def _suggestion(self) -> str:
        taken = {profile.name.casefold() for profile in self.items}
        numbered = (f"Player {number}" for number in range(1, len(taken) + 2))
        names = (*(seat.name for seat in self.app.settings.seats), *numbered)
        return next(name for name in names if name.casefold() not in taken)

    def _make(self) -> None:
        calibrate(self.app, clean_name(self._typed.strip() or self._suggestion()))
        self._typed = ""

    def _practise(self, profile: Profile | None) -> None:
        with_camera(self.app, lambda: self.app.push(PracticeScreen(self.app, profile)))

    def _ask_to_forget(self, profile: Profile) -> None:
        def forget() -> None:
            self.app.stores.profiles.change(profile.name, learned=())
            self.enter()

        text = (
            f"What the game learned from {profile.name}'s throws is cleared. A calibration stays."
        )
        choices = {"Keep it": None, "Forget it": forget}
        self.app.push(Dialog(self.app, "Forget what was learned?", text, choices))

    def _ask_to_delete(self, profile: Profile) -> None:
        def delete() -> None:
            self.app.attempt(partial(delete_profile, self.app.stores, profile.name))
            self.enter()

        choices = {"Keep it": None, "Delete it": delete}
        self.app.push(Dialog(self.app, "Delete this profile?", profile.name, choices))


def _about(profile: Profile) -> str:
    count = len(profile.learned)
    parts = (
        profile.examples and f"Calibrated, {1000 * profile.delay_s:+.0f} ms",
        count and f"Has learned {count} throw{'s' * (count > 1)} in play",
        profile.still_throws and "Still throws",
        profile.forgiving and "Forgiving timing",
    )
    return " · ".join(part for part in parts if isinstance(part, str))
