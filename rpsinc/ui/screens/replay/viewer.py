"""A replay in the window: the board beside the video, over a timeline."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from rpsinc.errors import PLAIN_ERRORS
from rpsinc.replay import corrections
from rpsinc.replay.cursor import EPSILON_S, ClipCursor
from rpsinc.replay.history import Entry, History
from rpsinc.replay.rounds import ReadFootage
from rpsinc.replay.scene import Scene
from rpsinc.reports import throws_text
from rpsinc.rounds import Thrown
from rpsinc.storage.recordings import truth_path
from rpsinc.ui.app import App, Screen, Shortcuts
from rpsinc.ui.kit import Button, Canvas, Colour, Widget, row, theme
from rpsinc.ui.kit.canvas import PAGE
from rpsinc.ui.screens.common.dialogs import Dialog
from rpsinc.ui.screens.common.lists import PickScreen
from rpsinc.ui.screens.replay.correction import CorrectionScreen
from rpsinc.ui.screens.replay.loading import learn_correction, load_video, read_video
from rpsinc.ui.screens.replay.sharing import ShareScreen
from rpsinc.ui.views import signs
from rpsinc.ui.views.scene_view import SceneView
from rpsinc.ui.views.timeline import Timeline
from vision.capture.frames import Frame

SPEEDS = (1.0, 2.0, 4.0, 0.25, 0.5)
_SCENE, _TIMELINE, _BUTTONS = (
    FRect(0, 0, 1280, 598),
    FRect(8, 602, 1264, 60),
    FRect(8, 668, 1264, 46),
)
_FRAME_S = 1 / 30


def open_video(app: App, path: Path) -> None:
    """Show any video, or a recording."""
    load_video(app, path, lambda history: app.push(ReplayScreen(app, history)))


def pick_video(app: App, videos: Sequence[Path], read: ReadFootage) -> None:
    """Offer each of `videos`, and `read` the one that is picked."""

    def pick(video: Path) -> None:
        read_video(app, video, read, lambda history: app.push(ReplayScreen(app, history)))

    app.push(PickScreen(app, videos, lambda video: video.name, pick))


class ReplayScreen(Screen):
    """A video player, which also steps by frame and by round."""

    music = None

    def __init__(self, app: App, history: History) -> None:
        super().__init__(app)
        self.history, self.time_s, self.is_playing = history, 0.0, True
        self.frame: Frame | None = None
        self._cursor, self._speed, self._updated_at = ClipCursor(), 0, app.now
        self._unopened = [shot.clip for shot in history.shots if shot.clip]
        self._view = SceneView(is_calm=app.settings.reduced_motion)

    @property
    def is_moving(self) -> bool:
        return self.is_playing

    @property
    def is_in_use(self) -> bool:
        return self.is_playing

    @property
    def entry(self) -> Entry | None:
        """The last round decided by the frame on show."""
        return Scene.at(self.history, self.time_s).shown

    def widgets(self) -> list[Widget]:
        history = self.history
        buttons = (
            Button("Pause" if self.is_playing else "Play", self._toggle, primary=True),
            Button("‹ Round", lambda: self.step_round(-1)),
            Button("‹ Frame", lambda: self.step_frame(-1)),
            Button("Frame ›", lambda: self.step_frame(1)),
            Button("Round ›", lambda: self.step_round(1)),
            Button(f"Speed {SPEEDS[self._speed]:g}×", self._change_speed),
            Button("Correct", self._correct, key=pygame.K_c),
            Button("Save throws", self._ask_to_save_truth) if history.videos else None,
            Button("Export", self._export),
            Button("Close", self.app.pop),
        )
        timeline = Timeline("Timeline", history, self.time_s, self.seek, area=_TIMELINE)
        return [*row(filter(None, buttons), _BUTTONS, 6), timeline]

    def shortcuts(self) -> Shortcuts:
        return {
            pygame.K_COMMA: lambda: self.step_frame(-1),
            pygame.K_PERIOD: lambda: self.step_frame(1),
            pygame.K_PAGEUP: lambda: self.step_round(-1),
            pygame.K_PAGEDOWN: lambda: self.step_round(1),
            pygame.K_HOME: lambda: self.seek(0),
            pygame.K_END: lambda: self.seek(self.history.length_s),
            pygame.K_s: self._change_speed,
            pygame.K_p: self._toggle,
            pygame.K_ESCAPE: self.app.pop,
        }

    def dropped(self, path: str) -> None:
        open_video(self.app, Path(path))

    def enter(self) -> None:
        self.update(self._updated_at)  # or its first drawing would have no picture

    def leave(self) -> None:
        self.is_playing = False

    def close(self) -> None:
        self._cursor.close()

    def seek(self, time_s: float) -> None:
        """Go there. The picture follows once, however many times a drag asks within a frame."""
        self.time_s = min(max(time_s, 0), self.history.length_s)

    def step_frame(self, way: int) -> None:
        """Pause, one frame on or back."""
        self.is_playing, shot, beside_s = False, self.history.shot_at(self.time_s), None
        if shot.clip and self.frame:
            beside_s = self._cursor.time_beside(shot.clip, shot.in_clip(self.time_s), way)
        moved_s = way * _FRAME_S if beside_s is None else beside_s - shot.in_clip(self.time_s)
        self.seek(self.time_s + moved_s)

    def step_round(self, way: int) -> None:
        """Pause on the frame that decided the next round, or the one before."""
        self.is_playing, now = False, self.time_s
        decided = [each.decided_s for each in self.history.as_played]
        if way > 0:
            self.seek(next((t for t in decided if t > now + EPSILON_S), now))
        else:
            self.seek(next((t for t in reversed(decided) if t < now - 0.01), 0))

    def update(self, now: float) -> None:
        elapsed_s, self._updated_at = min(now - self._updated_at, 0.1), now
        if self.is_playing:
            self.seek(self.time_s + elapsed_s * SPEEDS[self._speed])
            self.is_playing = self.time_s < self.history.length_s
        try:
            while self._unopened:  # all at once, so that no seek waits for one
                self._cursor.open(clip := self._unopened.pop(0))
                if clip.warning:
                    self.app.notify(clip.warning)
            self.frame = self._frame_at(self.time_s)
        except PLAIN_ERRORS as error:  # its file has gone
            self.app.replace(Dialog.failure(self.app, error))

    def draw(self, canvas: Canvas) -> None:
        scene = Scene.at(self.history, self.time_s, is_settled=not self.is_playing)
        smaller = canvas.moving(PAGE, _SCENE)
        self._view.draw(smaller, scene, self.frame if canvas.look.shows_camera else None)
        signs.draw_banner(smaller, *self._news(scene))

    def _frame_at(self, time_s: float) -> Frame | None:
        shot = self.history.shot_at(time_s)
        return self._cursor.frame_at(shot.clip, shot.in_clip(time_s)) if shot.clip else None

    def _news(self, scene: Scene) -> tuple[str, Colour]:
        history, shown = self.history, scene.shown
        if history.game and self.time_s >= history.length_s:
            return history.ending, theme.GOLD
        if shown is None:
            verdicts = sum(each.round.verdict is not None for each in history.as_played)
            count, done = (verdicts, "read") if verdicts else (len(history.rounds), "thrown")
            return f"{count} round{' was' if count == 1 else 's were'} {done}.", theme.CREAM
        round_, news = shown.round, history.news(shown)
        if shown.is_corrected:
            return f"{news} First read as {throws_text(round_.throws)}.", theme.MINT
        if round_.verdict and round_.verdict.throws != round_.hand_throws:
            read, recorded = throws_text(round_.verdict.throws), throws_text(round_.hand_throws)
            return f"Now reads {read}, but the record has {recorded}.", theme.GOLD
        return news, theme.ALARM_DEEP if shown.round.is_void else theme.CREAM

    def _toggle(self) -> None:
        if self.time_s >= self.history.length_s:
            self.seek(0)
        self.is_playing = not self.is_playing

    def _change_speed(self) -> None:
        self._speed = (self._speed + 1) % len(SPEEDS)

    def _export(self) -> None:
        self.app.push(ShareScreen(self.app, self.history))

    def _correct(self) -> None:
        if not (entry := self.entry or next(iter(self.history.rounds), None)):
            self.app.notify("There is no round to correct.")
            return
        self.is_playing, self.time_s = False, entry.decided_s
        self.update(self.app.now)
        keep = partial(self._keep, entry.number)
        self.app.push(CorrectionScreen(self.app, self.history, entry, self.frame, keep))

    def _keep(self, number: int, throws: Thrown | None) -> None:
        self.history = self.history.corrected(number, throws)
        try:
            corrections.save_correction(self.history, number, self.app.stores.replays)
        except PLAIN_ERRORS as error:
            self.app.notify(f"{error} It holds until this replay is closed.")
        learn_correction(self.app, self.history, number)

    def _ask_to_save_truth(self) -> None:
        paths = [truth_path(video) for video in self.history.videos]
        text = f"It lists each throw as it now stands, to send with a bug report.\n{paths[0]}"
        text += f", and {len(paths) - 1} more" * (len(paths) > 1)
        save = "Replace the one there" if any(path.exists() for path in paths) else "Save"
        choices = {save: self._save_truth, "Cancel": None}
        self.app.push(Dialog(self.app, "Save the throws to a file?", text, choices))

    def _save_truth(self) -> None:
        try:
            for video in self.history.videos:
                corrections.save_truth(self.history, video)
                self.app.notify(f"The throws are in {truth_path(video)}")
        except PLAIN_ERRORS as error:
            self.app.notify(str(error))
