"""Puts a history together, from a game's rounds and whatever video there is of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from game.errors import GameError
from game.stock.engine import Game
from game.stock.typed_game import DEFAULT_NAMES
from rpsinc.config.settings import Pace
from rpsinc.errors import PLAIN_ERRORS, AppError
from rpsinc.play.countdown import TICK_S, round_s
from rpsinc.replay.corrections import with_stored_corrections
from rpsinc.replay.footage import Footage
from rpsinc.replay.history import History, LoggedRound, Shot
from rpsinc.replay.rounds import Replay
from rpsinc.storage.recordings import read_corrections
from rpsinc.storage.records import Result
from rpsinc.storage.replays import ReplayStore
from vision.capture.clips import Clip

_DRAWN_ROUND_S, _DRAWN_SHOOT_S = 3.0, 1.6
_PACES = (Pace.BRISK, Pace.STEADY, Pace.RELAXED)
_NOWHERE = Shot(0, 0)


@dataclass(frozen=True)
class _Film:
    """One video's rounds, timed from its start, each with its step in the game if it stood."""

    clip: Clip
    rounds: Sequence[tuple[LoggedRound, int | None]]
    last_step: int = 0  # that the game had reached as it ended


def of_game(game: Game, names: Sequence[str]) -> History:
    """A game with no video."""
    return _assembled([], game, names)


def of_footage(footage: Footage, read: Replay | None = None) -> History:
    """A recording as it was played, or any video as it has just been `read`."""
    recording = footage.recording
    if read and not (recording and all(each.recorded for each in read.rounds)):
        history = _assembled([_as_read(footage.clip, read)], read.game, read.names)
        warnings = list(filter(None, [footage.clip.slowness]))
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
    notes, films, warnings = store.of(result.game_id), [], []
    for video in store.videos(notes):
        try:
            films.append(_as_played(Footage.open(video), None))
        except PLAIN_ERRORS as error:
            warnings.append(f"{error} Its rounds are drawn instead.")
    computers = result.computers
    history = replace(
        _assembled(films, game, result.names, [side for side in (0, 1) if not computers[side]]),
        computers=computers,
        tiebreak_winner=result.winner if game.state.winner is None else None,
        game_id=result.game_id,
        warnings=warnings,
    )
    return with_stored_corrections(history, notes.corrections)


def as_corrected(footage: Footage, read: Replay) -> Replay:
    """A recording's replay, with the corrections since made to its record and its game."""
    is_recorded = read.rounds and all(each.recorded for each in read.rounds)
    if not (is_recorded and read_corrections(footage.clip.path).rounds):
        return read
    history = of_footage(footage, read)
    logged = ((history.logged[number], each) for number, each in history.corrections.items())
    changes = {each.beat_s: {"corrected": throws} for each, throws in logged}
    rounds = [
        replace(each, recorded=own.model_copy(update=changes.get(own.beat_s, {})))
        for each in read.rounds
        if (own := each.recorded)
    ]
    return replace(read, rounds=rounds, game=history.game) if changes else read


def _as_played(footage: Footage, read: Replay | None) -> _Film:
    rounds, moves = [], 0
    recorded = footage.recorded_rounds
    verdicts = [each.verdict for each in read.rounds] if read else [None] * len(recorded)
    for each, verdict in zip(recorded, verdicts, strict=True):
        logged = LoggedRound(
            beat_s=each.beat_s,
            shoot_s=each.beat_s,
            decided_s=each.decided_s,
            shot=_NOWHERE,
            names=each.names,
            hand_sides=each.hand_sides,
            read=each.throws,
            played=each.true_throws,
            void=None if each.stood or each.corrected else each.void,
            is_undone=not each.stood and bool(each.corrected or not each.void),
            verdict=verdict,
        )
        rounds.append((logged, each.step))
    if recording := footage.recording:
        turns = recording.sitting.sitting.turns if recording.sitting else ()
        moves = len(recording.game.rounds) if recording.game else sum(len(t.moves) for t in turns)
    return _by_position(footage.clip, rounds, moves)


def _as_read(clip: Clip, read: Replay) -> _Film:
    rounds, step = [], 0
    for each in read.rounds:
        verdict, sides = each.verdict, range(len(each.throws))
        logged = LoggedRound(
            beat_s=verdict.beat_s,
            shoot_s=verdict.beat_s,
            decided_s=verdict.decided_s,
            shot=_NOWHERE,
            names=each.names,
            hand_sides=sides,
            read=each.throws,
            played=each.throws,
            void=each.void,
            verdict=verdict,
        )
        rounds.append((logged, each.step if each.step > step else None))
        step = each.step
    return _by_position(clip, rounds, step)


