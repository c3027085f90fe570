"""Between games, when hands only steer."""

from dataclasses import dataclass

from rpsinc.play.modes.mode import Mode


@dataclass(frozen=True)
class WaitingMode(Mode):
    """No round is ever thrown. The controller only watches which signs are held."""

    settling_s, is_disputable = 1.0, False

    @property
    def is_over(self) -> bool:
        return True
