"""Showdown's party: who is in it, and the way into a sitting."""

from collections.abc import Callable
from functools import partial

from pydantic import ValidationError
from pygame import FRect

from assets import theme
from assets.theme import Face
from game.showdown.duel import CarryRule
from game.showdown.party import MOST_CHARACTERS, TRAITS_EACH, Character, Party
from game.showdown.sitting import Sitting
from game.showdown.traits import SHIPPED_TRAITS
from game.typed_files import first_fault
from rpsinc.play.duelling import Evening
from rpsinc.play.seats import Control
from rpsinc.screens.board import new_taping
from rpsinc.screens.dialogs import Dialog, with_weights
from rpsinc.screens.seating import CONTROL_NAMES
from rpsinc.screens.turn import TurnScreen
from rpsinc.storage.saved_sitting import SavedSitting
from rpsinc.storage.saves import Slot
from rpsinc.ui import panels
from rpsinc.ui.app import App, Screen
from rpsinc.ui.canvas import Canvas
from rpsinc.ui.widgets import Button, Chooser, TextField, Widget, column, row

_CARRY_RULES = {CarryRule.EARNED: "Only a win you have", CarryRule.ALWAYS: "Always a win"}


def _card(place: int) -> FRect:
    return FRect(40 + 303 * (place % 4), 256 + 190 * (place // 4), 291, 180)


class PartyScreen(Screen):
    """Edits are written to the party's file as they are made."""

    def __init__(self, app: App, party: Party | None = None) -> None:
        super().__init__(app)
        self._party = party or app.library.load_party()
        self._master = self._party.game_master
        self._can_see = app.eyes.can_see(app.settings)
        self._master_control = self._usual_control = Control.HAND if self._can_see else Control.KEYS
        self._unfinished = app.library.sittings.resumable()

    def leave(self) -> None:
        """Keep the game master's name."""
        self._keep_master()

    def widgets(self) -> list[Widget]:
        """The ways in, the table's choices, and a button on each character."""
        footer = [
            *(
                [Button("Resume the sitting", self._resume, primary=True)]
                if self._unfinished
                else []
            ),
            Button("New sitting", self._ask_to_begin, primary=not self._unfinished),
            Button("Back", self.app.pop),
        ]
        controls = {
            c: name for c, name in CONTROL_NAMES.items() if self._can_see or c is not Control.HAND
        }
        table: list[Widget] = [
            TextField(
                "Game master",
                self._master,
                partial(setattr, self, "_master"),
                self._party.game_master,
            ),
            Chooser(
                "Throws by",
                controls,
                self._master_control,
                partial(setattr, self, "_master_control"),
            ),
        ]
        carry = Chooser(
            "Carry gives", _CARRY_RULES, self._party.carry, lambda rule: self._revise(carry=rule)
        )
        widgets = [*row(footer, panels.FOOTER), *row(table, FRect(40, 134, 1200, 52))]
        widgets += row([carry], FRect(343, 194, 594, 52))
        count = len(self._party.characters)
        for place in range(min(count + 1, MOST_CHARACTERS)):
            card, label = _card(place), "Edit" if place < count else "Add a character"
            area = (
                FRect(card.left + 12, card.bottom - 48, card.w - 24, 38) if place < count else card
            )
            widgets.append(Button(label, partial(self._edit, place), area=area))
        return widgets

    def draw(self, canvas: Canvas) -> None:
        """A card for each character."""
        panels.draw_heading(
            canvas,
            "Showdown",
            "Settle a role-playing game's conflicts with rock, paper and scissors.",
        )
        for place, character in enumerate(self._party.characters):
            card = _card(place)
            canvas.panel(card, theme.PANEL)
            heading = FRect(card.left + 10, card.top + 3, card.w - 20, 42)
            canvas.paragraph(character.name, heading, 26, theme.GOLD, Face.TITLE)
            for line, trait in enumerate(self._party.traits_of(place)):
                y = card.top + 58 + 27 * line
                canvas.text(trait.name, (card.left + 18, y), 20, anchor="midleft", width=196)
                canvas.text(trait.power, (card.right - 18, y), 20, theme.MUTED, anchor="midright")

    def _revise(self, **changes: object) -> bool:
        """Change and save the party; if that would make it unplayable, say why."""
        try:
            party = Party.model_validate({**self._party.model_dump(), **changes})
        except ValidationError as error:
            place, problem = first_fault(error)
            self.app.notify(f"{place[-1] if place else ''} {problem}.".strip().capitalize())
            return False
        if party != self._party:
            self._party = party
            self.app.library.save_party(party)
        return True

    def _keep_master(self) -> None:
        self._revise(game_master=self._master.strip() or self._party.game_master)
        self._master = self._party.game_master

    def _edit(self, place: int) -> None:
        before, after = self._party.characters[:place], self._party.characters[place + 1 :]

        def keep(character: dict[str, object] | None) -> bool:
            return self._revise(characters=[*before, *([character] if character else []), *after])

        self.app.push(CharacterEditor(self.app, self._party, place, keep))

    def _ask_to_begin(self) -> None:
        if not self._unfinished:
            self._begin()
            return
        text = (
            "A new sitting gives everybody their banked win back, and ends the saved one. Its "
            "log is kept."
        )
        self.app.push(
            Dialog(self.app, "Start afresh?", text, {"New sitting": self._begin, "Back": None})
        )

    def _begin(self) -> None:
        self._keep_master()
        for old in self._unfinished[:1]:
            if old.slot.claim():
                self.app.notify(self.app.library.export_log(old.document.sitting))
                old.slot.discard()
        controls = (*[self._usual_control] * len(self._party.characters), self._master_control)
        self._open(
            SavedSitting(sitting=Sitting(party=self._party), controls=controls),
            self.app.library.sittings.new_slot(),
        )

    def _resume(self) -> None:
        slot = self._unfinished[0].slot
        if saved := self.app.library.sittings.reopen(slot):
            self._open(saved, slot)
        else:
            self.app.notify("That sitting is open in another window.")

    def _open(self, saved: SavedSitting, slot: Slot) -> None:
        def sit_down() -> None:
            self.app.replace(TurnScreen(self.app, Evening(saved, slot, new_taping(self.app))))

        if self._can_see and Control.HAND in saved.controls:
            with_weights(self.app, sit_down)
        else:
            sit_down()


class CharacterEditor(Screen):
    """A name and three traits. `keep` is given them, or None to remove the character."""

    def __init__(
        self, app: App, party: Party, place: int, keep: Callable[[dict[str, object] | None], bool]
    ) -> None:
        super().__init__(app)
        self._known, self._keep = party.known_traits, keep
        self._can_remove = place < len(party.characters) > 1
        taken = {character.name for character in party.characters}
        free_name = next(name for n in range(1, 10) if (name := f"Adventurer {n}") not in taken)
        one_of_each = (
            SHIPPED_TRAITS[place :: len(SHIPPED_TRAITS) // TRAITS_EACH] + SHIPPED_TRAITS[:1]
        )
        blank = Character(name=free_name, traits=tuple(t.name for t in one_of_each[:TRAITS_EACH]))
        character = (*party.characters, blank)[place]
        self._old_name = self._name = character.name
        self._traits = [name.casefold() for name in character.traits]

    def widgets(self) -> list[Widget]:
        """The name, a chooser for each trait, and the footer."""
        choosers: list[Widget] = [
            Chooser(
                f"Trait {place + 1}",
                {
                    key: trait.name
                    for key, trait in self._known.items()
                    if key == chosen or key not in self._traits
                },
                chosen,
                partial(self._traits.__setitem__, place),
            )
            for place, chosen in enumerate(self._traits)
        ]
        footer = [
            Button("Save", self._save, primary=True),
            *([Button("Remove", self._remove)] if self._can_remove else []),
            Button("Cancel", self.app.pop),
        ]
        name = TextField(
            "Name",
            self._name,
            partial(setattr, self, "_name"),
            self._old_name,
            area=FRect(240, 124, 800, 58),
        )
        return [name, *column(choosers, FRect(240, 216, 800, 58), 78), *row(footer, panels.FOOTER)]

    def draw(self, canvas: Canvas) -> None:
        """What each chosen trait does."""
        panels.draw_heading(canvas, "A character")
        for place, key in enumerate(self._traits):
            trait, y = self._known[key], 296 + 136 * place
            canvas.text(
                f"{trait.power.capitalize()}: {trait.power.effect.lower()}",
                (640, y),
                22,
                theme.MINT,
                Face.BOLD,
            )
            canvas.text(trait.about, (640, y + 29), 21, theme.MUTED, width=1100)

    def _remove(self) -> None:
        if self._keep(None):
            self.app.pop()

    def _save(self) -> None:
        traits = [self._known[key].name for key in self._traits]
        if self._keep({"name": self._name.strip() or self._old_name, "traits": traits}):
            self.app.pop()
