"""Showdown's party: who is in it, and the way into a sitting."""

from functools import partial

from pydantic import ValidationError
from pygame import FRect

from game.mistakes import first_mistake
from game.showdown.duel import CarryRule, Power
from game.showdown.party import MOST_CHARACTERS, Party
from rpsinc.config.seats import Control
from rpsinc.storage.saved import SavedSitting
from rpsinc.storage.saves import Unfinished
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit import Button, Canvas, Chooser, Face, TextField, Widget, footer, row, theme
from rpsinc.ui.screens.common.dialogs import Dialog
from rpsinc.ui.screens.common.lists import resume_one
from rpsinc.ui.screens.common.readiness import when_ready
from rpsinc.ui.screens.common.seating import control_names
from rpsinc.ui.screens.showdown.character import CharacterScreen
from rpsinc.ui.screens.showdown.turn import TurnScreen

_CARRY_RULES = {CarryRule.EARNED: "Carry needs a win", CarryRule.ALWAYS: "Carry always gives one"}
_HOUSE_RULES, _POWERS = FRect(40, 132, 1200, 50), FRect(40, 576, 1200, 56)


def _card(place: int) -> FRect:
    return FRect(40 + 303 * (place % 4), 194 + 190 * (place // 4), 291, 180)


class PartyScreen(Screen):
    """The party. Edits are written to its file as they are made."""

    title = "Showdown"
    subtitle = "Settle a role-playing game's conflicts with rock, paper and scissors."

    def __init__(
        self, app: App, party: Party | None = None, usual_control: Control = Control.HAND
    ) -> None:
        super().__init__(app)
        self._party = party or app.stores.party.load()
        self._master = self._typed_master()
        self._controls = control_names(can_see=app.lobby.can_see)
        self._master_control = self._usual_control = usual_control
        self._unfinished: list[Unfinished[SavedSitting]] = []

    def enter(self) -> None:
        self._unfinished = self.app.stores.sittings.unfinished()

    def leave(self) -> None:
        self._keep_master()

    def widgets(self) -> list[Widget]:
        resume = Button("Resume the sitting", self._resume, True) if self._unfinished else None
        begin = Button("New sitting", self._ask_to_begin, primary=not resume)
        rename, reseat = (partial(setattr, self, name) for name in ("_master", "_master_control"))
        table: list[Widget] = [
            TextField("Game master", self._master, rename, self._party.game_master),
            Chooser("Throws by", self._controls, self._master_control, reseat),
        ]
        carry = Chooser("", _CARRY_RULES, self._party.carry, lambda rule: self._revise(carry=rule))
        widgets = footer(resume, begin, self.back) + row([*table, carry], _HOUSE_RULES)
        count = len(self._party.characters)
        for place in range(min(count + 1, MOST_CHARACTERS)):
            card, edit = _card(place), partial(self._edit, place)
            foot = FRect(card.left + 12, card.bottom - 46, 80, 34)
            label, area = ("Edit", foot) if place < count else ("Add a character", card)
            widgets.append(Button(label, edit, area=area))
        return widgets

    def draw(self, canvas: Canvas) -> None:
        for place, character in enumerate(self._party.characters):
            card = _card(place)
            canvas.certificate(card, theme.PLAYER_INKS[0], 6)
            heading = FRect(card.left + 14, card.top + 8, card.w - 28, 42)
            canvas.paragraph(character.name, heading, 30, theme.INK, Face.TITLE)
            canvas.prop(f"trader {place}", (card.left + 52, card.top + 91), 80)
            for line, trait in enumerate(self._party.traits_of(place)):
                x, y = card.left + 120, card.top + 72 + 39 * line
                canvas.prop(trait.power, (x, y), 32)
                canvas.text(trait.name, (x + 22, y), 23, theme.INK, Face.BOLD, "midleft", 138)
        canvas.board(_POWERS)
        for place, power in enumerate(Power):
            x, y = _POWERS.left + 34 + 400 * place, _POWERS.centery
            canvas.prop(power, (x, y), 40)
            words = f"{power.capitalize()}: {power.effect.lower()}"
            canvas.text(words, (x + 28, y), 22, face=Face.BOLD, anchor="midleft", width=336)

    def _revise(self, **changes: object) -> bool:
        """Change and save the party; if that would make it unplayable, say why."""
        try:
            party = Party.model_validate({**self._party.model_dump(), **changes})
        except ValidationError as error:
            place, problem = first_mistake(error)
            self.app.notify(f"{place[-1] if place else ''} {problem}.".strip().capitalize())
            return False
        if party != self._party:
            self._party = party
            self.app.stores.party.save(party)
        return True

    def _keep_master(self) -> None:
        self._revise(game_master=self._master.strip() or self._party.game_master)
        self._master = self._typed_master()

    def _typed_master(self) -> str:
        """The default name is only a hint, so that typing replaces it."""
        name = self._party.game_master
        return "" if name == Party.model_fields["game_master"].default else name

    def _edit(self, place: int) -> None:
        before, after = self._party.characters[:place], self._party.characters[place + 1 :]

        def keep(character: dict[str, object] | None) -> bool:
            return self._revise(characters=[*before, *([character] if character else []), *after])

        self.app.push(CharacterScreen(self.app, self._party, place, keep))

    def _ask_to_begin(self) -> None:
        if not self._unfinished:
            self._begin()
            return
        text = (
            "A new sitting gives everybody their banked win back, and ends the saved one. Its "
            "log is kept."
        )
        choices = {"New sitting": self._begin, "Back": None}
        self.app.push(Dialog(self.app, "Start afresh?", text, choices))

    def _begin(self) -> None:
        app = self.app
        self._keep_master()
        for old in self._unfinished[:1]:
            app.notify(app.lobby.end_sitting(old.file))
        controls = (*[self._usual_control] * len(self._party.characters), self._master_control)
        app.replace(TurnScreen(app, app.lobby.new_sitting(self._party, controls)))

    def _resume(self) -> None:
        app = self.app

        def resume(saved: Unfinished[SavedSitting]) -> None:
            def sit_down() -> None:
                app.push(TurnScreen(app, app.lobby.resume_sitting(saved.file)))

            when_ready(app, saved.document.controls, sit_down)

        resume_one(app, app.stores.sittings.unfinished(), resume)
