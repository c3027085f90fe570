"""What people are told about each fault."""

from typing import TYPE_CHECKING, NamedTuple

from game.faults import Fault

if TYPE_CHECKING:  # it loads OpenCV, which would delay every command
    from rpsinc.rounds import Round


class FaultWords(NamedTuple):
    """A short label for the stage, and a sentence on what to do."""

    label: str
    advice: str

    @property
    def message(self) -> str:
        """Both together."""
        return f"{self.label.capitalize()}. {self.advice}"


_WORDS = {
    Fault.NO_HAND: ("no hand in view", "Hold your hand up in your part of the picture."),
    Fault.NO_PICTURE: ("no picture on “shoot”", "Check the camera."),
    Fault.TOO_DARK: ("too dark", "Turn on a light, or face a window."),
    Fault.TOO_FAR: ("too far away", "Bring your hand closer to the camera."),
    Fault.OUT_OF_FRAME: ("out of frame", "Keep your whole hand in the picture."),
    Fault.UNCLEAR: ("hard to read", "Turn your hand so that the camera sees its side."),
    Fault.MOVING: ("still moving", "Hold your throw still for a moment."),
    Fault.LATE: ("too late", "Land your throw on “shoot”."),
    Fault.NOT_THROWN: ("held, not thrown", "Move your hand as you throw, or turn on still throws."),
    Fault.NO_SUCH_THROW: (
        "not one of the four throws",
        "Throw rock, paper, scissors or thumbs-down.",
    ),
    Fault.THUMBS_UP: ("thumbs-up is not a throw", "For rock, tuck your thumb in."),
    Fault.NO_KEY: ("no key pressed", "Press your key during the countdown."),
    Fault.NO_THROW: ("no throw", "Choose your throw before “shoot”."),
    Fault.THUMBS_DOWN_TWICE: (
        "thumbs-down twice running",
        "Throw rock, paper or scissors this time.",
    ),
    Fault.THUMBS_DOWN_BARRED: ("thumbs-down is no throw here", "Throw rock, paper or scissors."),
}


def words_for(fault: Fault) -> FaultWords:
    """The label and the advice for a fault."""
    return FaultWords(*_WORDS[fault])


def why_void(round_: "Round") -> str | None:
    """Whose throw failed and why, or None if the round is not void."""
    named = zip(round_.names, round_.faults, strict=False)
    return "; ".join(f"{name}: {words_for(fault).label}" for name, fault in named if fault) or None
