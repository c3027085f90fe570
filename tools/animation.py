"""`python -m tools.animation` films the demo in the real window, for the README."""

import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pygame
from PIL import Image

from models.hand_weights import load_weights
from rpsinc.play.lobby import Lobby
from rpsinc.play.video import CameraInput
from rpsinc.storage.stores import Stores
from rpsinc.ui.app import App
from rpsinc.ui.kit.canvas import Canvas
from rpsinc.ui.kit.window import Window
from rpsinc.ui.screens.common.stage import ControllerScreen
from rpsinc.ui.screens.stock.board import start_demo

_TARGET = Path(__file__).parent.parent / "docs" / "demo.webp"
_SIZE = (960, 540)
_FROM_S, _UNTIL_S, _FRAME_S = 29.5, 38.14, 1 / 15  # three whole rounds, well into the game


class _FilmedApp(App):
    frames: list[Image.Image]

    def draw(self) -> Canvas:
        canvas = super().draw()
        screen = self.screens[-1]
        seen = screen.view.picture if isinstance(screen, ControllerScreen) else None
        time_s = seen.frame.time_s if seen else 0
        if time_s >= _FROM_S + len(self.frames) * _FRAME_S:
            self.frames.append(
                Image.frombytes("RGB", _SIZE, pygame.image.tobytes(canvas.surface, "RGB"))
            )
        if time_s >= _UNTIL_S:
            self.quit()
        return canvas


def _lobby() -> Lobby:
    stores = Stores(print)
    return Lobby(stores, CameraInput(stores.settings, load_weights()))


def main() -> None:
    """Write docs/demo.webp."""
    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict("os.environ", RPSINC_HOME=home),
        closing(_FilmedApp(Window(_SIZE), _lobby())) as app,
    ):
        app.frames = []
        start_demo(app)
        app.run()
    first, *rest = app.frames
    first.save(
        _TARGET, save_all=True, append_images=rest, duration=round(1000 * _FRAME_S), quality=70
    )


if __name__ == "__main__":
    main()
