"""Editing one character of a party."""

from functools import partial

from pygame import FRect

from game.showdown.party import TRAITS_EACH, Character
from game.showdown.traits import SHIPPED_TRAITS, Trait
from game.text import one_line
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit import Button, Canvas, Chooser, TextField, Widget, column, footer, theme
from rpsinc.ui.screens.showdown.cards import draw_trait
from rpsinc.ui.screens.showdown.editor import PartyEditor
from rpsinc.ui.screens.showdown.traits import TraitScreen

_PORTRAIT, _FIRST_ABOUT = FRect(40, 104, 294, 524), FRect(350, 238, 890, 84)
_STEP = 153


class CharacterScreen(Screen):
    """A name and three traits, for that place in the party."""

    title = "A character"

    def __init__(self, app: App, editor: PartyEditor, place: int) -> None:
        super().__init__(app)
        self._editor, self._place, party = editor, place, editor.party
        self._can_remove = place < len(party.characters) > 1
        taken = {character.name for character in party.characters}
        free_name = next(name for n in range(1, 10) if (name := f"Adventurer {n}") not in taken)
        one_of_each = (
            SHIPPED_TRAITS[place :: len(SHIPPED_TRAITS) // TRAITS_EACH] + SHIPPED_TRAITS[:1]
        )
        blank = Character(name=free_name, traits=tuple(t.name for t in one_of_each[:TRAITS_EACH]))
        character = (*party.characters, blank)[place]
        self._old_name = character.name
        self._name = "" if character is blank else character.name  # typing replaces a default
        self._traits = [name.casefold() for name in character.traits]

    def widgets(self) -> list[Widget]:
        rename, area = partial(setattr, self, "_name"), FRect(350, 104, 890, 58)
        name = TextField("Name", self._name, rename, self._old_name, area=area)
        traits = column(
            map(self._chooser, range(TRAITS_EACH)), FRect(350, 180, 680, 54), _STEP - 54
        )
        save = Button("Save", self._save, primary=True)
        remove = Button("Remove", self._keep) if self._can_remove else None
        writes = (Button("Write one", partial(self._write, n)) for n in range(TRAITS_EACH))
        own = column(writes, FRect(1040, 180, 200, 54), _STEP - 54)
        return [name, *traits, *footer(save, remove, self.cancel), *own]

    def draw(self, canvas: Canvas) -> None:
        canvas.card(_PORTRAIT, theme.PLAYER_COLOURS[0], 8)
        canvas.prop(f"trader {self._place}", _PORTRAIT.center, 240)
        for place, key in enumerate(self._traits):
            trait, card = self._known[key], _FIRST_ABOUT.move(0, _STEP * place)
            canvas.card(card, theme.PLAYER_COLOURS[0], 4)
            draw_trait(canvas, card.inflate(-20, 0), trait.power, trait.power.effect, trait.about)

    def _chooser(self, place: int) -> Chooser[str]:
        chosen, choose = self._traits[place], partial(self._traits.__setitem__, place)
        taken = set(self._traits) - {chosen}
        names = {key: trait.name for key, trait in self._known.items() if key not in taken}
        return Chooser(f"Trait {place + 1}", names, chosen, choose)

    @property
    def _known(self) -> dict[str, Trait]:
        """The party's own come first, since they were written to be used."""
        party = self._editor.party
        return {each.name.casefold(): each for each in party.traits} | party.known_traits

    def _write(self, place: int) -> None:
        def take(trait: Trait) -> None:
            if trait.name.casefold() not in self._traits:
                self._traits[place] = trait.name.casefold()

        self.app.push(TraitScreen(self.app, self._editor, None, take))

    def _save(self) -> None:
        traits = [self._known[key].name for key in self._traits]
        before, name = self._editor.party, one_line(self._name) or self._old_name
        if self._keep({"name": name, "traits": traits}) and self._place < len(before.characters):
            self.app.stores.party.rename_character(self._old_name, name)

    def _keep(self, *character: dict[str, object]) -> bool:
        """With none given, the character is removed."""
        others, place = self._editor.party.characters, self._place
        characters = [*others[:place], *character, *others[place + 1 :]]
        if is_kept := self._editor.revise(characters=characters):
            self.app.pop()
        return is_kept
