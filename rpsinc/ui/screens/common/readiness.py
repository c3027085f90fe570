"""What must happen before hands are read: the weights' download, and the first camera check."""

from collections.abc import Callable, Iterable
from functools import partial

from rpsinc.config.seats import Seat
from rpsinc.errors import DownloadError, ModelError
from rpsinc.ui.app import App
from rpsinc.ui.screens.common.camera_check import CameraCheckScreen
from rpsinc.ui.screens.common.dialogs import Dialog, WaitScreen, attempt_or_explain
from rpsinc.ui.screens.common.own_weights import OwnWeightsScreen

Action = Callable[[], object]


def with_weights(app: App, then: Action, by_keys: Action | None = None) -> None:
    """Do `then` once the hand weights are here. If they fail to come, `by_keys` is offered."""

    def fetch(report: Callable[[str], None]) -> None:
        doing = "Downloading MediaPipe's hand model, about 36 MB. This happens only once."
        app.hands.fetch_weights(lambda spent_s: report(f"{doing}\n{spent_s:.0f} s"))

    def ways_on(error: Exception) -> Dialog:
        choices = {
            "Try again": partial(with_weights, app, then, by_keys),
            "Use a file": lambda: app.push(OwnWeightsScreen(app, then)),
            **({"Use the keys": by_keys} if by_keys else {}),
            "Back": None,
        }
        reason = error.reason if isinstance(error, DownloadError) else str(error)
        return Dialog(app, "Hands cannot be read yet", reason, choices)

    try:
        is_here = app.hands.has_weights()
    except ModelError as error:
        app.push(ways_on(error))
        return
    if is_here:
        then()
    else:
        app.push(WaitScreen(app, "Getting ready", fetch, lambda _: then(), ways_on))


def with_camera(app: App, then: Action) -> None:
    """Do `then` if hands can be seen, and else say why not."""
    if app.hands.camera.listing.afresh():
        with_weights(app, then)
    else:
        app.push(Dialog(app, "No camera was found", "Plug one in, and try again."))


def when_ready(app: App, seats: Iterable[Seat], then: Action, *, checks: bool = True) -> None:
    """Do `then` once those seats can throw. Nothing is begun if they go back.

    The first time, it `checks` the camera, which takes somebody who can read.
    """

    go_on = partial(attempt_or_explain, app, then)

    def by_hand() -> None:
        if not checks or app.hands.video.kind in app.settings.checked:
            go_on()
        else:
            app.push(CameraCheckScreen(app, go_on))

    def by_keys() -> None:
        app.hands.is_declined = True
        go_on()

    if any(seat.uses_camera for seat in seats) and app.hands.can_see_by_now():
        with_weights(app, by_hand, by_keys)
    else:
        go_on()
