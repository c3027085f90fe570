"""A game as it happened, on one timeline, and its score with any corrections."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from game.errors import BannedThrowError
from game.faults import Fault
from game.opponents.analysis import turning_points, winning_chances
from game.opponents.levels import Opponent
from game.showdown.duel import Duel, DuelRound
from game.showdown.sitting import Sitting, Turn
from game.stock.engine import Game, play_round
from rpsinc.fault_words import why_void
from rpsinc.replay.cursor import EPSILON_S
from rpsinc.reports import standing, throws_text
from rpsinc.rounds import Round, Thrown
from vision.capture.clips import Clip


@dataclass(frozen=True)
class Shot:
    """A stretch of the timeline: part of a clip, or with none, drawn hands."""

    start_s: float
    length_s: float
    clip: Clip | None = None
    from_s: float = 0.0  # where in the clip it starts

    def in_clip(self, time_s: float) -> float:
        """The clip's position at that time, kept within the shot."""
        return self.from_s + min(max(time_s - self.start_s, 0), self.length_s)


@dataclass(frozen=True)
class Entry:
    """A round's place in a history. Its two times are on the timeline, not in the video."""

    round: Round
    shoot_s: float
    decided_s: float
    shot: Shot = field(default=Shot(0, 0))
    is_undone: bool = False
    due: int = 0  # how many moves of the game came before it
    # The history works these out as it scores the game.
    number: int = 0  # its place in the history
    counts: bool = False
    step: int = 0  # how many rounds of the stock game count after it

    @property
    def video(self) -> Path | None:
        """The video file that the round is in, if any."""
        return self.shot.clip.path if self.shot.clip else None

    @property
    def throws(self) -> Thrown:
        """What was thrown, with any correction."""
        return self.round.true_throws

    @property
    def is_corrected(self) -> bool:
        """Whether it is no longer as it was first read."""
        return self.throws != self.round.throws


@dataclass(frozen=True)
class TurnSoFar:
    """A sitting's test at one moment: the turn, its number from 0, and its rounds so far."""

    turn: Turn
    number: int
    names: Sequence[str]
    opening: Duel
    rounds: Sequence[DuelRound]

    @property
    def duel(self) -> Duel:
        """The duel after those rounds."""
        return self.rounds[-1].duel if self.rounds else self.opening


