"""The tutorial: four rounds against a teacher, one for each outcome."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from game.stock.engine import Game
from game.stock.rules import QUICK
from game.throws import Throw
from rpsinc.config.seats import Control, Seat
from rpsinc.play.modes.stock import StockMode
from rpsinc.play.rounds import Fault


@dataclass(frozen=True)
class Lesson:
    """What the pupil is asked to throw, what the teacher will, and what it shows."""

    pupil: Throw
    teacher: Throw
    moral: str


LESSONS = (
    Lesson(
        Throw.ROCK, Throw.SCISSORS, "Beat the other shape, and you gain 2 chips of your company."
    ),
    Lesson(
        Throw.THUMBS_DOWN,
        Throw.THUMBS_DOWN,
        "Two thumbs-downs move the black marker. Not twice running!",
    ),
    Lesson(
        Throw.ROCK, Throw.ROCK, "The same shape moves that company up: your chips are worth more."
    ),
    Lesson(Throw.ROCK, Throw.THUMBS_DOWN, "Thumbs-down against your shape costs you 1 chip of it."),
)


@dataclass(frozen=True)
class TutorialMode(StockMode):
    """A stock game to a script. It rests after each round, so that the moral can be read."""

    closing_s = rest_s = 5.0

    @classmethod
    def for_pupil(cls, pupil: Seat) -> Self:
        """The first lesson."""
        return cls((pupil, Seat(name="Teacher", control=Control.COMPUTER)), Game(QUICK))

    @property
    def is_over(self) -> bool:
        return self.step == len(LESSONS)

    @property
    def can_undo(self) -> bool:
        return False

    def computer_throw(self, side: int, rng: np.random.Generator) -> Throw:
        return LESSONS[self.step].teacher

    def objection(self, side: int, throw: Throw) -> Fault | None:
        if side == 1 or self.is_over or throw is (wanted := LESSONS[self.step].pupil):
            return None
        return Fault(f"that was {throw.spoken}", f"Throw {wanted.spoken} this time.")
