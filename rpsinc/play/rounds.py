"""The result of a round, and the one rule for what voids it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from game.throws import Throw
from rpsinc.config.seats import Control, Seat, sides_with
from vision.detection.problems import Problem
from vision.detection.signs import Sign
from vision.referee.verdicts import BeatVerdict, HandVerdict


@dataclass(frozen=True)
class Fault:
    """A reason that one side's throw does not count."""

    reason: str
    advice: str
    is_absence: bool = False  # nobody was seen to throw

    @classmethod
    def of(cls, problem: Problem) -> "Fault":
        """The fault for an unread hand."""
        return cls(problem.reason, problem.advice, problem in {Problem.NO_HAND, Problem.NO_PICTURE})


NO_KEY = Fault("no key pressed", "Press your key during the countdown.")


@dataclass(frozen=True)
class RoundResult:
    """What each side threw in one round, and any faults, which make it void."""

    seats: tuple[Seat, ...]
    throws: tuple[Throw | None, ...]
    faults: tuple[Fault | None, ...] = (None, None)
    verdict: BeatVerdict | None = None

    @classmethod
    def judged(
        cls,
        seats: tuple[Seat, ...],
        sealed: Mapping[int, Throw],
        verdict: BeatVerdict | None,
        objection: Callable[[int, Throw], Fault | None],
    ) -> "RoundResult":
        """A round is void if a hand is unread, a key is missing, or the mode objects to a throw."""
        hands = _by_side(seats, verdict)

        def outcome(side: int) -> tuple[Throw | None, Fault | None]:
            hand = hands.get(side)
            if throw := hand.throw if hand else sealed.get(side):
                return throw, objection(side, throw)
            return None, Fault.of(hand.problem) if hand and hand.problem else NO_KEY

        throws, faults = zip(*map(outcome, range(len(seats))), strict=True)
        return cls(seats, throws, faults, verdict)

    @property
    def is_void(self) -> bool:
        """Whether the round must be thrown again."""
        return any(self.faults)

    @property
    def void_reason(self) -> str | None:
        """Whose throw failed and why, or None if the round stands."""
        named = zip(self.seats, self.faults, strict=False)
        return "; ".join(f"{seat.name}: {fault.reason}" for seat, fault in named if fault) or None

    @property
    def absent(self) -> set[int]:
        """The sides whose hands were not seen."""
        return {side for side, fault in enumerate(self.faults) if fault and fault.is_absence}

    def hand(self, side: int) -> HandVerdict | None:
        """The referee's verdict on that side, if it threw by hand."""
        return _by_side(self.seats, self.verdict).get(side)

    def is_stop_sign(self, side: int) -> bool:
        """Whether that side only held a palm up, and threw nothing."""
        hand = self.hand(side)
        return bool(hand and hand.problem is Problem.NOT_THROWN and hand.sign is Sign.PAPER)

    def is_secret(self, side: int) -> bool:
        """Whether that side's throw was sealed and, the round being void, is never shown."""
        return self.is_void and not self.faults[side] and self.hand(side) is None

    def can_correct(self, side: int) -> bool:
        """Whether that side may say what it really threw. A key against a hand may not."""
        control = Control.HAND if sides_with(Control.HAND, self.seats) else Control.KEYS
        return not self.is_secret(side) and self.seats[side].control is control

    def public(self) -> "RoundResult":
        """The result without its secret throws."""
        if not self.is_void:
            return self
        shown = (None if self.is_secret(side) else each for side, each in enumerate(self.throws))
        return replace(self, throws=tuple(shown))


def _by_side(seats: Sequence[Seat], verdict: BeatVerdict | None) -> dict[int, HandVerdict]:
    return dict(zip(sides_with(Control.HAND, seats), verdict.hands, strict=True)) if verdict else {}
