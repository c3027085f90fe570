"""Many boards at once, as arrays. Tests check that its rules match the engine's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from game.stock.engine import Game, State, Throws
from game.stock.rules import Rules
from game.throws import THROWS

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

THUMB = 3
NO_THROW = -1
MINE, THEIRS = np.divmod(np.arange(16), 4)
"""Every pair of throws, in the order of a flattened 4 by 4 matrix."""


def numbered(rounds: Sequence[Throws]) -> Ints:
    """A row for each round, with each throw as its place in `THROWS`."""
    numbers = [[THROWS.index(throw) for throw in throws] for throws in rounds]
    return np.array(numbers, np.int64).reshape(-1, 2)


def beats(throw: Ints, other: Ints) -> Mask:
    """Where `throw` is a shape that beats the shape `other`."""
    return np.asarray((throw < THUMB) & (other < THUMB) & ((throw - other) % 3 == 1))


def _effects(player_throw: Ints, other_throw: Ints) -> tuple[Ints, Ints]:
    company = np.eye(4, dtype=np.int64)[player_throw, :THUMB]
    won, hit = beats(player_throw, other_throw), other_throw == THUMB
    return company * won[:, None], company * hit[:, None]


_WON, _HIT = np.stack((_effects(MINE, THEIRS), _effects(THEIRS, MINE)), axis=2)
_RISEN = np.eye(4, dtype=np.int64)[MINE] * (MINE == THEIRS)[:, None]


@dataclass(frozen=True, eq=False)
class Boards:
    """A row for each game, seen by its player 0: "me". Throws are numbered as in `THROWS`."""

    rules: Rules
    spaces: Ints  # game, marker
    chips: Ints  # game, player, company
    last: Ints  # game, player: the previous round's throw
    rounds: int = 0
    most_chips: int | None = None  # a cap, only for rule sets small enough to solve exactly

    @classmethod
    def start(cls, rules: Rules, count: int) -> "Boards":
        """New games."""
        return cls.of([State(rules)]).take(np.zeros(count, np.int64))

    @classmethod
    def of(cls, states: Sequence[State]) -> "Boards":
        """These states. Of the last throws, only a thumbs-down is known."""
        last = np.where([state.barred for state in states], THUMB, NO_THROW)
        spaces, chips = [s.spaces for s in states], [s.chips for s in states]
        return cls(states[0].rules, np.array(spaces, np.int64), np.array(chips, np.int64), last)

    @classmethod
    def after(cls, game: Game, rounds: int) -> "Boards":
        """One board: `game` after that many rounds."""
        if rounds == 0:
            return cls.of([game.opening])
        played = game.rounds[rounds - 1]
        last = numbered([played.throws])
        return replace(cls.of([played.state]), last=last, rounds=rounds)

    def __len__(self) -> int:
        return len(self.spaces)

    @property
    def finished(self) -> Mask:
        """Which games have ended."""
        return np.asarray((self.spaces == self.rules.last_space).any(axis=1))

    @property
    def margins(self) -> Ints:
        """My score less theirs."""
        prices = np.array(self.rules.values)[self.spaces[:, :THUMB] - 1]
        return np.asarray(np.einsum("gc,gc->g", self.chips[:, 0] - self.chips[:, 1], prices))

    def legal(self, player: int = 0) -> Mask:
        """For each game, which throws that player may make."""
        return np.asarray((np.arange(4) < THUMB) | (self.last[:, player, None] != THUMB))

    def seen_by(self, player: int) -> "Boards":
        """The same games with that player as "me"."""
        if player == 0:
            return self
        return replace(self, chips=self.chips[:, ::-1], last=self.last[:, ::-1])

    def take(self, rows: Ints | Mask) -> "Boards":
        """Some of the games."""
        return replace(self, spaces=self.spaces[rows], chips=self.chips[rows], last=self.last[rows])

    def step(self, mine: Ints, theirs: Ints) -> "Boards":
        """The boards after one round each."""
        pair = 4 * mine + theirs
        change = _WON * self.rules.chips_won - _HIT * self.rules.chips_lost
        return replace(
            self,
            spaces=self.spaces + _RISEN[pair],
            chips=(self.chips + change[pair]).clip(0, self.most_chips),
            last=np.stack((mine, theirs), axis=1),
            rounds=self.rounds + 1,
        )

    def successors(self) -> "Boards":
        """Sixteen boards for each: one for every pair of throws, legal or not."""
        count = len(self)
        repeated = self.take(np.repeat(np.arange(count), 16))
        return repeated.step(np.tile(MINE, count), np.tile(THEIRS, count))


def draw_throws(mixes: Floats, rng: np.random.Generator) -> Ints:
    """One throw from each row of chances."""
    reached = mixes.cumsum(axis=1)
    return np.asarray((reached <= rng.random((len(mixes), 1)) * reached[:, -1:]).sum(axis=1))


def normalised(weights: Floats | Mask) -> Floats:
    """Rows scaled to sum to 1."""
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))