def _by_position(
    clip: Clip, rounds: Iterable[tuple[LoggedRound, int | None]], last_step: int
) -> _Film:
    """The film of rounds that are in true time, which runs on through a recording's gaps."""

    def placed(logged: LoggedRound) -> LoggedRound:
        hands = logged.verdict.hands if logged.verdict else ()
        return replace(
            logged,
            shoot_s=clip.position_of(logged.shoot_s),
            decided_s=clip.position_of(logged.decided_s),
            hands_at_s=[clip.position_of(hand.decided_s) for hand in hands],
        )

    return _Film(clip.by_position(), [(placed(each), step) for each, step in rounds], last_step)


class _Timeline:
    """Shots and rounds, laid end to end."""

    def __init__(self, game: Game | None, names: Sequence[str], people: Sequence[int]) -> None:
        self.shots: list[Shot] = []
        self.rounds: list[LoggedRound] = []
        self._thrown = [each.throws for each in game.rounds] if game else []
        self._names, self._people, self._step = names, people, 0

    def draw_until(self, step: int) -> None:
        """Add the game's rounds up to that one, with drawn hands."""
        for throws in self._thrown[self._step : step]:
            shot, self._step = self._add_shot(_DRAWN_ROUND_S), self._step + 1
            at_s = shot.start_s + _DRAWN_SHOOT_S
            self.rounds.append(
                LoggedRound(self._step, at_s, at_s, shot, self._names, self._people, throws, throws)
            )

    def add_film(self, film: _Film) -> None:
        """Add a video, cut wherever the game had rounds that it missed."""
        from_s, waiting = 0.0, list[LoggedRound]()
        dues = _dues(film)
        for (logged, step), due in zip(film.rounds, dues, strict=True):
            if self._step < min(due, len(self._thrown)):
                if waiting:
                    cut_s = (waiting[-1].decided_s + logged.shoot_s) / 2
                    self._add_part(film.clip, from_s, cut_s, waiting)
                    from_s, waiting = cut_s, []
                self.draw_until(due)
            waiting.append(replace(logged, due=due))
            self._step = step or self._step
        self._add_part(film.clip, from_s, film.clip.duration_s, waiting)

    def _add_part(
        self, clip: Clip, from_s: float, to_s: float, rounds: Sequence[LoggedRound]
    ) -> None:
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


def _dues(film: _Film) -> list[int]:
    """How many rounds stood before each. A void one was thrown for the next that stood."""
    due, dues = film.last_step, []
    for _, step in reversed(film.rounds):
        dues.append(due := step - 1 if step else due)
    return dues[::-1]


def _as_they_stand(films: Sequence[_Film], game: Game) -> list[_Film]:
    """A later part of a game may have undone or corrected an earlier part's last rounds."""
    settled, limit = [], len(game.rounds)
    for film in reversed(films):
        rounds: list[tuple[LoggedRound, int | None]] = []
        last_step = min(film.last_step, limit)
        for logged, step in reversed(film.rounds):
            if step is None:
                rounds.append((logged, None))
            elif 0 < step <= limit and logged.played == game.rounds[step - 1].throws:
                rounds.append((logged, step))
                limit = step - 1
            else:
                rounds.append((replace(logged, is_undone=True), None))
                last_step = min(last_step, step - 1)
        settled.append(replace(film, rounds=rounds[::-1], last_step=last_step))
    return settled[::-1]


def _assembled(
    films: Sequence[_Film], game: Game | None, names: Sequence[str], people: Sequence[int] = (0, 1)
) -> History:
    timeline = _Timeline(game, names, people)
    for film in _as_they_stand(films, game) if game else films:
        timeline.add_film(film)
    timeline.draw_until(len(game.rounds) if game else 0)
    shots = timeline.shots or [Shot(0, _DRAWN_ROUND_S)]
    return History(shots, timeline.rounds, names, _tick_s(films), game)


def _tick_s(films: Iterable[_Film]) -> float:
    """The pace is not recorded, but the beats give it away."""
    gaps = [b.beat_s - a.beat_s for film in films for (a, _), (b, _) in pairwise(film.rounds)]
    usual_s = median(gaps) if gaps else round_s(Pace.STEADY)
    return TICK_S[min(_PACES, key=lambda pace: abs(round_s(pace) - usual_s))]
