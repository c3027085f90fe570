"""Habits that an opponent could use, told apart from chance."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.coach.past import Past
from game.opponents.boards import NO_THROW, THUMB, Mask, beats
from game.stock.engine import Game
from game.throws import SHAPES, THROWS, Throw

_FALSE_ALARMS = 0.05  # in one look at a game, shared among all the patterns
_LOOKS = 10  # looking before every round gives chance about this many times the openings
_WORTH_TELLING, _WORTH_EXPECTING = 0.4, 0.5  # a rarer habit is real, but of little use
_DOUBT = 4  # a short run is tempered by this many random throws
_CAPITALS = {"you": "You", "they": "They"}  # a name stays as it was typed
_EACH = np.arange(4)
_SHAPES = _EACH < THUMB


@dataclass(frozen=True)
class Habit:
    """What a player did `times` times in `cases`. `throw` is the one that it foretells, if any."""

    when: str
    did: str
    times: int
    cases: int
    throw: Throw | None

    @property
    def rate(self) -> float:
        """The chance that they keep to it next time."""
        return (self.times + _DOUBT / 3) / (self.cases + _DOUBT)

    def clause(self, who: str) -> str:
        """Such as "After a loss you threw paper 7 times in 10". `who` may be a name."""
        opening = f"{self.when} {who}" if self.when else _CAPITALS.get(who, who)
        return f"{opening} {self.did} {self.times} times in {self.cases}"


@dataclass(frozen=True, eq=False)
class _Pattern:
    when: str
    did: str
    foretold: Mask  # round, throw: those that would keep to it, and none where it does not apply
    throw: Throw | None = None

    @property
    def width(self) -> int:
        """How many throws keep to it at a time."""
        return int(self.foretold.sum(axis=1).max(initial=1))


class _Evidence:
    """A pattern's running counts. Each array holds them as they stood after each round."""

    def __init__(self, pattern: _Pattern, past: Past) -> None:
        foretold, own = pattern.foretold, past.thrown[:, 0]
        applies = foretold.any(axis=1)
        self._pattern, self._cases = pattern, applies.cumsum()
        self._times = foretold[np.arange(len(own)), own].cumsum()
        # A choice between shapes is tried only when a shape is thrown, so that the test is the
        # same whether or not they use thumbs-down.
        is_of_shapes = pattern.width < len(SHAPES) and not foretold[:, THUMB].any()
        self._tries = (applies & (own != THUMB)).cumsum() if is_of_shapes else self._cases
        self._by_chance = pattern.width / len(SHAPES if is_of_shapes else THROWS)
        self._if_sound = (foretold * past.sound[:, 0]).sum(axis=1).cumsum() / self._cases.clip(1)

    @property
    def stands_out(self) -> Mask:
        """A quick first test: nothing within two standard deviations can pass the exact one."""
        usual = self._tries * self._by_chance
        return np.asarray(self._times - usual > 2 * np.sqrt(usual * (1 - self._by_chance)))

    def fluke(self, place: int) -> float:
        """The chance of so many from random throws, or from sound play if that is greater.

        The board often calls for one throw for a while, which is good play and no habit.
        """
        times, if_sound = self._times[place], self._if_sound[place].clip(0.001, 0.999)
        at_random = _tail(times, self._tries[place], self._by_chance)
        return max(at_random, _tail(times, self._cases[place], if_sound))

    def habit(self, place: int, throw: Throw | None) -> Habit:
        """The habit, as it stood after that round."""
        times, cases = int(self._times[place]), int(self._cases[place])
        return Habit(self._pattern.when, self._pattern.did, times, cases, throw)


def noticed_habits(game: Game, side: int) -> list[Habit]:
    """That player's habits that are more than chance, the clearest first."""
    if not game.rounds:
        return []
    past, found = Past.of(game, side), []
    patterns = list(_patterns(past))
    for pattern in patterns:
        evidence = _Evidence(pattern, past)
        habit, fluke = evidence.habit(-1, pattern.throw), evidence.fluke(-1)
        if fluke < _FALSE_ALARMS / len(patterns) and habit.rate > _WORTH_TELLING:
            # A habit that names one throw is of more use than one that only rules some out.
            found.append(((pattern.width, fluke), habit))
    return [habit for _, habit in sorted(found, key=lambda each: each[0])]


def foreseen(past: Past) -> dict[int, Habit]:
    """By a round's index, my habit that foretold one throw for it, going by earlier rounds."""
    patterns = list(_patterns(past))
    limit, best = _FALSE_ALARMS / len(patterns) / _LOOKS, dict[int, Habit]()
    for pattern in (each for each in patterns if each.width == 1):
        evidence = _Evidence(pattern, past)
        applies_next = pattern.foretold[1:].any(axis=1)
        for last in np.flatnonzero(evidence.stands_out[:-1] & applies_next).tolist():
            now = last + 1
            habit = evidence.habit(last, THROWS[pattern.foretold[now].argmax()])
            to_beat = best[now].rate if now in best else _WORTH_EXPECTING
            if habit.rate > to_beat and evidence.fluke(last) < limit:
                best[now] = habit
    return best


def _patterns(past: Past) -> Iterator[_Pattern]:
    own, other = np.vstack(((NO_THROW, NO_THROW), past.thrown[:-1])).T[..., None]
    legal, was_shape = past.boards.legal(), (own != NO_THROW) & (own != THUMB)
    won, lost, tied = beats(own, other), beats(other, own), was_shape & (own == other)
    for when, applies in (
        ("", True),
        ("After a win", won),
        ("After a loss", lost),
        ("After a tie", tied),
        ("After a thumbs-down", own == THUMB),
    ):
        for number, throw in enumerate(THROWS):
            yield _Pattern(
                when, f"threw {throw.spoken}", applies & legal & (number == _EACH), throw
            )
    for when, applies in (("", was_shape), ("After a win", won), ("After a tie", tied)):
        yield _Pattern(when, "threw the same again", applies & (own == _EACH))
    yield _Pattern("After a loss", "changed to another shape", lost & _SHAPES & (own != _EACH))
    yield _Pattern("", "followed the order rock, paper, scissors", was_shape & beats(_EACH, own))
    yield _Pattern("", "followed the order scissors, paper, rock", was_shape & beats(own, _EACH))
    faced_shape = (other != NO_THROW) & (other != THUMB)
    yield _Pattern("", "copied the other player's last throw", faced_shape & (other == _EACH))
    yield _Pattern(
        "", "threw to beat the other player's last throw", faced_shape & beats(_EACH, other)
    )
    yield _Pattern("", "passed up thumbs-down", legal[:, THUMB:] & _SHAPES)


def _tail(times: int, cases: int, rate: float) -> float:
    """The exact chance of at least that many, at that rate."""
    counts = np.arange(1, cases + 1)
    steps = np.log((cases + 1 - counts) / counts * rate / (1 - rate))
    logs = cases * math.log1p(-rate) + np.append(0, steps.cumsum())
    return float(np.exp(logs[times:]).sum())
