"""After a game: how well a rival's habit was used, and how easy a person is to guess."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from game.opponents.boards import NO_THROW, THUMB, Boards, normalised, numbered
from game.opponents.habits import HabitModel
from game.opponents.tells import Tell, best_replies
from game.stock.engine import Game, Throws
from game.throws import THROWS

_FEWEST_THROWS = 20


@dataclass(frozen=True)
class Opportunity:
    """A round in which the rival's tell gave a throw away."""

    number: int
    throws: Throws  # yours, and then the rival's
    was_kept: bool  # the rival did as its tell said
    was_used: bool  # you threw an answer to it
    luck: float  # the chance that a random throw would have been one


@dataclass(frozen=True)
class Guesses:
    """How many of somebody's throws the habit model guessed, and how many luck would have."""

    throws: int
    right: float
    by_luck: float

    @property
    def verdict(self) -> str:
        """How predictable they are. Within two standard deviations of luck counts as luck."""
        if self.throws < _FEWEST_THROWS:
            return "Too few throws to tell"
        edge = self.right - self.by_luck
        if edge < 2 * np.sqrt(self.by_luck * (1 - self.by_luck / self.throws)):
            return "Hard to guess"
        return "An open book" if edge > 0.2 * self.throws else "Somewhat predictable"


def opportunities(game: Game, side: int, tell: Tell) -> list[Opportunity]:
    """The rounds in which a rival with that tell gave its throw away to the player on `side`."""
    if not game.rounds:
        return []
    thrown = numbered([played.throws for played in game.rounds])
    last = np.vstack(((NO_THROW, NO_THROW), thrown[:-1]))
    boards = replace(Boards.of(game.states[:-1]), last=last).seen_by(side)
    expected = tell(boards.seen_by(1))
    good = best_replies(boards, expected)
    return [
        Opportunity(
            place + 1,
            (THROWS[thrown[place, side]], THROWS[thrown[place, 1 - side]]),
            bool(thrown[place, 1 - side] == expected[place]),
            bool(good[place, thrown[place, side]]),
            float(good[place].sum() / boards.legal()[place].sum()),
        )
        for place in np.flatnonzero(expected != NO_THROW).tolist()
    ]


def guesses(games: Sequence[Sequence[Throws]]) -> Guesses:
    """Guess the first throw of each round, from that game's earlier rounds alone."""
    lengths = np.array([len(rounds) for rounds in games], int)
    thrown = np.zeros((len(games), lengths.max(initial=0), 2), np.int64)
    for row, rounds in zip(thrown, games, strict=True):
        row[: len(rounds)] = numbered(rounds)
    model, legal = HabitModel.blank(len(games)), np.ones((len(games), 4), bool)
    right = by_luck = 0.0
    for place, (own, other) in enumerate(thrown.transpose(1, 2, 0)):
        even, is_on = normalised(legal), place < lengths
        expected = model.predict(even, legal)
        likeliest = normalised(np.isclose(expected, expected.max(axis=1, keepdims=True)))
        right += likeliest[np.arange(len(games)), own][is_on].sum()
        by_luck += even[is_on, 0].sum()
        model = model.after(even, legal, other, own)
        legal = (np.arange(4) < THUMB) | (own != THUMB)[:, None]
    return Guesses(int(lengths.sum()), float(right), float(by_luck))
