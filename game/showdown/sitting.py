"""An evening of Showdown, as a list of turns. All else, such as spent banks, is derived."""

from typing import Any, Literal, Self

from pydantic import BaseModel, model_validator

from game.errors import GameError
from game.showdown.difficulty import Difficulty
from game.showdown.duel import SIDES, Duel, DuelRound, Move, Power, play_move
from game.showdown.party import MOST_CHARACTERS, Party
from game.showdown.traits import Name, Trait


class Claim(BaseModel, frozen=True):
    """A trait that a side said applies, and the game master's ruling."""

    side: Literal[0, 1]
    trait: Trait
    allowed: bool


class Turn(BaseModel, frozen=True):
    """One turn. `actor` and `opponent` are places in the party; None is the game master.

    `opposition` is what the game master stands for, if that has a name. It changes no rule.
    Only `claims` give powers, so a turn comes out the same whoever later throws for a side.
    """

    actor: int
    passed: bool = False
    goal: str = ""
    opponent: int | None = None
    opponent_goal: str = ""
    claims: tuple[Claim, ...] = ()
    moves: tuple[Move, ...] = ()
    penalty: str = ""
    closed: bool = False
    opposition: Name | None = None
    lifted: bool = False  # the penalty
    due: int | None = None  # whose turn it was, if not the actor's
    difficulty: Difficulty | None = None  # if the computer began the test as game master

    @property
    def characters(self) -> tuple[int, int | None]:
        """Who is on each side."""
        return self.actor, self.opponent

    def at(self, difficulty: Difficulty | None) -> "Turn":
        """The turn with the game master's traits for that difficulty, if it is against them."""
        if self.passed or self.opponent is not None:
            return self.model_copy(update={"difficulty": None})
        traits = difficulty.traits if difficulty else ()
        claims = [each for each in self.claims if each.side == 0]
        claims += [Claim(side=1, trait=trait, allowed=True) for trait in traits]
        return self.model_copy(update={"difficulty": difficulty, "claims": tuple(claims)})


