"""Reads a recording or any video again, and says what each round was."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from game.rules import CLASSIC, Rules
from game.stock import Game
from game.throws import Throw
from game.typed_game import DEFAULT_NAMES
from models.hand_weights import HandWeights
from rpsinc.errors import AppError
from rpsinc.play.match import BANNED
from rpsinc.play.setup import ReadingSetup
from rpsinc.play.table import Fault, Showing
from rpsinc.storage.recordings import Recording, TapedRound, read_recording, videos_in
from vision.clips import Clip
from vision.frames import Frame
from vision.pipeline import Pipeline
from vision.recogniser import Recogniser
from vision.referee import Verdict
from vision.spotter import spot_beats

Progress = Callable[[str, float], None]
"""Is told what is being done, and how many seconds of the clip have been."""

_LEAD_IN_S = 1.5


@dataclass(frozen=True)
class Footage:
    """A video, and its papers if it is one of our recordings."""

    clip: Clip
    recording: Recording | None

    @classmethod
    def open(cls, path: Path) -> "Footage":
        """The video at `path`, or the only one in that folder."""
        if path.is_dir():
            videos = videos_in(path)
            if len(videos) != 1:
                raise AppError(
                    f"{path} holds {len(videos)} videos. Name one, or compare all with --check."
                )
            path = videos[0]
        recording = read_recording(path)
        return cls(Clip(path, recording.frame_times if recording else ()), recording)


@dataclass(frozen=True)
class ReplayedRound:
    """What is read on one beat now. `step` is how many rounds of the game stand after it."""

    verdict: Verdict
    names: Sequence[str]
    throws: tuple[Throw | None, ...]
    void: str | None
    step: int
    taped: TapedRound | None = None

    @property
    def differs(self) -> bool:
        """Whether the hands now read otherwise than the record of the game has them."""
        return self.taped is not None and self.taped.hand_throws != list(self.verdict.throws)


@dataclass(frozen=True)
class Replay:
    """`game` is None for a lone hand, and for a showdown."""

    rounds: Sequence[ReplayedRound]
    game: Game | None
    names: Sequence[str] = DEFAULT_NAMES
    first_step: int = 0  # a resumed game had rounds before its video began

    @property
    def sides(self) -> int:
        """How many throws a round has."""
        return len(self.rounds[0].throws) if self.rounds else 2


def replay(
    footage: Footage,
    weights: HandWeights,
    progress: Progress,
    *,
    beats: Sequence[float] | None = None,
    setup: ReadingSetup | None = None,
    rules: Rules | None = None,
) -> Replay:
    """Read `footage`. Whatever is not given comes from the recording, or else is the default."""
    clip, recording = footage.clip, footage.recording
    if recording and recording.setups:
        own = recording.setups[0]
        if beats is None and (setup is None or len(setup.profiles) == len(own.profiles)):
            return _replay_recording(clip, recording, weights, progress, setup, rules)
        setup = setup or own
        beats = [each.beat_s for each in recording.rounds] if beats is None else beats
        rules = rules or (recording.game.rules if recording.game else None)
    setup = setup or ReadingSetup()
    if beats is None:
        verdicts = spot_rounds(clip, weights, setup, progress)
    else:
        verdicts = judge_beats(reported(clip.frames(), "Reading", progress), beats, weights, setup)
    return score_verdicts(verdicts, rules or CLASSIC, len(setup.profiles))


def reported(frames: Iterable[Frame], doing: str, progress: Progress) -> Iterator[Frame]:
    """`frames`, telling `progress` of each."""
    for frame in frames:
        progress(doing, frame.time_s)
        yield frame


def judge_beats(
    frames: Iterable[Frame], beats: Sequence[float], weights: HandWeights, setup: ReadingSetup
) -> list[Verdict]:
    """The verdict on each beat, from fresh landmarkers, so that it is the same every time."""
    with closing(Recogniser(weights, setup.posts())) as recogniser:
        return list(Pipeline(recogniser).judge_all(frames, beats))


def spot_rounds(
    clip: Clip, weights: HandWeights, setup: ReadingSetup, progress: Progress
) -> list[Verdict]:
    """Find the beats, then judge them as if they had been given."""
    with closing(Recogniser(weights, setup.posts())) as recogniser:
        spotted = spot_beats(reported(clip.frames(), "Finding throws", progress), recogniser)
    frames = reported(clip.frames(), "Reading", progress)
    verdicts = judge_beats(frames, [beat.time_s for beat in spotted], weights, setup)
    return [
        verdict
        for beat, verdict in zip(spotted, verdicts, strict=True)
        if (any if beat.after_pumping else all)(verdict.throws)
    ]


def score_verdicts(
    verdicts: Iterable[Verdict], rules: Rules, hands: int, names: Sequence[str] = DEFAULT_NAMES
) -> Replay:
    """Play the verdicts as a game. Those after its end change nothing."""
    game = Game(rules)
    rounds = []
    for verdict in verdicts:
        faults = [Fault.of(call.problem) if call.problem else None for call in verdict.calls]
        is_played = hands == 2 and not game.state.finished
        for side, throw in enumerate(verdict.throws):
            if is_played and throw and throw not in game.state.legal_throws(side):
                faults[side] = BANNED
        showing = Showing(verdict.throws, tuple(faults))
        if is_played and showing.counted:
            game = game.play(showing.counted)
        void = showing.void_reason(names)
        rounds.append(ReplayedRound(verdict, names, verdict.throws, void, len(game.rounds)))
    return Replay(rounds, game if hands == 2 else None, names)


def _replay_recording(
    clip: Clip,
    recording: Recording,
    weights: HandWeights,
    progress: Progress,
    setup: ReadingSetup | None,
    rules: Rules | None,
) -> Replay:
    rounds: list[ReplayedRound] = []
    counted = [each.step for each in recording.rounds if each.step]
    step = first_step = counted[0] - 1 if counted else 0
    for number, grouped in groupby(recording.rounds, lambda each: each.setup):
        taped = list(grouped)
        own = recording.setups[number]
        used = setup if setup and len(setup.profiles) == len(own.profiles) else own
        frames = reported(clip.frames(taped[0].beat_s - _LEAD_IN_S), "Reading", progress)
        verdicts = judge_beats(frames, [each.beat_s for each in taped], weights, used)
        for each, verdict in zip(taped, verdicts, strict=True):
            step = each.step or step
            rounds.append(_beside_record(each, verdict, step))
    saved = recording.game
    if saved is None:
        return Replay(rounds, None)
    game = Game(rules or saved.rules)
    for throws in saved.rounds:
        game = game if game.state.finished else game.play(throws)
    rounds = [replace(each, step=min(each.step, len(game.rounds))) for each in rounds]
    return Replay(rounds, game, saved.names, min(first_step, len(game.rounds)))


def _beside_record(taped: TapedRound, verdict: Verdict, step: int) -> ReplayedRound:
    throws = list(taped.throws)
    faults: list[Fault | None] = [None, None]
    for side, call in zip(taped.hand_sides, verdict.calls, strict=False):
        throws[side], faults[side] = call.throw, Fault.of(call.problem) if call.problem else None
    void = Showing(tuple(throws), tuple(faults)).void_reason(taped.names)
    if tuple(throws) == taped.throws:
        void = void or taped.void  # such as a banned throw, or a key that was not pressed
    return ReplayedRound(verdict, taped.names, tuple(throws), void, step, taped)
