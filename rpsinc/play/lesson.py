"""The tutorial: four rounds against a teacher, one for each outcome."""

from dataclasses import dataclass

from game.rules import QUICK
from game.stock import Game
from game.throws import Throw
from rpsinc.play.seats import Control, Seat
from rpsinc.play.table import Fault, Showing


@dataclass(frozen=True)
class Step:
    """What the pupil is asked to throw, what the teacher will, and what it shows."""

    pupil: Throw
    teacher: Throw
    moral: str


STEPS = (
    Step(Throw.ROCK, Throw.SCISSORS, "Beat the other shape, and you gain 2 chips of your company."),
    Step(
        Throw.THUMBS_DOWN,
        Throw.THUMBS_DOWN,
        "Two thumbs-downs move the black marker. Not twice running!",
    ),
    Step(
        Throw.ROCK, Throw.ROCK, "The same shape moves that company up: your chips are worth more."
    ),
    Step(Throw.ROCK, Throw.THUMBS_DOWN, "Thumbs-down against your shape costs you 1 chip of it."),
)


class Lesson:
    """A `Contest` that waits after each round, so that its moral can be read."""

    can_undo = False

    def __init__(self, pupil: Seat) -> None:
        self.seats = pupil, Seat(name="Teacher", control=Control.COMPUTER)
        self.game = Game(QUICK)
        self.wants_round = True

    @property
    def step(self) -> Step | None:
        """The round to throw next; None when all are done."""
        done = len(self.game.rounds)
        return STEPS[done] if done < len(STEPS) else None

    def computer_throw(self, side: int) -> Throw:  # noqa: ARG002
        """The teacher's part."""
        return STEPS[len(self.game.rounds)].teacher

    def objection(self, side: int, throw: Throw) -> Fault | None:
        """Anything but the throw that was asked for."""
        if side == 1 or self.step is None or throw is self.step.pupil:
            return None
        return Fault(f"that was {throw.spoken}", f"Throw {self.step.pupil.spoken} this time.")

    def enter(self, showing: Showing) -> None:
        """Play the round, if it was the right one."""
        if showing.counted:
            self.game, self.wants_round = self.game.play(showing.counted), False

    def undo(self) -> None:
        """A lesson only goes forward."""
