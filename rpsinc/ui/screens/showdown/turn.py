"""Between Showdown's tests: the actor says what they are after, and the game master rules."""

from functools import partial
from typing import Literal

import pygame
from pygame import FRect

from game.showdown.difficulty import Difficulty
from game.showdown.duel import Duel, Power
from game.showdown.odds import actor_chance
from game.showdown.sitting import Claim, Turn
from game.showdown.traits import Trait
from rpsinc.config.seats import Control
from rpsinc.play.controller import GameController
from rpsinc.play.modes.showdown import SittingMode
from rpsinc.ui.app import App, Screen, Shortcuts
from rpsinc.ui.kit import Button, Canvas, Chooser, Face, TextField, Widget, column, footer, theme
from rpsinc.ui.screens.common.readiness import when_ready
from rpsinc.ui.screens.common.seating import control_names
from rpsinc.ui.screens.showdown import cards
from rpsinc.ui.screens.showdown.log import LogScreen, burdens
from rpsinc.ui.screens.showdown.opposition import OppositionScreen
from rpsinc.ui.screens.showdown.outcome import LONGEST_NOTE, OutcomeScreen
from rpsinc.ui.screens.showdown.quick import QuickTestScreen
from rpsinc.ui.screens.showdown.turn_duel import TurnDuelScreen

_RULINGS = {None: "Use it?", True: "Allowed", False: "Refused"}

_GOALS = (FRect(40, 576, 594, 56), FRect(646, 576, 594, 56))
_FOE = FRect(762, 576, 478, 56)
_FIRST_DIFFICULTY = FRect(cards.ODDS.left, 414, cards.ODDS.width, 46)

_Opponent = int | str | None  # a character, the opposition by name, or the game master


