"""How far each part of a zone has just moved up or down. It sees a pump that MediaPipe loses."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vision.detection.hands import Hand

_BESIDE_PALMS, _ABOVE_PALMS, _BELOW_PALMS = 1.3, 3.0, 1.2
_LEAST_MOVING = 0.1  # in square palms


@dataclass(frozen=True, eq=False)
class Flow:
    """The cells that changed since the frame before: where each is, and how far it came down."""

    places: NDArray[np.float32]
    falls: NDArray[np.float32]
    cell_px: float

    def fall_towards(self, hand: Hand) -> float:
        """In palms, of whatever moved in the column where `hand` is pumped. Rising is negative."""
        right, down = ((self.places - hand.palm_centre) / hand.palm_size).T
        near = (np.abs(right) < _BESIDE_PALMS) & (down > -_ABOVE_PALMS) & (down < _BELOW_PALMS)
        if near.sum() * self.cell_px**2 < _LEAST_MOVING * hand.palm_size**2:
            return 0.0
        return float(self.falls[near].mean()) / hand.palm_size
