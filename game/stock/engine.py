"""The stock game's engine: immutable states, and one round as one step."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from game.errors import BannedThrowError, GameError, GameOverError
from game.stock.events import BlackMarkerAdvanced, ChipsLost, ChipsWon, CompanyAdvanced, Event
from game.stock.rules import Rules
from game.throws import SHAPES, THROWS, Throw

Throws = tuple[Throw, Throw]
PLAYERS = (0, 1)


@dataclass(frozen=True, slots=True)
class State:
    """The board. Markers and chips are in the order of `THROWS`; the fourth marker is black."""

    rules: Rules
    spaces: tuple[int, ...] = (1, 1, 1, 1)
    chips: tuple[tuple[int, ...], ...] = ((0, 0, 0), (0, 0, 0))
    barred: tuple[bool, ...] = (False, False)  # from thumbs-down, having just thrown it

    @property
    def prices(self) -> tuple[int, ...]:
        """What a chip of each company is worth."""
        return tuple(self.rules.value(space) for space in self.spaces[: len(SHAPES)])

    @property
    def scores(self) -> tuple[int, ...]:
        """What each player's chips are worth."""
        prices = self.prices
        return tuple(sum(c * p for c, p in zip(held, prices, strict=True)) for held in self.chips)

    @property
    def finished(self) -> bool:
        """Whether a marker has reached the last space."""
        return self.rules.last_space in self.spaces

    @property
    def winner(self) -> int | None:
        """The winning player; None before the end and in a draw."""
        first, second = self.scores
        return int(second > first) if self.finished and first != second else None

    def legal_throws(self, player: int) -> tuple[Throw, ...]:
        """What `player` may throw this round."""
        return SHAPES if self.barred[player] else THROWS


@dataclass(frozen=True, slots=True)
class Round:
    """A round that counted: the throws, what they did, and the board after them."""

    throws: Throws
    event: Event
    state: State


def play_round(state: State, throws: Throws) -> Round:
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
    return Round(throws, event, State(state.rules, tuple(spaces), tuple(map(tuple, chips)), barred))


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


@dataclass(frozen=True)
class Game:
    """A game so far. Playing and undoing each give a new one."""

    rules: Rules
    rounds: tuple[Round, ...] = ()

    @classmethod
    def from_throws(cls, rules: Rules, rounds: Iterable[Throws]) -> "Game":
        """The game that those rounds make."""
        played: list[Round] = []
        for throws in rounds:
            played.append(play_round(played[-1].state if played else State(rules), throws))
        return cls(rules, tuple(played))

    @property
    def state(self) -> State:
        """The board now."""
        return self.rounds[-1].state if self.rounds else State(self.rules)

    @property
    def states(self) -> list[State]:
        """The board at the start and after each round."""
        return [State(self.rules), *(played.state for played in self.rounds)]

    def play(self, throws: Throws) -> "Game":
        """The game with one more round."""
        return replace(self, rounds=(*self.rounds, play_round(self.state, throws)))

    def undo(self) -> "Game":
        """The game without its last round."""
        if not self.rounds:
            raise GameError("there is no round to undo")
        return replace(self, rounds=self.rounds[:-1])
