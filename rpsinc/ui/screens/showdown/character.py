"""Editing one character of a party."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from assets import theme
from assets.theme import Face
from game.showdown.party import TRAITS_EACH, Character, Party
from game.showdown.traits import SHIPPED_TRAITS
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit.canvas import Canvas
from rpsinc.ui.kit.widgets import Button, Chooser, TextField, Widget, column, row
from rpsinc.ui.views import panels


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
