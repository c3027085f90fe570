"""The demo's game with no video, which leaves the processor free to watch the real camera."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.throws import Throw
from rpsinc.play.modes.stock import StockMode


@dataclass(frozen=True, kw_only=True)
class ScriptedMode(StockMode):
    """A game between two computer seats, which throw as the `script` says."""

    script: Sequence[Sequence[Throw]]

    def computer_throw(self, side: int, rng: np.random.Generator) -> Throw:
        return self.script[self.step][side]
