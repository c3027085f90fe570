"""MediaPipe's hand landmarker. No other module imports MediaPipe."""

import sys
from types import ModuleType
from typing import Any

import numpy as np

from models.hand_weights import HandWeights
from vision.capture.frames import Picture
from vision.detection.hands import Hand
from vision.detection.views import View
from vision.errors import VisionError

# Far below the stock 0.5, since the landmark network throws out what is not a hand anyway.
_PALM_THRESHOLD, _THOROUGH_PALM_THRESHOLD = 0.2, 0.08


def import_mediapipe() -> Any:
    """MediaPipe, imported late so that the menu need not wait for it."""
    # It imports two libraries that we never use. Matplotlib would freeze the camera's first picture
    # for most of a second, and PortAudio fails on some sound set-ups. Give it empty modules.
    unused = ("matplotlib", "matplotlib.pyplot", "sounddevice")
    stubs = [name for name in unused if name not in sys.modules]
    sys.modules.update({name: ModuleType(name) for name in stubs})
    try:
        import mediapipe  # noqa: PLC0415
    finally:
        for name in stubs:
            sys.modules.pop(name, None)
    return mediapipe


class Landmarker:
    """Finds hands in single pictures. If `thorough`, it also checks very faint palms."""

    def __init__(self, weights: HandWeights, *, thorough: bool = False) -> None:
        self._mediapipe = import_mediapipe()
        tasks = self._mediapipe.tasks
        options = tasks.vision.HandLandmarkerOptions(
            tasks.BaseOptions(**_model_option(weights)),
            num_hands=2,
            min_hand_detection_confidence=_THOROUGH_PALM_THRESHOLD if thorough else _PALM_THRESHOLD,
        )
        try:
            self._task = tasks.vision.HandLandmarker.create_from_options(options)
        except (RuntimeError, ValueError, FileNotFoundError) as error:
            raise VisionError(
                f"The hand model {weights.path} is not a MediaPipe hand landmarker."
            ) from error
        except OSError as error:
            raise VisionError(f"MediaPipe cannot start on this system: {error}.") from error

    def find(self, picture: Picture) -> list[Hand]:
        """The hands in `picture`."""
        # MediaPipe ignores strides, so a crop must be copied.
        image = self._mediapipe.Image(
            self._mediapipe.ImageFormat.SRGB, np.ascontiguousarray(picture)
        )
        found = self._task.detect(image)
        height, width = picture.shape[:2]
        scale = np.array((width, height, width), np.float32)
        return [
            Hand(_as_array(points) * scale, _as_array(world))
            for points, world in zip(found.hand_landmarks, found.hand_world_landmarks, strict=True)
        ]

    def find_in_view(self, picture: Picture, view: View) -> list[Hand]:
        """The hands in one view of `picture`, in the picture's coordinates."""
        return [view.restore(hand) for hand in self.find(view.render(picture))]

    def close(self) -> None:
        """Release MediaPipe's threads. Left open, they can hang the program's exit."""
        self._task.close()


def _model_option(weights: HandWeights) -> dict[str, str | bytes]:
    """Pass a path if possible, which saves 27 MB of copies. On Windows it must be ASCII."""
    name = str(weights.path.absolute())
    can_open = name.isascii() if sys.platform == "win32" else name.isprintable()
    if can_open and weights.path.is_file():
        return {"model_asset_path": name}
    return {"model_asset_buffer": weights.content}


def _as_array(landmarks: Any) -> np.typing.NDArray[np.float32]:
    return np.array([(joint.x, joint.y, joint.z) for joint in landmarks], np.float32)
