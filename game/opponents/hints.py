"""A throw to try, and why, in words that a child can follow."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.opponents.boards import Boards
from game.opponents.values import Values
from game.stock.engine import State, play_round
from game.stock.stakes import stakes
from game.throws import SHAPES, THROWS, Throw

Mix = dict[Throw, float]


@dataclass(frozen=True)
class Hint:
    """The best mix of throws, and one sentence on why its likeliest throw is good."""

    mix: Mix
    why: str

    @property
    def throw(self) -> Throw:
        """The throw to try."""
        return max(self.mix, key=self.mix.__getitem__)


def hint(state: State, side: int) -> Hint:
    """Advice from the board alone. It knows nothing of the other side's sealed throw."""
    solution = Values.for_rules(state.rules).solution(Boards.of([state]).seen_by(side))
    mine, theirs = (
        dict(zip(THROWS, mix[0].tolist(), strict=True)) for mix in (solution.mine, solution.theirs)
    )
    best = max(mine, key=mine.__getitem__)
    return Hint(mine, next(_reasons(state, side, best, theirs)))


def _reasons(state: State, side: int, best: Throw, theirs: Mix) -> Iterator[str]:
    """The true reasons to throw `best`, the strongest first."""
    name = best.spoken
    winners = {throw: _winner_if_tied(state, throw) for throw in THROWS}
    if winners.pop(best) == side:
        yield f"Try {name}, because if they throw it too, the game ends and you win."
    for throw, winner in winners.items():
        other = throw.spoken
        if winner == 1 - side:
            yield f"Try {name}, because a tie on {other} would end the game, and you would lose."
        elif winner == side:
            yield f"Try {name}, because they fear a {other} tie, where the game ends and you win."
    if best is Throw.THUMBS_DOWN:
        if any(state.chips[1 - side]) and state.rules.chips_lost:
            yield f"Try {name}, because it can knock out a chip of theirs, and yours stay safe."
        yield f"Try {name}, because it can never be beaten."
    yield from _shape_reasons(state, side, best, theirs)


def _shape_reasons(state: State, side: int, best: Throw, theirs: Mix) -> Iterator[str]:
    place, prey = SHAPES.index(best), next(filter(best.beats, SHAPES))
    mine = stakes(state, side)
    if mine[place].tie > 0 and state.chips[side][place] > state.chips[1 - side][place]:
        yield f"Try {best}, because you have more {best} chips, so even a tie helps you."
    if mine[SHAPES.index(prey)].tie < 0:
        yield f"Try {best}, because they want {prey} to go up, and {best} beats {prey}."
    if state.prices[place] == max(state.prices) > min(state.prices):
        yield f"Try {best}, because no other chips are worth more."
    if theirs[prey] > 0.4:
        yield f"Try {best}, because it beats {prey}, which is a good throw for them."
    if len(set(mine)) == 1:
        yield f"Try {best}, because all three shapes pay you the same just now."
    points = mine[place].win
    yield f"Try {best}, because a win with it gives you {points} point{'s' * (points != 1)}."


def _winner_if_tied(state: State, throw: Throw) -> int | None:
    can_tie = throw in SHAPES or not any(state.barred)
    return play_round(state, (throw, throw)).state.winner if can_tie else None
