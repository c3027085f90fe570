"""Choosing among the videos in a folder."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from rpsinc.replay.footage import Footage
from rpsinc.replay.rounds import ReadFootage, Replay
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit.canvas import Canvas
from rpsinc.ui.kit.paging import Pager
from rpsinc.ui.kit.widgets import Button, Widget, column, row
from rpsinc.ui.screens.common.dialogs import Waiting
from rpsinc.ui.screens.replay.viewer import Viewer
from rpsinc.ui.views import panels
from vision.capture.clips import Clip


class VideoList(Screen):
    """A button for each video. `read` is called once one is picked."""

    def __init__(self, app: App, videos: Sequence[Path], read: ReadFootage) -> None:
        super().__init__(app)
        self._videos, self._read, self._pager = videos, read, Pager(7)

    def widgets(self) -> list[Widget]:
        """The videos, and the footer."""
        page = self._pager.page(self._videos)
        videos = (Button(video.name, partial(self._open, video)) for video in page)
        footer = [Button("Close", self.app.pop), *self._pager.buttons(self._videos)]
        return column(videos, FRect(140, 130, 1000, 56), 12) + row(
            footer, panels.FOOTER.inflate(-260, 0)
        )

    def draw(self, canvas: Canvas) -> None:
        """The heading."""
        panels.draw_heading(canvas, "Which game?")

    def _open(self, video: Path) -> None:
        def read(report: Callable[[str], None]) -> tuple[Clip, Replay]:
            footage = Footage.open(video)
            return footage.clip, self._read(footage, lambda doing, s: report(f"{doing}: {s:.0f} s"))

        app = self.app
        app.push(Waiting(app, video.name, read, lambda done: app.push(Viewer(app, *done))))