class Sitting(BaseModel, frozen=True):
    """A party and its turns so far. Each change gives a new sitting."""

    party: Party
    turns: tuple[Turn, ...] = ()
    opposition: tuple[Name, ...] = ()  # the names on offer for the game master's side
    departed: tuple[int, ...] = ()  # the places of those who have left the party
    difficulty: Difficulty = Difficulty.FAIR  # for the next test against the computer

    @model_validator(mode="after")
    def _check_turns(self) -> Self:
        for number, turn in enumerate(self.turns):
            self._check_sides(turn)
            self.rounds(number)
        if not self.present:
            raise GameError("everybody has left the party")
        return self

    @property
    def open_turn(self) -> Turn | None:
        """The turn whose test is under way, or whose outcome is being told."""
        return self.turns[-1] if self.turns and not self.turns[-1].closed else None

    @property
    def next_actor(self) -> int:
        """Whose turn it is. Somebody who acts out of turn takes nobody's place."""
        if not self.turns:
            return self.present[0]
        last = self.turns[-1]
        due = last.actor + 1 if last.due is None else last.due
        return next((place for place in self.present if place >= due), self.present[0])

    @property
    def present(self) -> list[int]:
        """The places of the characters who are still in the party."""
        return [place for place in range(len(self.party.characters)) if place not in self.departed]

    def names(self, turn: Turn) -> tuple[str, str]:
        """The two sides' names."""
        characters, master = self.party.characters, turn.opposition or self.party.game_master
        other = master if turn.opponent is None else characters[turn.opponent].name
        return characters[turn.actor].name, other

    def traits(self, turn: Turn, side: int) -> tuple[Trait, ...]:
        """The traits that a side has in that turn, whether they count or not."""
        if (character := turn.characters[side]) is not None:
            return tuple(self.party.traits_of(character))
        return turn.difficulty.traits if turn.difficulty else ()

    def penalties(self, character: int) -> list[str]:
        """The character's penalties that have not been lifted."""
        own = (turn for turn in self.turns if turn.actor == character and turn.closed)
        return [turn.penalty for turn in own if turn.penalty and not turn.lifted]

    def has_bank(self, character: int | None, before_turn: int | None = None) -> bool:
        """Whether that character's banked win is unspent. The game master's is new each test."""
        return character is None or not any(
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
            played.append(play_move(duel, move))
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
        if self.open_turn:
            raise GameError("the last turn has not ended")
        self._check_sides(turn)
        for claim in turn.claims:
            if claim.trait not in self.traits(turn, claim.side):
                raise GameError(f"{self.names(turn)[claim.side]} has no {claim.trait.name}")
        due = None if turn.actor == self.next_actor else self.next_actor
        turn = turn.model_copy(update={"closed": turn.passed, "due": due})
        return self.model_copy(update={"turns": (*self.turns, turn)})

    def play(self, move: Move) -> "Sitting":
        """The sitting with one more round of the open test."""
        if self.open_turn is None:
            raise GameError("no test is under way")
        played = self._with_turn(-1, moves=(*self.open_turn.moves, move))
        played.rounds()  # raises if the move is illegal
        return played

    def close(self, penalty: str = "") -> "Sitting":
        """The sitting with the open turn ended."""
        if self.open_turn is None or self.duel().winner is None:
            raise GameError("the test has not been taken yet")
        is_lifted = (
            self.open_turn.lifted and penalty == self.open_turn.penalty
        )  # closed again after an undo
        return self._with_turn(-1, closed=True, penalty=penalty, lifted=is_lifted)

    def lift(self, number: int, *, lifted: bool = True) -> "Sitting":
        """The sitting with that turn's penalty lifted, or put back."""
        return self._with_turn(number, lifted=lifted)

    def with_difficulty(self, difficulty: Difficulty) -> "Sitting":
        """The sitting with that difficulty from the next test on."""
        return self.model_copy(update={"difficulty": difficulty})

    def with_opposition(self, name: str) -> "Sitting":
        """The sitting with one more name for the game master's side, which comes last."""
        if name.casefold() in map(str.casefold, self.party.members):
            raise GameError(f"{name} is at the table. A foe needs a name of its own.")
        others = self.without_opposition(name).opposition
        return self.model_copy(update={"opposition": (*others, name)})

    def without_opposition(self, name: str) -> "Sitting":
        """The sitting with that name no longer on offer. Turns that had it keep it."""
        kept = tuple(each for each in self.opposition if each.casefold() != name.casefold())
        return self.model_copy(update={"opposition": kept})

    def renaming(self, name: str, new_name: str) -> "Sitting":
        """The sitting with somebody under another name, past turns and all."""
        return self.model_copy(update={"party": self.party.renaming(name, new_name)})

    def following(self, party: Party) -> "Sitting":
        """The sitting, updated with later edits to its party. Characters are matched by name.

        Past tests must come out as they did, so the rule for `carry` stays, and somebody who has
        left after a turn keeps their place in the log.
        """
        own, unseated = self.party, {each.name.casefold(): each for each in party.characters}
        found = [unseated.pop(each.name.casefold(), None) for each in own.characters]
        newcomers = list(unseated.values())
        known = {place for turn in self.turns for place in turn.characters}
        for place, character in enumerate(found):
            if newcomers and not character and place not in known:
                found[place] = newcomers.pop(0)
        seated = [new or old for new, old in zip(found, own.characters, strict=True)]
        departed = tuple(place for place, character in enumerate(found) if not character)
        theirs = [
            trait
            for trait in own.traits
            if any(seated[place].has(trait) for place in departed)
            and not any(map(trait.is_namesake, party.traits))
        ]
        characters = [*seated, *newcomers][:MOST_CHARACTERS]
        merged = party.revised(
            carry=own.carry, characters=characters, traits=(*party.traits, *theirs)
        )
        if len(departed) == len(characters):
            raise GameError("the sitting has no room for that party")
        return self.model_copy(update={"party": merged, "departed": departed})

    def undo(self) -> "Sitting":
        """The sitting without the last thing done: ending a turn, a round, or starting a turn."""
        if not self.turns:
            raise GameError("there is nothing to undo")
        last = self.turns[-1]
        if not last.moves:
            difficulty = last.difficulty or self.difficulty
            return self.model_copy(update={"turns": self.turns[:-1], "difficulty": difficulty})
        if last.closed:
            return self._with_turn(-1, closed=False)
        return self._with_turn(-1, moves=last.moves[:-1], penalty="")

    def _with_turn(self, number: int, **changes: Any) -> "Sitting":
        turns = list(self.turns)
        turns[number] = turns[number].model_copy(update=changes)
        return self.model_copy(update={"turns": tuple(turns)})

    def _check_sides(self, turn: Turn) -> None:
        places = range(len(self.party.characters))
        if turn.actor not in places or turn.opponent not in {None, *places} - {turn.actor}:
            raise GameError("a test is against the game master or another character")


def _quoted(goal: str) -> str:
    return f": “{goal}”" if goal else "."
