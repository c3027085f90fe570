"""A person with a gamepad."""

from game.faults import Fault
from game.throws import Throw
from rpsinc.play.sources import Request
from rpsinc.play.sources.keys import KeysSource
from rpsinc.rounds import Answer


class GamepadSource(KeysSource):
    """Of two such seats, the left has the first pad and the right the second. One alone has any."""

    label, no_answer = "Gamepad", Fault.NO_THROW

    @property
    def is_connected(self) -> bool:
        return bool(self._pads)

    def answer(self, request: Request) -> Answer | None:
        for presses in filter(None, self._pads):
            self.press(presses[0])
            presses.clear()
        return super().answer(request)

    @property
    def _pads(self) -> list[list[Throw]]:
        is_alone = [seat.control for seat in self.seats].count(self.seats[self.side].control) == 1
        pads = self.devices.gamepads.items()
        return [presses for number, presses in pads if is_alone or number == self.side]
