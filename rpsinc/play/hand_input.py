"""Whether hands can be read in this run, and from where."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from models.errors import ModelError
from models.hand_weights import keep_own, load_weights, weights_at_hand
from rpsinc.play.video import CameraInput, ClipInput, VideoInput
from vision.detection.landmarker import Landmarker


class HandInput:
    """The `video` is `clip` if there is one, and else `camera`. Both need the hand weights."""

    def __init__(
        self, camera: CameraInput, clip: ClipInput | None = None, model: Path | None = None
    ) -> None:
        self.camera, self._model = camera, model
        self.video: VideoInput = clip or camera
        self.is_declined = False  # the players have chosen the keys over a download that failed

    @property
    def can_see(self) -> bool:
        """Whether there is a camera or a clip to play with."""
        return self.video.is_scripted or bool(not self.is_declined and self.camera.cameras())

    @property
    def can_watch(self) -> bool:
        """Whether people at a camera can be watched now, with nothing to download or explain."""
        with suppress(ModelError):
            return not self.video.is_scripted and self.can_see and self.has_weights()
        return False

    def can_see_by_now(self) -> bool:
        """The same, allowing for a camera that has only just been plugged in."""
        if not self.can_see:
            self.camera.listing.afresh()
        return self.can_see

    def has_weights(self) -> bool:
        """Whether hands can be read with no download first."""
        self.camera.weights = self.camera.weights or weights_at_hand(self._model)
        return self.camera.weights is not None

    def fetch_weights(self, progress: Callable[[float], None]) -> None:
        """Download the hand weights."""
        self.camera.weights = load_weights(self._model, progress)

    def adopt_weights(self, path: Path, warn: Callable[[str], None]) -> None:
        """Read hands with the user's own file, now and in later runs."""
        with suppress(RuntimeError):  # a home folder that does not exist
            path = path.expanduser()
        weights = load_weights(path)
        Landmarker(weights).close()
        self.camera.weights = weights
        try:
            keep_own(weights)
        except OSError as error:
            warn(f"Cannot keep a copy of {path.name}: {error.strerror}.")

    def close(self) -> None:
        """Turn the camera off, and rewind any clip."""
        self.video.rewind()
        self.camera.close()
        self.is_declined = False
