"""The test of a Showdown turn."""

from rpsinc.play.modes.showdown import SittingMode
from rpsinc.ui.screens.showdown.duel import DuelScreen
from rpsinc.ui.views.duel_view import HeldPower, at_stake, powers_in


class TurnDuelScreen(DuelScreen[SittingMode]):
    """A turn's test, where each power comes from a trait."""

    def powers_of(self, side: int) -> list[HeldPower]:
        turn = self.view.mode.sitting.open_turn
        return powers_in(turn, side) if turn else []

    def at_stake(self) -> str:
        mode = self.view.mode
        return at_stake(turn, mode.names) if (turn := mode.sitting.open_turn) else ""
