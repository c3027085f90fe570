"""Signs that steer the game between rounds: a held thumb, a raised fist."""

from collections.abc import Sequence

from vision.readings import Reading
from vision.signs import Sign

READY_HOLD_S = 0.45
_FLICKER_S = 0.25


class Cues:
    """How long each hand has shown its present sign."""

    def __init__(self, hands: int) -> None:
        self._signs: list[Sign | None] = [None] * hands
        self._since = [0.0] * hands
        self._seen = [0.0] * hands
        self._spent: list[Sign | None] = [None] * hands

    def observe(self, readings: Sequence[Reading]) -> None:
        """Take in the latest frame."""
        if len(readings) != len(self._signs):
            return
        for zone, reading in enumerate(readings):
            sign = reading.sighting.sure_sign if reading.sighting else None
            if sign is None and reading.time_s - self._seen[zone] < _FLICKER_S:
                continue
            if sign is not self._signs[zone]:
                self._signs[zone], self._since[zone] = sign, reading.time_s
                self._spent[zone] = None
            self._seen[zone] = reading.time_s

    def progress(self, zone: int, sign: Sign, hold_s: float) -> float:
        """How much of `hold_s` this hand has held `sign` for, from 0 to 1."""
        if self._signs[zone] is not sign or self._spent[zone] is sign:
            return 0.0
        return min(1.0, (self._seen[zone] - self._since[zone]) / hold_s)

    def all_hold(self, sign: Sign, hold_s: float = READY_HOLD_S) -> bool:
        """Whether every hand has held `sign` that long."""
        zones = range(len(self._signs))
        return bool(zones) and all(self.progress(zone, sign, hold_s) == 1 for zone in zones)

    def spend(self) -> None:
        """Ignore what each hand shows now until it shows something else."""
        self._spent = list(self._signs)
