"""Records a game as it is played: the video, and its papers after every round."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from game.stock import Throws
from rpsinc.errors import AppError
from rpsinc.play.seats import Control, Seat, sides_with
from rpsinc.play.setup import ReadingSetup
from rpsinc.play.table import Showing
from rpsinc.storage.files import unused, write_atomically, write_document
from rpsinc.storage.recordings import (
    Recording,
    TapedRound,
    TrueRound,
    Truth,
    recording_path,
    truth_path,
)
from rpsinc.storage.saved_game import SavedGame
from rpsinc.storage.saved_sitting import SavedSitting
from vision.frames import Frame
from vision.recorder import VideoRecorder


class Taping:
    """A new video in `folder`. Once it has started, trouble is only a warning."""

    def __init__(self, folder: Path, warn: Callable[[str], None], *, mirrored: bool) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self.video = unused(folder / f"rpsinc-{datetime.now():%Y%m%d-%H%M%S}.mkv")
            self.video.touch(exist_ok=False)
        except OSError as error:
            raise AppError(f"Cannot record in {folder}: {error.strerror}.") from error
        self._warn, self._mirrored = warn, mirrored
        self._recorder = VideoRecorder(self.video)
        self._setups: list[ReadingSetup] = []
        self._rounds: list[TapedRound] = []
        self._played: SavedGame | SavedSitting | None = None
        self._is_closed = False

    @property
    def is_storing(self) -> bool:
        """Whether pictures are going to disk."""
        return not (self._is_closed or self._recorder.trouble)

    def add_frame(self, frame: Frame) -> None:
        """Store a frame. Called from the watcher's thread."""
        if self.is_storing:
            self._recorder.add(frame)

    def use(self, setup: ReadingSetup) -> None:
        """Note how hands are read from now on."""
        if setup.profiles and self._setups[-1:] != [setup]:
            self._setups.append(setup)

    def add_round(self, showing: Showing, seats: Sequence[Seat], step: int | None) -> None:
        """Note a round, if it is on the video."""
        origin_s = self._recorder.origin_s
        if showing.verdict and origin_s is not None:
            names = seats[0].name, seats[1].name
            taped = TapedRound(
                beat_s=round(showing.verdict.beat_s - origin_s, 4),
                decided_s=round(showing.verdict.decided_s - origin_s, 4),
                names=names,
                hand_sides=tuple(sides_with(Control.HAND, seats)),
                setup=len(self._setups) - 1,
                throws=(showing.throws[0], showing.throws[1]),
                void=showing.void_reason(names),
                step=step,
            )
            self._rounds.append(taped)

    def undo_to(self, step: int) -> None:
        """Mark the rounds after `step` as no longer part of the game."""
        self._rounds = [
            each.model_copy(update={"step": None}) if each.step and each.step > step else each
            for each in self._rounds
        ]

    def correct(self, throws: Throws, step: int, *, was_void: bool) -> None:
        """Note what was really thrown in the round that now counts as `step`."""
        for place, each in reversed(list(enumerate(self._rounds))):
            if each.step == step or (was_void and each.void):
                self._rounds[place] = each.model_copy(update={"corrected": throws, "step": step})
                return

    def save(self, played: SavedGame | SavedSitting) -> None:
        """Write the papers for the game as it stands."""
        self._played = played
        recording = Recording(
            mirrored=self._mirrored,
            setups=tuple(self._setups),
            rounds=tuple(self._rounds),
            game=played if isinstance(played, SavedGame) else None,
            sitting=played if isinstance(played, SavedSitting) else None,
            frame_times=tuple(self._recorder.times),
        )
        try:
            write_document(recording_path(self.video), recording)
            truth = self._truth().model_dump_json(exclude_none=True, indent=1)
            write_atomically(truth_path(self.video), truth)
        except OSError as error:
            self._warn(f"Cannot save the recording: {error.strerror}. The game goes on.")
        if self._recorder.trouble:
            self._warn(self._recorder.trouble)

    def close(self) -> None:
        """Finish the video and the papers. With no frame there is no recording."""
        if self._is_closed:
            return
        self._is_closed = True
        self._recorder.close()
        if not self._recorder.times:
            for path in (self.video, recording_path(self.video), truth_path(self.video)):
                path.unlink(missing_ok=True)
        elif self._played:
            self.save(self._played)

    def _truth(self) -> Truth:
        # An undone round may have been misread, so it is no evidence either way.
        known = [each for each in self._rounds if each.step or each.void or each.corrected]
        hands = max((len(each.hand_sides) for each in known), default=0)
        return Truth(
            rounds=tuple(
                TrueRound(beat_s=each.beat_s, throws=tuple(each.hand_throws))
                for each in known
                if len(each.hand_sides) == hands
            )
        )
