"""Plays a video's verdicts through a controller, and says what each round was."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from calibration.profile import Profile
from game.stock.engine import Game
from game.stock.rules import CLASSIC, Rules
from game.stock.typed_game import DEFAULT_NAMES
from game.throws import Throw
from models.hand_weights import HandWeights
from rpsinc.config.reading import ReadingSetup
from rpsinc.config.seats import Control, Seat
from rpsinc.play.modes.mode import Mode
from rpsinc.play.modes.showdown import DuelMode
from rpsinc.play.modes.stock import StockMode
from rpsinc.replay.feeder import VerdictFeeder
from rpsinc.replay.footage import Footage, Progress
from rpsinc.storage.recordings import RecordedRound, Recording
from vision.referee.verdicts import BeatVerdict


@dataclass(frozen=True)
class ReplayedRound:
    """What is read on one beat now. `step` is how many rounds of the game stand after it."""

    verdict: BeatVerdict
    names: Sequence[str]
    throws: tuple[Throw | None, ...]
    void: str | None
    step: int
    recorded: RecordedRound | None = None

    @property
    def differs(self) -> bool:
        """Whether the hands now read otherwise than the record of the game has them."""
        return self.recorded is not None and self.recorded.hand_throws != list(self.verdict.throws)


@dataclass(frozen=True)
class Replay:
    """A video's rounds. `game` is None for a lone hand, and for a showdown."""

    rounds: Sequence[ReplayedRound]
    game: Game | None
    names: Sequence[str] = DEFAULT_NAMES


ReadFootage = Callable[[Footage, Progress], Replay]
"""`replay`, with its choices made."""


def replay(
    footage: Footage,
    weights: HandWeights,
    progress: Progress,
    *,
    beats: Sequence[float] | None = None,
    hands: int | None = None,
    profiles: Sequence[Profile] = (),
    rules: Rules | None = None,
    strict: bool = False,
) -> Replay:
    """Read `footage`. Whatever is not given comes from the recording, or else is the default."""
    has_given_beats = beats is not None

    def setup_at(beat_s: float, count: int) -> tuple[float, ReadingSetup]:
        setup = footage.setup_at(beat_s, count)
        if strict or has_given_beats:
            setup = setup.model_copy(update={"strict": strict})
        if 0 < len(profiles) <= count:
            given = (*profiles, *[None] * (count - len(profiles)))
            setup = setup.model_copy(update={"profiles": given})
        return beat_s, setup

    recording, own_hands = footage.recording, None
    if recording and recording.setups:
        own_hands = len(recording.setups[0].profiles)
        if beats is None and hands in {None, own_hands}:
            recorded = (setup_at(each.beat_s, len(each.hand_sides)) for each in recording.rounds)
            return _beside_record(recording, footage.judge(recorded, weights, progress), rules)
        beats = [each.beat_s for each in recording.rounds] if beats is None else beats
        rules = rules or (recording.game.rules if recording.game else None)
    count = hands or own_hands or 2
    if beats is None:
        verdicts = footage.spot(setup_at(0, count)[1], weights, progress)
    else:
        verdicts = footage.judge((setup_at(each, count) for each in beats), weights, progress)
    seats = tuple(Seat(name=name) for name in DEFAULT_NAMES[:count])
    return score_verdicts(verdicts, rules or CLASSIC, seats)


def score_verdicts(
    verdicts: Iterable[BeatVerdict], rules: Rules, seats: tuple[Seat, ...]
) -> Replay:
    """Play the verdicts as a game. A lone hand's, and those after the end, change nothing."""
    stock, scoreless = VerdictFeeder(StockMode(seats, Game(rules))), VerdictFeeder(Mode(seats))
    has_game, names, rounds = len(seats) == 2, stock.mode.names, []
    for verdict in verdicts:
        result = (stock if has_game and not stock.mode.is_over else scoreless).play(verdict)
        void = result.void_reason
        rounds.append(ReplayedRound(verdict, names, result.throws, void, stock.mode.step))
    return Replay(rounds, stock.mode.game if has_game else None, names)


def _beside_record(
    recording: Recording, verdicts: Sequence[BeatVerdict], rules: Rules | None
) -> Replay:
    """The stored game stands, whatever is read now."""
    saved = recording.game
    games = []  # after each round, from none on
    if saved:
        games.append(Game(rules or saved.rules, start=saved.start(rules or saved.rules)))
    for throws in saved.rounds if saved else ():
        if not games[-1].state.finished:
            games.append(games[-1].play(throws))
    last_step = max(len(games) - 1, 0)
    step = min([last_step, *(e.step - 1 for e in recording.rounds if e.step)])
    rounds = []
    for recorded, verdict in zip(recording.rounds, verdicts, strict=True):
        before = games[min((recorded.step or step + 1) - 1, last_step)] if games else None
        step = min(recorded.step or step, last_step)
        throws_now, void = _read_again(recorded, verdict, before)
        rounds.append(ReplayedRound(verdict, recorded.names, throws_now, void, step, recorded))
    if saved and saved.conceded_by is not None and not games[-1].state.finished:
        games[-1] = games[-1].concede(saved.conceded_by)
    return Replay(rounds, games[-1], saved.names) if saved else Replay(rounds, None)


def _read_again(
    recorded: RecordedRound, verdict: BeatVerdict, game: Game | None
) -> tuple[tuple[Throw | None, ...], str | None]:
    """The throws of a recorded round as they read now, and why that would void it."""
    hands = dict(zip(recorded.hand_sides, verdict.throws, strict=True))
    throws = tuple(hands.get(*stored) for stored in enumerate(recorded.throws))
    if throws == recorded.throws and all(verdict.throws):
        return throws, recorded.void  # it knows best: the board under an undone round is not stored
    seats = tuple(
        Seat(name=name, control=Control.HAND if side in hands else Control.KEYS)
        for side, name in enumerate(recorded.names)
    )
    mode: Mode = DuelMode(seats)
    if game:
        mode = Mode(seats) if game.state.finished else StockMode(seats, game)
    pressed = [side for side, throw in enumerate(throws) if throw and side not in hands]
    return throws, VerdictFeeder(mode).play(verdict, pressed).void_reason
