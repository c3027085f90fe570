"""Puts a history together, from a game's rounds and whatever video there is of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from statistics import median

from game.errors import GameError
from game.stock.engine import Game
from game.stock.typed_game import DEFAULT_NAMES
from rpsinc.config.settings import Pace
from rpsinc.errors import PLAIN_ERRORS, AppError
from rpsinc.play.countdown import TICK_S, round_s
from rpsinc.replay.corrections import with_stored_corrections
from rpsinc.replay.footage import Footage
from rpsinc.replay.history import Entry, History, Shot
from rpsinc.replay.rounds import Replay
from rpsinc.rounds import Round
from rpsinc.storage.recordings import read_corrections
from rpsinc.storage.records import Result
from rpsinc.storage.replays import ReplayStore
from vision.capture.clips import Clip

_DRAWN_ROUND_S, _DRAWN_SHOOT_S = 3.0, 1.6
_PACES = (Pace.BRISK, Pace.STEADY, Pace.RELAXED)


@dataclass(frozen=True)
class _Video:
    """One video's rounds, timed from its start."""

    clip: Clip
    entries: Sequence[Entry]
    last_step: int = 0  # the game's step when the video ended


def of_game(game: Game, names: Sequence[str]) -> History:
    """A game with no video."""
    return _assembled([], game, names)


def of_footage(footage: Footage, read: Replay | None = None) -> History:
    """A recording as it was played, or any video as it has just been `read`."""
    recording = footage.recording
    if read and not (recording and len(read.recorded) == len(read.rounds)):
        history = _assembled([_as_read(footage.clip, read.rounds)], read.game, read.names)
        warnings = list(filter(None, [footage.clip.low_rate_warning]))
        return with_stored_corrections(replace(history, warnings=warnings))
    if recording is None:
        raise AppError(f"{footage.clip.path} is not a recording, so its throws must be read.")
    saved, sitting = recording.game, recording.sitting.sitting if recording.sitting else None
    game = read.game if read else saved.game() if saved else None
    first = recording.rounds[0].names if recording.rounds else DEFAULT_NAMES
    computers = [seat.opponent for seat in saved.seats] if saved else (None, None)
    history = _assembled([_as_played(footage, read)], game, saved.names if saved else first)
    return with_stored_corrections(replace(history, sitting=sitting, computers=computers))


def of_result(result: Result, store: ReplayStore) -> History:
    """A finished game. Where a video of it cannot be opened, the hands are drawn."""
    try:
        game = result.game()
    except GameError as error:
        raise AppError(f"This game's rounds are damaged in the records: {error}.") from error
    notes, videos, warnings = store.of(result.game_id), [], []
    for path in store.videos(notes):
        try:
            videos.append(_as_played(Footage.open(path), None))
        except PLAIN_ERRORS as error:
            warnings.append(f"{error} Its rounds are drawn instead.")
    computers = result.computers
    history = replace(
        _assembled(videos, game, result.names, [side for side in (0, 1) if not computers[side]]),
        computers=computers,
        tiebreak_winner=result.winner if game.state.winner is None else None,
        game_id=result.game_id,
        warnings=warnings,
    )
    return with_stored_corrections(history, notes.corrections)


def as_corrected(footage: Footage, read: Replay) -> Replay:
    """A recording's replay, with later corrections applied to its rounds and its game."""
    if not (read.recorded and read_corrections(footage.clip.path).rounds):
        return read
    history = of_footage(footage, read)
    fixed = {history.as_played[n].round.beat_s: throws for n, throws in history.corrections.items()}
    recorded = [replace(e, corrected=fixed.get(e.beat_s, e.corrected)) for e in read.recorded]
    return replace(read, recorded=recorded, game=history.game) if fixed else read


def _as_played(footage: Footage, read: Replay | None) -> _Video:
    entries, moves = [], 0
    recorded = footage.recorded_rounds
    verdicts = [each.verdict for each in read.rounds] if read else [None] * len(recorded)
    for each, verdict in zip(recorded, verdicts, strict=True):
        faults = (None, None) if each.step or each.corrected else each.faults
        entry = _placed(footage.clip, replace(each, faults=faults, verdict=verdict))
        entries.append(replace(entry, is_undone=not (each.step or any(faults))))
    if recording := footage.recording:
        turns = recording.sitting.sitting.turns if recording.sitting else ()
        moves = len(recording.game.rounds) if recording.game else sum(len(t.moves) for t in turns)
    return _Video(footage.clip.by_position(), entries, moves)


def _as_read(clip: Clip, rounds: Sequence[Round]) -> _Video:
    last_step = max((each.step or 0 for each in rounds), default=0)
    return _Video(clip.by_position(), [_placed(clip, each) for each in rounds], last_step)


