"""The ways into calibration."""

from collections.abc import Callable, Sequence
from functools import partial

from calibration.profile import Profile
from rpsinc.config.seats import Control, Seat, sides_with
from rpsinc.ui.app import App
from rpsinc.ui.screens.calibration.camera_setup import CameraSetup
from rpsinc.ui.screens.calibration.coaching import Coaching
from rpsinc.ui.screens.calibration.findings import OnSaved
from rpsinc.ui.screens.common.dialogs import Dialog, with_weights

Seats = Sequence[Seat]


def with_camera(app: App, then: Callable[[], object]) -> None:
    """Do `then` if hands can be seen, and else say why not."""
    if app.lobby.camera.cameras():
        with_weights(app, then)
    else:
        app.push(Dialog(app, "No camera was found", "Plug one in, and try again."))


def calibrate(app: App, name: str, on_saved: OnSaved = lambda _: None) -> None:
    """The camera's set-up, and then that player's takes."""

    def saved(profile: Profile) -> None:
        seats = app.settings.seats
        side = next(
            (n for n, seat in enumerate(seats) if seat.name.casefold() == name.casefold()), None
        )
        if side is not None:
            app.change(seats=_with_profile(seats, side, profile))
        app.notify(f"Saved the profile {profile.name}. Choose it when a game starts.")
        on_saved(profile)

    def begin() -> None:
        app.replace(Coaching(app, name, saved))

    with_camera(app, lambda: app.push(CameraSetup(app, begin)))


def offer_calibration(app: App, seats: Seats, reseat: Callable[[Seats], None]) -> None:
    """In the middle of a game: calibrate one of its players, who then uses the new profile."""

    def calibrate_side(side: int) -> None:
        calibrate(
            app, seats[side].name, lambda profile: reseat(_with_profile(seats, side, profile))
        )

    choices = {
        seats[side].name: partial(calibrate_side, side) for side in sides_with(Control.HAND, seats)
    }
    text = (
        "It takes under a minute, and your game will wait. The other player's hands should stay "
        "out of view."
    )
    app.push(Dialog(app, "Whose hand?", text, {**choices, "Not now": None}))


def _with_profile(seats: Seats, side: int, profile: Profile) -> Seats:
    changed = seats[side].model_copy(update={"profile": profile.name})
    return (seats[0], changed) if side else (changed, seats[1])
