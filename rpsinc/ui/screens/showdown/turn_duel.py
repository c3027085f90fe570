"""The test of a Showdown turn."""

from collections.abc import Sequence

from rpsinc.play.modes.showdown import SittingMode
from rpsinc.play.view import GameView
from rpsinc.ui.screens.showdown.duel import DuelScreen
from rpsinc.ui.views.duel_view import HeldPower, powers_in


class TurnDuelScreen(DuelScreen[SittingMode]):
    """A turn's test, where each power comes from a trait."""

    def powers_of(self, side: int) -> list[HeldPower]:
        turn = self.view.mode.sitting.open_turn
        return powers_in(turn, side) if turn else []

    def ticker(self, view: GameView[SittingMode]) -> Sequence[str]:
        return [f"TURN {len(view.mode.sitting.turns)}", *super().ticker(view)[1:]]
