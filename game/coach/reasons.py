"""Why one throw was better than another, in a sentence that the board bears out."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.coach.habits import Habit
from game.stock.engine import State, play_round
from game.stock.events import ChipsLost, ChipsWon, CompanyAdvanced
from game.throws import SHAPES, Throw


class _Effect(NamedTuple):
    gain: float  # how good it looks to somebody who reads the words
    words: str


def reason(
    state: State,
    side: int,
    thrown: Throw,
    better: Throw,
    telling: Sequence[Throw],
    habit: Habit | None,
) -> str:
    """Both throws against one of the `telling` ones: those of theirs that favour `better`.

    It takes the first where the difference is plain to see, and not only in the long run.
    """
    effects = {
        theirs: [_effect(state, side, own, theirs) for own in (better, thrown)]
        for theirs in telling
    }
    theirs = max(effects, key=lambda each: effects[each][0].gain > effects[each][1].gain)
    good, bad = effects[theirs]
    opening = f"They had reason to throw {theirs.spoken}. Against that,"
    if habit and habit.throw is theirs:
        opening = f"{habit.clause('they')}, so expect {theirs.spoken}:"
    elif habit:
        opening = f"They may still throw {theirs.spoken}, and then"
    return f"{opening} {better.spoken} {good.words}, but {thrown.spoken} {bad.words}."


def _effect(state: State, side: int, own: Throw, theirs: Throw) -> _Effect:
    played = play_round(state, (theirs, own) if side else (own, theirs))
    after = played.state
    if after.finished:
        endings = {side: (math.inf, "wins"), 1 - side: (-math.inf, "loses"), None: (0, "draws")}
        gain, verb = endings[after.winner]
        return _Effect(gain, f"{verb} the game")
    gain = after.lead(side) - state.lead(side)
    points = f"{abs(gain)} point{'s' * (abs(gain) != 1)}"
    match played.event:
        case ChipsWon(player):
            return _Effect(gain, f"{'wins you' if player == side else 'gives them'} {points}")
        case ChipsLost(player, _, count):
            loss = f"costs {'you' if player == side else 'them'} {points}"
            return _Effect(gain, loss if count else "scores nothing")
        case CompanyAdvanced(company):
            place = SHAPES.index(company)
            if lead := state.chips[side][place] - state.chips[1 - side][place]:
                words = f"moves up a company where {'you' if lead > 0 else 'they'} hold more chips"
                return _Effect(gain or math.copysign(0.5, lead), words)
            return _Effect(0, "only moves its company up")
    return _Effect(0, "only moves the black marker")
