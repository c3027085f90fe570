"""Between the games of Winner stays on: who has stepped up, and whether anybody is there."""

from typing import Any

from rpsinc.play.events import PauseReason
from rpsinc.play.held_signs import READY_HOLD_S
from rpsinc.play.seating import Seating
from rpsinc.play.view import GameView
from vision.detection.signs import Sign

DESERTED_S = 30.0
ABANDONED_S = 15.0  # a game, or a streak, that has been left for this long is given up
_APPLAUSE_S = 2.5  # before the next game may start
_ARRIVED_S, _FLICKER_S = 0.5, 0.4


class Challenge:
    """Watches both sides of the picture. With no `champion`, both are challengers."""

    def __init__(self, seating: Seating, champion: int | None, now: float) -> None:
        self.seating, self._opened_s, self._now = seating, now, now
        self.champion = champion
        self._seen_s: dict[int, float] = {}
        self._empty_s = self._watched_s = now

    def update(self, now: float) -> None:
        """Take in the newest frame."""
        self._now = now
        self.seating.observe(now)
        readings = picture.readings if (picture := self.seating.picture) else ()
        self._seen_s |= {side: now for side, each in enumerate(readings) if each.classified}
        if not self.present:
            self._empty_s = now
        if self.seating.trouble or not self.seating.is_live:
            self._watched_s = now
        if self.champion is not None and self._unseen_s([self.champion]) >= ABANDONED_S:
            self.champion = None

    @property
    def present(self) -> list[int]:
        """The sides that have a hand in view."""
        return [side for side, at_s in self._seen_s.items() if self._now - at_s < _FLICKER_S]

    def readiness(self, side: int) -> float:
        """From 0 to 1. A challenger gives a thumbs-up, and the champion need only be there."""
        if side != self.champion:
            return self.seating.holds[side].progress(Sign.THUMBS_UP, READY_HOLD_S)
        return float(side in self.present)

    @property
    def is_accepted(self) -> bool:
        """Whether the next game should start."""
        is_due = self.seating.is_live and self._now - self._opened_s >= _APPLAUSE_S
        return is_due and all(self.readiness(side) == 1 for side in self.seating.holds)

    @property
    def has_visitor(self) -> bool:
        """Whether a hand has stayed in view for a moment."""
        return self._now - self._empty_s >= _ARRIVED_S + _FLICKER_S

    @property
    def is_deserted(self) -> bool:
        """Whether a working camera has seen no hand for a long while."""
        return self._unseen_s([0, 1]) >= DESERTED_S

    def _unseen_s(self, sides: list[int]) -> float:
        return self._now - max(self._watched_s, *(self._seen_s.get(side, 0) for side in sides))


def is_left_alone(view: GameView[Any]) -> bool:
    """Whether a game is waiting for somebody who may have gone. Open hands can pause it too."""
    if not (view.paused and view.is_live) or view.trouble:
        return False
    readings = view.picture.readings if view.picture else ()
    return view.paused is not PauseReason.ASKED or not any(each.classified for each in readings)
