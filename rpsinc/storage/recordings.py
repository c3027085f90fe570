"""The files beside a recorded video: what was played and ruled, and the truth."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from game.mistakes import first_mistake
from game.spelling import throw_named
from game.throws import Throw
from game.typed_json import read_exact_json
from rpsinc.config.reading import ReadingSetup
from rpsinc.errors import AppError
from rpsinc.rounds import Round
from rpsinc.storage.files import Document, explaining, modified, read_document, write_atomically
from rpsinc.storage.old_reasons import with_fault_codes
from rpsinc.storage.save_formats import SavedGame, SavedSitting

VIDEO_SUFFIXES = {".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".gif"}
_RECORDING = ".recording.json"


def _is_whole(round_: Round) -> Round:
    if round_.corrected is not None and len(list(filter(None, round_.corrected))) != 2:
        raise ValueError("a correction should have both throws")
    parts = round_.names, round_.throws, round_.faults
    if {len(each) for each in parts} != {2} or round_.hand_sides not in {(0,), (1,), (0, 1)}:
        raise ValueError("should have two sides, and a hand on one or both")
    return round_


def _as_people_type_them(throws: object) -> object:
    if not isinstance(throws, list):
        return throws
    return [(throw_named(each) or each) if isinstance(each, str) else each for each in throws]


_Throws = Annotated[tuple[Throw | None, ...], Field(min_length=1, max_length=2, fail_fast=True)]
_StoredRound = Annotated[Round, BeforeValidator(with_fault_codes), AfterValidator(_is_whole)]


class Recording(BaseModel, allow_inf_nan=False):
    """The record that lies beside a video. The video is as it was shown, so already mirrored."""

    version: int = 6
    mirrored: bool = False
    setups: tuple[ReadingSetup, ...] = Field(default=(), fail_fast=True)
    rounds: tuple[_StoredRound, ...] = Field(default=(), fail_fast=True)
    game: SavedGame | None = None
    sitting: SavedSitting | None = None
    frame_times: tuple[float | None, ...] = Field(default=(), fail_fast=True)


class TrueRound(BaseModel, allow_inf_nan=False):
    """What was really thrown on one beat; None where no throw should be read."""

    beat_s: float = Field(ge=0)
    throws: Annotated[_Throws, BeforeValidator(_as_people_type_them)]
    landed_s: Annotated[tuple[float, ...], Field(fail_fast=True)] | None = None


class Truth(BaseModel):
    """A clip's truth file."""

    version: int = Field(default=1, le=1)
    rounds: tuple[TrueRound, ...] = Field(fail_fast=True)

    @classmethod
    def of(cls, rounds: Sequence[TrueRound]) -> "Truth":
        """Of those rounds that had the most hands, since a file has one number of them."""
        hands = max((len(each.throws) for each in rounds), default=0)
        return cls(rounds=tuple(each for each in rounds if len(each.throws) == hands))


class Corrections(BaseModel):
    """What each side really threw, in the rounds that were corrected after the game."""

    version: int = 1
    rounds: tuple[TrueRound, ...] = Field(default=(), fail_fast=True)


def recording_path(video: Path) -> Path:
    """Where a video's recording file is, if it has one."""
    return _beside(video, _RECORDING)


def truth_path(video: Path) -> Path:
    """Where a video's truth file is, if it has one."""
    return _beside(video, ".truth.json")


def corrections_path(video: Path) -> Path:
    """Where a video's corrections are, if it has any."""
    return _beside(video, ".corrections.json")


def _beside(video: Path, ending: str) -> Path:
    """A file that goes with a video. If videos share a NAME, only one of them gets NAME`ending`.

    That is the recording, or else the oldest. The others keep their suffix: NAME.mp4`ending`.
    """
    own, shared = Path(f"{video}{ending}"), video.with_suffix(ending)
    if modified(video.with_suffix(_RECORDING)):
        owner = video.with_suffix(".mkv")
    else:
        suffixes = (case(suffix) for suffix in VIDEO_SUFFIXES for case in (str.lower, str.upper))
        namesakes = [video, *filter(modified, map(video.with_suffix, suffixes))]
        owner = min(namesakes, key=lambda each: (modified(each), each.suffix.lower()))
    return shared if owner == video and not modified(own) else own


def video_of(path: Path) -> Path:
    """The video that a record belongs to. Any other path is taken to be a video already."""
    stem = path.name.removesuffix(_RECORDING)
    return path if stem == path.name else path.with_name(f"{stem}.mkv")


def delete_video(video: Path) -> None:
    """Remove a video for good, with its own files. The record, by which it is found, goes last."""
    for path in (truth_path(video), corrections_path(video), video, recording_path(video)):
        with explaining(f"Cannot delete {path}"):
            path.unlink(missing_ok=True)


def videos_in(folder: Path, *, deep: bool = False) -> list[Path]:
    """The videos in `folder`, by name, so that NAME-2 follows NAME."""
    paths = folder.rglob("*") if deep else folder.glob("*")
    videos = (p for p in paths if p.suffix.lower() in VIDEO_SUFFIXES and p.name[0] != ".")
    return sorted(videos, key=lambda video: (video.with_suffix(""), video.suffix))


def read_recording(video: Path) -> Recording | None:
    """The recording file beside `video`, if there is one."""
    return _read_if_there(recording_path(video), Recording)


def read_corrections(video: Path) -> Corrections:
    """The corrections that have been made to `video`."""
    return _read_if_there(corrections_path(video), Corrections) or Corrections()


def write_truth(video: Path, truth: Truth) -> None:
    """Replace the truth file beside `video`. Raises `OSError`."""
    write_atomically(truth_path(video), truth.model_dump_json(exclude_none=True, indent=1))


def _read_if_there(path: Path, model: type[Document]) -> Document | None:
    with explaining(f"Cannot read {path}"), suppress(FileNotFoundError, NotADirectoryError):
        return read_document(path, model)
    return None


def read_truth(video: Path) -> Truth | None:
    """The truth file beside `video`, if there is one. People write these by hand."""
    path = truth_path(video)
    if not (path.exists() or video.with_suffix(_RECORDING).exists()):
        path = video.with_suffix(".truth.json")  # one clip may be kept in several formats
    if not path.exists():
        return None
    try:
        truth = Truth.model_validate(read_exact_json(path))
    except ValidationError as error:
        place, problem = first_mistake(error)
        where = " ".join(str(part + 1) if isinstance(part, int) else part for part in place)
        raise AppError(f"{path}: {where or 'the file'} {problem}.") from error
    if len({len(each.throws) for each in truth.rounds}) > 1:
        raise AppError(f"{path}: every round should have the same number of throws.")
    return Truth(rounds=tuple(sorted(truth.rounds, key=lambda each: each.beat_s)))
