"""A quick test: any two sides, and no party."""

from dataclasses import replace
from functools import partial

import pygame

from game.showdown.duel import SIDES, CarryRule, Duel, Power
from game.showdown.odds import actor_chance
from game.stock.typed_game import DEFAULT_NAMES
from game.text import one_line
from rpsinc.config.seats import HAND, LONGEST_NAME, Control, Seat
from rpsinc.play.controller import GameController
from rpsinc.play.modes.showdown import DuelMode
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit import Button, Canvas, Chooser, Face, TextField, Widget, column, footer, theme
from rpsinc.ui.screens.common.seating import control_names
from rpsinc.ui.screens.common.stage import open_game
from rpsinc.ui.screens.showdown import cards
from rpsinc.ui.screens.showdown.duel import DuelScreen
from rpsinc.ui.screens.showdown.outcome import draw_outcome


class QuickTestScreen(Screen):
    """Two names, how each throws, and any powers."""

    title = "A quick test"

    def __init__(
        self, app: App, usual_control: Control = HAND, carry: CarryRule = CarryRule.EARNED
    ) -> None:
        super().__init__(app)
        self._names, self._controls = ["", ""], [usual_control] * len(SIDES)
        self._opening = Duel(carry_rule=carry)
        self._ways = control_names(app)

    def widgets(self) -> list[Widget]:
        start = Button("Start the test", self._start, primary=True)
        return [*footer(start, self.back), *self._fields(0), *self._fields(1)]

    def draw(self, canvas: Canvas) -> None:
        for side in SIDES:
            cards.draw_side(canvas, side, f"trader {side}")
            name = self._seat(side).name
            canvas.paragraph(name, cards.name_area(side), 42, theme.INK, Face.TITLE)
        cards.draw_odds(canvas, cards.ODDS, self._seat(0).name, actor_chance(self._opening))

    def _fields(self, side: int) -> list[Widget]:
        rename, reseat = (partial(each.__setitem__, side) for each in (self._names, self._controls))
        who = (
            TextField("Name", self._names[side], rename, DEFAULT_NAMES[side], LONGEST_NAME),
            Chooser("Throws by", self._ways, self._controls[side], reseat),
        )
        powers = (
            cards.TraitChooser(
                power.capitalize(),
                {False: "Use it?", True: "In use"},
                power in self._opening.powers[side],
                partial(self._grant, side, power),
                side=side,
                power=power,
                name=power.capitalize(),
                effect="One free win" if power is Power.BANK else power.effect,
                area=cards.trait_area(side, place),
            )
            for place, power in enumerate(Power)
        )
        return [*powers, *column(who, cards.control_area(side))]

    def _seat(self, side: int) -> Seat:
        name = one_line(self._names[side]) or DEFAULT_NAMES[side]
        return Seat(name=name, control=self._controls[side])

    def _grant(self, side: int, power: Power, is_on: bool) -> None:
        powers = list(self._opening.powers)
        powers[side] = powers[side] | {power} if is_on else powers[side] - {power}
        self._opening = replace(self._opening, powers=tuple(powers))

    def _start(self) -> None:
        mode = DuelMode((self._seat(0), self._seat(1)), opening=self._opening)
        open_game(self.app, _QuickDuelScreen, mode)


class _QuickDuelScreen(DuelScreen[DuelMode]):
    def __init__(self, app: App, controller: GameController[DuelMode]) -> None:
        super().__init__(app, controller, lambda _: app.push(QuickOutcomeScreen(app, controller)))

    def way_out(self) -> Button:
        return Button("Leave the test", self.app.pop)


class QuickOutcomeScreen(Screen):
    """Who took a quick test."""

    def __init__(self, app: App, controller: GameController[DuelMode]) -> None:
        super().__init__(app)
        self._controller, self._mode = controller, controller.view.mode
        self.back = Button("Done", partial(app.show, None, closing=2))

    def widgets(self) -> list[Widget]:
        return footer(
            Button("Another test", self.app.pop, primary=True),
            Button("Undo", self._undo, key=pygame.K_u),
            self.back,
        )

    def draw(self, canvas: Canvas) -> None:
        mode = self._mode
        words = f"{mode.news}\n{max(mode.duel.wins)} to {min(mode.duel.wins)}"
        draw_outcome(canvas, mode, f"trader {mode.duel.winner}", words)

    def _undo(self) -> None:
        self._controller.undo()
        self.app.replace(_QuickDuelScreen(self.app, self._controller))