class TurnScreen(Screen):
    """The hub of a sitting. An open turn sends it straight on to the test or the outcome."""

    def __init__(self, app: App, controller: GameController[SittingMode]) -> None:
        super().__init__(app)
        self.controller = controller
        self._draft = Turn(actor=self._mode.sitting.next_actor)
        self._drafted_for = len(self._mode.sitting.turns)
        self._controls = control_names(app)

    @property
    def title(self) -> str:  # type: ignore[override]
        """Whose turn it is."""
        sitting, draft = self._mode.sitting, self._draft
        is_due = sitting.open_turn or draft.actor == sitting.next_actor
        how = "acts" if is_due else "acts out of turn"
        return f"Turn {self._drafted_for + 1}: {sitting.names(draft)[0]} {how}"

    @property
    def is_moving(self) -> bool:
        return self._mode.sitting.open_turn is not None

    def enter(self) -> None:
        """A turn that was undone keeps what was said in it; a new one starts blank."""
        sitting = self._mode.sitting
        if sitting.open_turn:
            self._draft, self._drafted_for = sitting.open_turn, len(sitting.turns) - 1
            self._drop_lapsed_claims()
        elif self._drafted_for != len(sitting.turns):
            self.form.focus = 0
            self._draft, self._drafted_for = Turn(actor=sitting.next_actor), len(sitting.turns)

    def close(self) -> None:
        self.controller.close()

    def update(self, now: float) -> None:
        if (winner := self._mode.duel.winner) is not None:
            self._tell_outcome(winner)
        elif self._mode.sitting.open_turn:
            self.app.push(TurnDuelScreen(self.app, self.controller, self._tell_outcome))

    def shortcuts(self) -> Shortcuts:
        return {pygame.K_u: self._undo, pygame.K_y: self._redo, pygame.K_ESCAPE: self.app.home}

    def widgets(self) -> list[Widget]:
        sitting, draft = self._mode.sitting, self._draft
        if sitting.open_turn:
            return []
        app, party = self.app, sitting.party
        places = {*sitting.present, *draft.characters}
        actors = {n: each.name for n, each in enumerate(party.characters) if n in places}
        named = [*sitting.opposition, *filter(None, [draft.opposition])]
        opponents: dict[_Opponent, str] = {None: party.game_master}
        opponents.update((name, name) for name in named)
        opponents.update(each for each in actors.items() if each[0] != draft.actor)
        facing = draft.opposition or draft.opponent
        naming = partial(OppositionScreen, app, self.controller, self._face)
        quick = partial(QuickTestScreen, app, self._mode.player(0).control, party.carry)
        sides: list[Widget] = [
            cards.NameChooser("Acts", actors, draft.actor, self._act, area=cards.name_area(0)),
            cards.NameChooser("Against", opponents, facing, self._face, area=cards.name_area(1)),
            *self._fields(0),
            *self._fields(1),
            *self._difficulties(),
        ]
        if draft.opponent is None:
            sides.append(Button("Name a foe or obstacle", lambda: app.push(naming()), area=_FOE))
        buttons = footer(
            Button("Start the test", self._start, primary=True),
            Button("Pass", self._pass),
            Button("Undo", self._undo),
            Button("Redo", self._redo) if self.controller.view.can_redo else None,
            Button("The log", lambda: app.push(LogScreen(app, self.controller))),
            Button("Quick test", lambda: app.push(quick())),
            Button("Save and leave", app.home),
        )
        return sides + buttons

    def draw(self, canvas: Canvas) -> None:
        sitting, turn = self._mode.sitting, self._mode.prepared(self._draft)
        for side, character in enumerate(turn.characters):
            cards.draw_side(canvas, side, cards.portrait(turn, side))
            if character is None:
                self._draw_game_master(canvas, turn)
            elif borne := burdens(sitting, character):
                name = cards.name_area(side)
                at, words = (name.centerx, name.bottom + 21), f"Penalty: {borne}"
                canvas.text(words, at, 24, theme.LOSS_INK, Face.BOLD, width=name.width)
        odds = cards.ODDS.copy()
        if turn.difficulty:
            odds.top = cards.SIDE_CARDS[0].top
            canvas.title("Difficulty", (640, _FIRST_DIFFICULTY.top - 21), 26, width=odds.width)
        cards.draw_odds(canvas, odds, sitting.names(turn)[0], actor_chance(self._opening))

    @property
    def _mode(self) -> SittingMode:
        return self.controller.view.mode

    @property
    def _opening(self) -> Duel:
        return self._mode.sitting.opening(self._mode.prepared(self._draft), self._drafted_for)

    def _effect(self, power: Power, character: int | None) -> str:
        """What that power of theirs would do in this test."""
        if power is Power.TIES and all(power in held for held in self._opening.powers):
            return "Cancels out: ties stay ties"
        if power is Power.BANK and character is None:
            return "One free win in every test"
        if power is Power.BANK and not self._mode.sitting.has_bank(character, self._drafted_for):
            return "Its free win is spent"
        return power.effect

    def _draw_game_master(self, canvas: Canvas, turn: Turn) -> None:
        traits = self._mode.sitting.traits(turn, 1)
        for place, trait in enumerate(traits):
            effect = self._effect(trait.power, None)
            cards.draw_trait(canvas, cards.trait_area(1, place), trait.power, trait.name, effect)
        if not traits:
            who = "You decide" if turn.difficulty else "The game master decides"
            area = cards.trait_area(1, 0).union(cards.trait_area(1, 2)).inflate(-40, 0)
            canvas.paragraph(f"No traits.\n{who} which of yours fit.", area, 28, theme.FADED_INK)

    def _fields(self, side: Literal[0, 1]) -> list[Widget]:
        sitting, draft = self._mode.sitting, self._draft
        character = draft.characters[side]
        control, choose = self._mode.player(character).control, partial(self._reseat, character)
        seat = Chooser("Throws by", self._controls, control, choose, area=cards.control_area(side))
        if character is None:
            return [seat]
        key, area = ("goal", "opponent_goal")[side], _GOALS[side].copy()
        if draft.opponent is None:
            area.width = cards.ODDS.right - area.left
        typed, retype = getattr(draft, key), partial(self._edit, key)
        hint = f"What does {sitting.names(draft)[side]} want?"
        fields: list[Widget] = [seat, TextField("", typed, retype, hint, LONGEST_NOTE, area=area)]
        ruled = {claim.trait: claim.allowed for claim in draft.claims if claim.side == side}
        for place, trait in enumerate(sitting.traits(draft, side)):
            fields.append(
                cards.TraitChooser(
                    "",
                    _RULINGS,
                    ruled.get(trait),
                    partial(self._rule, side, trait),
                    side=side,
                    power=trait.power,
                    name=trait.name,
                    effect=self._effect(trait.power, character),
                    area=cards.trait_area(side, place),
                )
            )
        return fields

    def _difficulties(self) -> list[Widget]:
        chosen = self._mode.prepared(self._draft).difficulty
        buttons = (
            Button(each.capitalize(), partial(self._choose_difficulty, each), each is chosen)
            for each in Difficulty
        )
        return column(buttons, _FIRST_DIFFICULTY, 7) if chosen else []

    def _edit(self, field: str, value: object) -> None:
        self._draft = self._draft.model_copy(update={field: value})

    def _drop_lapsed_claims(self) -> None:
        """The party may have been edited since, and the game master's are given afresh."""
        draft, party = self._draft, self._mode.sitting.party
        held = [() if each is None else party.traits_of(each) for each in draft.characters]
        self._edit("claims", tuple(each for each in draft.claims if each.trait in held[each.side]))

    def _act(self, actor: int) -> None:
        """What was said and ruled was for another character."""
        self._draft = self._draft.model_copy(update={"actor": actor, "goal": "", "claims": ()})
        if self._draft.opponent == actor:
            self._face(None)

    def _face(self, opponent: _Opponent) -> None:
        self._edit("opponent", opponent if isinstance(opponent, int) else None)
        self._edit("opposition", opponent if isinstance(opponent, str) else None)
        self._edit("opponent_goal", "")
        self._edit("claims", tuple(claim for claim in self._draft.claims if claim.side == 0))

    def _rule(self, side: Literal[0, 1], trait: Trait, allowed: bool | None) -> None:
        others = [each for each in self._draft.claims if (each.side, each.trait) != (side, trait)]
        ruled = [] if allowed is None else [Claim(side=side, trait=trait, allowed=allowed)]
        self._edit("claims", (*others, *ruled))

    def _tell_outcome(self, winner: int) -> None:
        self.app.push(OutcomeScreen(self.app, self.controller, winner))

    def _choose_difficulty(self, difficulty: Difficulty) -> None:
        self.controller.send(SittingMode.choose_difficulty, difficulty)

    def _reseat(self, character: int | None, control: Control) -> None:
        self.controller.reseat([self._mode.player(character).using(control)])

    def _start(self) -> None:
        fresh = {"moves": (), "goal": self._draft.goal.strip(), "penalty": "", "lifted": False}
        turn = self._draft.model_copy(update=fresh)
        seats = map(self._mode.player, turn.characters)
        when_ready(self.app, seats, partial(self.controller.send, SittingMode.begin_turn, turn))

    def _pass(self) -> None:
        self.controller.send(SittingMode.begin_turn, Turn(actor=self._draft.actor, passed=True))
        self.enter()

    def _undo(self) -> None:
        self.controller.undo()
        self.enter()

    def _redo(self) -> None:
        self.controller.redo()
        self.enter()