@dataclass(frozen=True, eq=False)
class History:
    """A stock game, a sitting, or a lone hand's throws. `played` is the game as it ended."""

    shots: Sequence[Shot]
    as_played: Sequence[Entry]  # without the later `corrections`
    names: Sequence[str]
    tick_s: float
    played: Game | None = None
    sitting: Sitting | None = None
    computers: Sequence[Opponent | None] = (None, None)
    tiebreak_winner: int | None = None
    game_id: str | None = None
    corrections: Mapping[int, Thrown] = field(default_factory=dict)  # by each round's number
    warnings: Sequence[str] = ()

    @property
    def length_s(self) -> float:
        """How long the timeline is."""
        return self.shots[-1].start_s + self.shots[-1].length_s

    @property
    def videos(self) -> list[Path]:
        """The video files that its shots come from."""
        return list(dict.fromkeys(shot.clip.path for shot in self.shots if shot.clip))

    @property
    def rounds(self) -> list[Entry]:
        """Every beat, whether it counts or not, with every correction."""
        return self._scoring[0]

    @cached_property
    def counted(self) -> Sequence[Entry]:
        """The rounds that count."""
        return [each for each in self.rounds if each.counts]

    @property
    def game(self) -> Game | None:
        """The stock game with every correction. That may leave it unfinished."""
        return self._scoring[1]

    @property
    def winner(self) -> int | None:
        """Who won the stock game, on points or by a tiebreak."""
        if not (self.game and self.game.state.finished):
            return None
        on_points = self.game.state.winner
        return self.tiebreak_winner if on_points is None else on_points

    @cached_property
    def chances(self) -> list[float]:
        """The first player's chance of winning, at the start and after each counted round."""
        return winning_chances(self.game.states) if self.game else []

    @cached_property
    def turning_points(self) -> list[Entry]:
        """The rounds that swung the game most, or that took a test."""
        counted = self.counted
        if self.game:
            return [counted[step - 1] for step in turning_points(self.chances)]
        tests = ((each, self.test_at(each, is_after=True)) for each in counted)
        last_thrown = {test.number: each for each, test in tests if test}
        sitting = self.sitting
        return [each for n, each in last_thrown.items() if sitting and sitting.outcome(n)]

    @property
    def ending(self) -> str:
        """How the stock game came out, in a sentence."""
        if self.game is None:
            return ""
        said = standing(self.game.state, self.names)
        if self.winner is not None and self.game.state.winner is None:
            return f"{said} {self.names[self.winner]} wins the showdown."
        return said

    def corrected(self, number: int, throws: Thrown | None) -> "History":
        """A copy with that round corrected to `throws`. None removes its correction."""
        played, others = self.as_played[number].round, dict(self.corrections)
        others.pop(number, None)
        may_now_count = played.is_void and throws and all(throws)
        if throws and (throws != played.true_throws or may_now_count):
            others[number] = throws
        return replace(self, corrections=others)

    def shot_at(self, time_s: float) -> Shot:
        """What is on show at that time."""
        return self.shots[max(0, bisect_right(self.shots, time_s, key=lambda s: s.start_s) - 1)]

    def decided_by(self, time_s: float) -> int:
        """How many rounds have been decided at that time."""
        return bisect_right(self.as_played, time_s + EPSILON_S, key=lambda each: each.decided_s)

    def game_at(self, step: int) -> Game | None:
        """The stock game after `step` rounds."""
        return self.game and replace(self.game, rounds=self.game.rounds[:step], conceded_by=None)

    def test_at(self, entry: Entry, *, is_after: bool) -> TurnSoFar | None:
        """The test that a round of a sitting was thrown for, just before it or after.

        Banked wins are not filmed, so those that end a test come with its last throw.
        """
        if (sitting := self.sitting) is None:
            return None
        due = entry.due
        for number, turn in enumerate(sitting.turns):
            if due < len(turn.moves) or number == len(sitting.turns) - 1:
                rounds, is_played = sitting.rounds(number), is_after and entry.counts
                if not is_played or any(each.throws for each in rounds[due + 1 :]):
                    rounds = rounds[: due + is_played]
                opening = sitting.opening(turn, number)
                return TurnSoFar(turn, number, sitting.names(turn), opening, rounds)
            due -= len(turn.moves)
        return None

    def news(self, entry: Entry) -> str:
        """What a round did, in a sentence."""
        if entry.round.is_void:
            return f"Not counted. {why_void(entry.round)}."
        thrown = throws_text(entry.throws).capitalize()
        if not entry.counts:
            return f"{thrown}: undone." if entry.is_undone else f"{thrown}: it changed nothing."
        if self.game:
            return self.game.rounds[entry.step - 1].event.sentence(self.names)
        if (test := self.test_at(entry, is_after=True)) and test.rounds:
            last = max((n for n, each in enumerate(test.rounds) if each.throws), default=0)
            return " ".join(each.sentence(test.names) for each in test.rounds[last:])
        return thrown

    @cached_property
    def _scoring(self) -> tuple[list[Entry], Game | None]:
        """Score the game again with its corrections. A sitting's outcomes never change."""
        entries, played = list[Entry](), []
        state = self.played.opening if self.played else None
        for number, entry in enumerate(self.as_played):
            round_ = entry.round
            if throws := self.corrections.get(number):
                unthrown = tuple(None if each else Fault.NO_THROW for each in throws)
                faults = unthrown if state else round_.faults
                round_ = replace(round_, corrected=throws, faults=faults)
            counts = not (round_.is_void or entry.is_undone or (state and state.finished))
            if state and counts:
                first, second = filter(None, round_.true_throws)
                try:
                    played.append(play_round(state, (first, second)))
                    state = played[-1].state
                except BannedThrowError as error:
                    twice = Fault.THUMBS_DOWN_TWICE
                    faults = (None, twice) if error.player else (twice, None)
                    counts, round_ = False, replace(round_, faults=faults)
            step = len(played)
            entries.append(replace(entry, round=round_, number=number, counts=counts, step=step))
        if not (self.played and state):
            return entries, None
        conceded_by = None if state.finished else self.played.conceded_by
        return entries, replace(self.played, rounds=tuple(played), conceded_by=conceded_by)
