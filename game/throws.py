"""The four throws."""

from enum import StrEnum


class Throw(StrEnum):
    """What a player shows on the beat. The three shapes also name the companies."""

    ROCK = "rock"
    PAPER = "paper"
    SCISSORS = "scissors"
    THUMBS_DOWN = "thumbs_down"

    @property
    def spoken(self) -> str:
        """The throw's name in a sentence."""
        return self.value.replace("_", "-")

    def beats(self, other: "Throw") -> bool:
        """Whether this shape beats that shape. Thumbs-down neither beats nor is beaten."""
        return _VICTIMS.get(self) is other


THROWS = tuple(Throw)
SHAPES = (Throw.ROCK, Throw.PAPER, Throw.SCISSORS)
_VICTIMS = {Throw.ROCK: Throw.SCISSORS, Throw.PAPER: Throw.ROCK, Throw.SCISSORS: Throw.PAPER}
