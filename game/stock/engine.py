"""The stock game's engine: immutable states, and one round as one step."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from game.errors import BannedThrowError, GameError, GameOverError
from game.stock.events import BlackMarkerAdvanced, ChipsLost, ChipsWon, CompanyAdvanced, Event
from game.stock.rules import Rules
from game.throws import SHAPES, THROWS, Throw

Throws = tuple[Throw, Throw]
PLAYERS = (0, 1)
MOST_HEAD_START = 3


@dataclass(frozen=True, slots=True)
class State:
    """The board. Markers and chips are in the order of `THROWS`; the fourth marker is black."""

    rules: Rules
    spaces: tuple[int, ...] = (1, 1, 1, 1)
    chips: tuple[tuple[int, ...], ...] = ((0, 0, 0), (0, 0, 0))
    barred: tuple[bool, ...] = (False, False)  # from thumbs-down, having just thrown it
    conceded_by: int | None = None

    @property
    def prices(self) -> tuple[int, ...]:
        """What a chip of each company is worth."""
        return tuple(self.rules.value(space) for space in self.spaces[: len(SHAPES)])

    @property
    def scores(self) -> tuple[int, ...]:
        """What each player's chips are worth."""
        prices = self.prices
        return tuple(sum(c * p for c, p in zip(held, prices, strict=True)) for held in self.chips)

    def lead(self, side: int = 0) -> int:
        """That player's score, less the other's."""
        scores = self.scores
        return scores[side] - scores[1 - side]

    @property
    def finished(self) -> bool:
        """Whether a marker has reached the last space, or a player has conceded."""
        return self.rules.last_space in self.spaces or self.conceded_by is not None

    @property
    def ties_to_go(self) -> int:
        """The fewest rounds that could bring a marker to the last space."""
        return self.rules.last_space - max(self.spaces)

    @property
    def is_closing(self) -> bool:
        """Whether the end is near: one tie away, or on a longer track two."""
        return not self.finished and self.ties_to_go <= (2 if self.rules.last_space > 5 else 1)

    @property
    def leader(self) -> int | None:
        """The player with the higher score, if either has."""
        first, second = self.scores
        return None if first == second else int(second > first)

    @property
    def winner(self) -> int | None:
        """The winning player; None before the end and in a draw."""
        if self.conceded_by is not None:
            return 1 - self.conceded_by
        return self.leader if self.finished else None

    def legal_throws(self, player: int) -> tuple[Throw, ...]:
        """What `player` may throw this round."""
        return SHAPES if self.barred[player] else THROWS


@dataclass(frozen=True, slots=True)
class StockRound:
    """A round that counted: the throws, what they did, and the board after them."""

    throws: Throws
    event: Event
    state: State


def play_round(state: State, throws: Throws) -> StockRound:
    """Apply both throws at once."""
    if state.finished:
        raise GameOverError("the game has already ended")
    for player in PLAYERS:
        if throws[player] not in state.legal_throws(player):
            raise BannedThrowError("thumbs-down may not be thrown twice running", player)
    event = _event(state, throws)
    spaces, chips = list(state.spaces), [list(held) for held in state.chips]
    match event:
        case ChipsWon(player, company, _, count):
            chips[player][THROWS.index(company)] += count
        case ChipsLost(player, company, count):
            chips[player][THROWS.index(company)] -= count
        case CompanyAdvanced() | BlackMarkerAdvanced():
            spaces[THROWS.index(throws[0])] = event.space
    barred = tuple(throw is Throw.THUMBS_DOWN for throw in throws)
    after = State(state.rules, tuple(spaces), tuple(map(tuple, chips)), barred)
    return StockRound(throws, event, after)


def _event(state: State, throws: Throws) -> Event:
    rules = state.rules
    if throws[0] is throws[1]:
        space = state.spaces[THROWS.index(throws[0])] + 1
        if throws[0] is Throw.THUMBS_DOWN:
            return BlackMarkerAdvanced(space)
        return CompanyAdvanced(throws[0], space, rules.value(space - 1), rules.value(space))
    if Throw.THUMBS_DOWN in throws:
        loser = 1 - throws.index(Throw.THUMBS_DOWN)
        held = state.chips[loser][THROWS.index(throws[loser])]
        return ChipsLost(loser, throws[loser], min(held, rules.chips_lost))
    winner = int(throws[1].beats(throws[0]))
    return ChipsWon(winner, throws[winner], throws[1 - winner], rules.chips_won)


def with_head_start(rules: Rules, head_start: Sequence[int]) -> State:
    """The opening board, where one player begins with so many chips of each company."""
    if min(head_start) != 0 or max(head_start) > MOST_HEAD_START:
        raise GameError(f"a head start is 1 to {MOST_HEAD_START} chips, for one player")
    return State(rules, chips=tuple((count,) * len(SHAPES) for count in head_start))


@dataclass(frozen=True)
class Game:
    """A game so far. Playing and undoing each give a new one. `start` is an unusual opening."""

    rules: Rules
    rounds: tuple[StockRound, ...] = ()
    start: State | None = None
    conceded_by: int | None = None

    @classmethod
    def from_throws(
        cls, rules: Rules, rounds: Iterable[Throws], start: State | None = None
    ) -> "Game":
        """The game that those rounds make."""
        played: list[StockRound] = []
        for throws in rounds:
            played.append(play_round(played[-1].state if played else start or State(rules), throws))
        return cls(rules, tuple(played), start)

    @property
    def opening(self) -> State:
        """The board before the first round."""
        return self.start or State(self.rules)

    @property
    def state(self) -> State:
        """The board now."""
        board = self.rounds[-1].state if self.rounds else self.opening
        return board if self.conceded_by is None else replace(board, conceded_by=self.conceded_by)

    @property
    def states(self) -> list[State]:
        """The board at the start and after each round."""
        return [self.opening, *(played.state for played in self.rounds)]

    def play(self, throws: Throws) -> "Game":
        """The game with one more round."""
        return replace(self, rounds=(*self.rounds, play_round(self.state, throws)))

    def concede(self, player: int) -> "Game":
        """The game, won by the other player. The board stays as it is."""
        if self.state.finished:
            raise GameOverError("the game has already ended")
        return replace(self, conceded_by=player)

    def undo(self) -> "Game":
        """The game without its concession, or else without its last round."""
        if self.conceded_by is not None:
            return replace(self, conceded_by=None)
        if not self.rounds:
            raise GameError("there is no round to undo")
        return replace(self, rounds=self.rounds[:-1])
