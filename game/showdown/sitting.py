"""An evening of turns. Everything else, such as who has spent a bank, follows from them."""

from typing import Any, Literal, Self

from pydantic import BaseModel, model_validator

from game.errors import GameError
from game.showdown.duel import SIDES, Duel, DuelRound, Power, bank_round, throw_round
from game.showdown.party import Party
from game.showdown.traits import Trait
from game.throws import Throw

Move = tuple[Throw, Throw] | Literal[0, 1]
"""Both sides' throws, or the side that spends its banked win."""


class Claim(BaseModel, frozen=True):
    """A trait that a side said applies, and the game master's ruling."""

    side: Literal[0, 1]
    trait: Trait
    allowed: bool


class Turn(BaseModel, frozen=True):
    """One turn. `actor` and `opponent` are places in the party; None is the game master."""

    actor: int
    passed: bool = False
    goal: str = ""
    opponent: int | None = None
    opponent_goal: str = ""
    claims: tuple[Claim, ...] = ()
    moves: tuple[Move, ...] = ()
    penalty: str = ""
    closed: bool = False

    @property
    def characters(self) -> tuple[int, int | None]:
        """Who is on each side."""
        return self.actor, self.opponent


class Sitting(BaseModel, frozen=True):
    """A party and its turns so far. Each change gives a new sitting."""

    party: Party
    turns: tuple[Turn, ...] = ()

    @model_validator(mode="after")
    def _is_legal(self) -> Self:
        for number, turn in enumerate(self.turns):
            self._check_sides(turn)
            self.rounds(number)
        return self

    @property
    def open_turn(self) -> Turn | None:
        """The turn whose test is under way, or whose outcome is being told."""
        return self.turns[-1] if self.turns and not self.turns[-1].closed else None

    @property
    def next_actor(self) -> int:
        """Whose turn comes after the last one."""
        return len(self.turns) % len(self.party.characters)

    def names(self, turn: Turn) -> tuple[str, str]:
        """The two sides' names."""
        characters = self.party.characters
        other = self.party.game_master if turn.opponent is None else characters[turn.opponent].name
        return characters[turn.actor].name, other

    def has_bank(self, character: int | None, before_turn: int | None = None) -> bool:
        """Whether that character's one banked win is still unspent."""
        return not any(
            turn.characters[side] == character and side in turn.moves
            for turn in self.turns[:before_turn]
            for side in SIDES
        )

    def opening(self, turn: Turn, before_turn: int | None = None) -> Duel:
        """How the test of `turn` starts, with the powers that count in it."""
        powers = []
        for side, character in enumerate(turn.characters):
            allowed = {c.trait.power for c in turn.claims if c.allowed and c.side == side}
            spent = set() if self.has_bank(character, before_turn) else {Power.BANK}
            powers.append(frozenset(allowed - spent))
        return Duel(tuple(powers), self.party.carry)

    def rounds(self, number: int = -1) -> list[DuelRound]:
        """The rounds of that turn's test."""
        turn = self.turns[number]
        duel, played = self.opening(turn, number), []
        for move in turn.moves:
            played.append(
                bank_round(duel, move) if isinstance(move, int) else throw_round(duel, move)
            )
            duel = played[-1].duel
        return played

    def duel(self, number: int = -1) -> Duel:
        """That turn's test as it stands."""
        played = self.rounds(number)
        return played[-1].duel if played else self.opening(self.turns[number], number)

    def outcome(self, number: int = -1) -> str | None:
        """Who gets what, once that turn's test is taken."""
        turn, winner = self.turns[number], self.duel(number).winner
        actor, other = self.names(turn)
        if winner is None:
            return None
        if winner == 0:
            return f"{actor} gets what they were after{_quoted(turn.goal)}"
        if turn.opponent is None:
            return f"{actor} fails, and may face a penalty."
        return f"{other} gets something that they are after{_quoted(turn.opponent_goal)}"

    def begin(self, turn: Turn) -> "Sitting":
        """The sitting with the next turn: a test to play, or a pass."""
        if self.open_turn or turn.actor != self.next_actor:
            raise GameError("it is not that character's turn")
        self._check_sides(turn)
        for claim in turn.claims:
            character = turn.characters[claim.side]
            if character is None or claim.trait not in self.party.traits_of(character):
                raise GameError(f"{self.names(turn)[claim.side]} has no {claim.trait.name}")
        turn = turn.model_copy(update={"closed": turn.passed})
        return self.model_copy(update={"turns": (*self.turns, turn)})

    def play(self, move: Move) -> "Sitting":
        """The sitting with one more round of the open test."""
        if self.open_turn is None:
            raise GameError("no test is under way")
        played = self._with_last_turn(moves=(*self.open_turn.moves, move))
        played.rounds()  # raises if the move is illegal
        return played

    def close(self, penalty: str = "") -> "Sitting":
        """The sitting with the open turn ended."""
        if self.open_turn is None or self.duel().winner is None:
            raise GameError("the test has not been taken yet")
        return self._with_last_turn(closed=True, penalty=penalty)

    def undo(self) -> "Sitting":
        """The sitting without the last thing done: ending a turn, a round, or starting a turn."""
        if not self.turns:
            raise GameError("there is nothing to undo")
        last = self.turns[-1]
        if not last.moves:
            return self.model_copy(update={"turns": self.turns[:-1]})
        if last.closed:
            return self._with_last_turn(closed=False)
        return self._with_last_turn(moves=last.moves[:-1], penalty="")

    def _with_last_turn(self, **changes: Any) -> "Sitting":
        changed = self.turns[-1].model_copy(update=changes)
        return self.model_copy(update={"turns": (*self.turns[:-1], changed)})

    def _check_sides(self, turn: Turn) -> None:
        places = range(len(self.party.characters))
        if turn.actor not in places or turn.opponent not in {None, *places} - {turn.actor}:
            raise GameError("a test is against the game master or another character")


def _quoted(goal: str) -> str:
    return f": “{goal}”" if goal else "."
