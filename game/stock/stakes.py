"""What the next round could do to a player's lead."""

from dataclasses import dataclass, replace

from game.stock.engine import State, play_round
from game.throws import SHAPES, Throw


@dataclass(frozen=True)
class Stake:
    """The change in a player's lead if they throw a shape, and it wins, ties or is raided."""

    win: int
    tie: int
    raid: int
    ending: int | None = None  # if the tie ends the game: 1 won, 0 drawn or -1 lost


def stakes(state: State, side: int) -> list[Stake]:
    """That player's stake on each shape, found by playing each case through the engine."""
    if state.finished:
        return []
    unbarred = replace(state, barred=(False, False))

    def after(own: Throw, other: Throw) -> State:
        return play_round(unbarred, (other, own) if side else (own, other)).state

    def change(own: Throw, other: Throw) -> int:
        return after(own, other).lead(side) - state.lead(side)

    def ending(tied: State) -> int | None:
        return {side: 1, None: 0}.get(tied.winner, -1) if tied.finished else None

    return [
        Stake(
            win=change(shape, next(filter(shape.beats, SHAPES))),
            tie=change(shape, shape),
            raid=0 if state.barred[1 - side] else change(shape, Throw.THUMBS_DOWN),
            ending=ending(after(shape, shape)),
        )
        for shape in SHAPES
    ]
