"""`python -m tools.animation` films the demo in the real window, for the README."""

import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pygame
from PIL import Image

from models.hand_weights import load_weights
from rpsinc.play.feed import Eyes
from rpsinc.screens.menu import start_demo
from rpsinc.storage.library import Library
from rpsinc.ui.app import App
from rpsinc.ui.canvas import Canvas
from rpsinc.ui.window import Window

_TARGET = Path(__file__).parent.parent / "docs" / "demo.webp"
_SIZE = (960, 540)
_FROM_S, _UNTIL_S, _FRAME_S = 29.5, 38.14, 1 / 15  # three whole rounds, well into the game


class _FilmedApp(App):
    frames: list[Image.Image]

    def draw(self) -> Canvas:
        canvas = super().draw()
        time_s = self.eyes.watcher.source.now() if self.eyes.watcher else 0
        if time_s >= _FROM_S + len(self.frames) * _FRAME_S:
            self.frames.append(
                Image.frombytes("RGB", _SIZE, pygame.image.tobytes(canvas.surface, "RGB"))
            )
        if time_s >= _UNTIL_S:
            self.quit()
        return canvas


def main() -> None:
    """Write docs/demo.webp."""
    eyes = Eyes(weights=load_weights())
    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict("os.environ", RPSINC_HOME=home),
        closing(_FilmedApp(Window(_SIZE), Library(print), eyes)) as app,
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