def _placed(clip: Clip, round_: Round) -> Entry:
    """An entry with the round's times as positions in the clip, which may have gaps cut out."""
    return Entry(round_, clip.position_of(round_.beat_s), clip.position_of(round_.decided_s))


class _Timeline:
    """Shots and rounds, laid end to end."""

    def __init__(self, game: Game | None, names: Sequence[str], people: Sequence[int]) -> None:
        self.shots: list[Shot] = []
        self.rounds: list[Entry] = []
        self._thrown = [each.throws for each in game.rounds] if game else []
        self._names, self._people, self._step = names, people, 0

    def draw_until(self, step: int) -> None:
        """Add the game's rounds up to that one, with drawn hands."""
        for throws in self._thrown[self._step : step]:
            shot, self._step = self._add_shot(_DRAWN_ROUND_S), self._step + 1
            at_s = shot.start_s + _DRAWN_SHOOT_S
            drawn = Round.judged(self._names, throws, lambda *_: None, None, self._people)
            # A drawn round has no beat, so corrections identify it by its step.
            self.rounds.append(Entry(replace(drawn, beat_s=self._step), at_s, at_s, shot))

    def add_video(self, video: _Video) -> None:
        """Add a video, cut wherever the game had rounds that it missed."""
        from_s, waiting = 0.0, list[Entry]()
        for entry, due in zip(video.entries, _steps_before(video), strict=True):
            if self._step < min(due, len(self._thrown)):
                if waiting:
                    cut_s = (waiting[-1].decided_s + entry.shoot_s) / 2
                    self._add_part(video.clip, from_s, cut_s, waiting)
                    from_s, waiting = cut_s, []
                self.draw_until(due)
            waiting.append(replace(entry, due=due))
            self._step = entry.round.step or self._step
        self._add_part(video.clip, from_s, video.clip.duration_s, waiting)

    def _add_part(self, clip: Clip, from_s: float, to_s: float, rounds: Sequence[Entry]) -> None:
        to_s = max([to_s, from_s, *(each.decided_s for each in rounds)])
        shot = self._add_shot(to_s - from_s, clip, from_s)
        off_s = shot.start_s - from_s
        self.rounds += [
            replace(each, shoot_s=each.shoot_s + off_s, decided_s=each.decided_s + off_s, shot=shot)
            for each in rounds
        ]

    def _add_shot(self, length_s: float, clip: Clip | None = None, from_s: float = 0) -> Shot:
        start_s = self.shots[-1].start_s + self.shots[-1].length_s if self.shots else 0.0
        self.shots.append(Shot(start_s, length_s, clip, from_s))
        return self.shots[-1]


def _steps_before(video: _Video) -> list[int]:
    """The game's step before each entry. A void round takes that of the next that counted."""
    steps = [each.round.step for each in reversed(video.entries)]
    dues = accumulate(steps, lambda due, step: step - 1 if step else due, initial=video.last_step)
    return list(dues)[:0:-1]


def _as_they_stand(videos: Sequence[_Video], game: Game) -> list[_Video]:
    """A later part of a game may have undone or corrected an earlier part's last rounds."""
    settled, limit = [], len(game.rounds)
    for video in reversed(videos):
        entries, last_step = list[Entry](), min(video.last_step, limit)
        for entry in reversed(video.entries):
            if (step := entry.round.step) is None:
                entries.append(entry)
            elif 0 < step <= limit and entry.throws == game.rounds[step - 1].throws:
                entries.append(entry)
                limit = step - 1
            else:
                undone = replace(entry.round, step=None)
                entries.append(replace(entry, round=undone, is_undone=True))
                last_step = min(last_step, step - 1)
        settled.append(replace(video, entries=entries[::-1], last_step=last_step))
    return settled[::-1]


def _assembled(
    parts: Sequence[_Video], game: Game | None, names: Sequence[str], people: Sequence[int] = (0, 1)
) -> History:
    timeline = _Timeline(game, names, people)
    for video in _as_they_stand(parts, game) if game else parts:
        timeline.add_video(video)
    timeline.draw_until(len(game.rounds) if game else 0)
    shots = timeline.shots or [Shot(0, _DRAWN_ROUND_S)]
    return History(shots, timeline.rounds, names, _tick_s(parts), game)


def _tick_s(videos: Iterable[_Video]) -> float:
    """The countdown's tick. The pace is not recorded, so it is inferred from the beats."""
    gaps = [b.round.beat_s - a.round.beat_s for video in videos for a, b in pairwise(video.entries)]
    usual_s = median(gaps) if gaps else round_s(Pace.STEADY)
    return TICK_S[min(_PACES, key=lambda pace: abs(round_s(pace) - usual_s))]
