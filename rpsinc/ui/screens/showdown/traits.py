"""A party's own traits."""

from collections.abc import Callable
from functools import partial
from itertools import count

from pygame import FRect

from game.showdown.duel import Power
from game.showdown.traits import LONGEST_ABOUT, LONGEST_NAME, Trait
from game.text import one_line
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit import Button, Canvas, Card, TextField, Widget, column, footer, grid, row, theme
from rpsinc.ui.screens.common.lists import PagedScreen
from rpsinc.ui.screens.showdown.editor import PartyEditor


class TraitsScreen(PagedScreen[Trait]):
    """A card for each, which opens it."""

    title, per_page = "Your own traits", 15
    if_empty = "Write a trait, and any character of this party can take it."

    def __init__(self, app: App, editor: PartyEditor) -> None:
        super().__init__(app)
        self._editor = editor

    def enter(self) -> None:
        self.items = list(self._editor.party.traits)

    def widgets(self, *more: Button) -> list[Widget]:
        cards = (
            Card(each.name, partial(self._edit, each), about=each.power.effect, prop=each.power)
            for each in self.page
        )
        write = Button("Write a trait", partial(self._edit, None), primary=True)
        return super().widgets(write) + grid(cards, FRect(40, 116, 393, 92), 3)

    def _edit(self, trait: Trait | None) -> None:
        self.app.push(TraitScreen(self.app, self._editor, trait))


class TraitScreen(Screen):
    """A trait's name, its power and a line about it. `then` is given it once it is saved."""

    title = "A trait of your own"
    subtitle = "Something that a character is good at."

    def __init__(
        self,
        app: App,
        editor: PartyEditor,
        trait: Trait | None,
        then: Callable[[Trait], object] = lambda _: None,
    ) -> None:
        super().__init__(app)
        self._editor, self._old, self._then = editor, trait, then
        known = editor.party.known_traits
        self._usual_name = next(f"Trait {n}" for n in count(1) if f"trait {n}" not in known)
        self._name, self._about = (trait.name, trait.about) if trait else ("", "")
        self._power = trait.power if trait else Power.TIES

    def widgets(self) -> list[Widget]:
        rename, describe = (partial(setattr, self, name) for name in ("_name", "_about"))
        fields = (
            TextField("Name", self._name, rename, self._usual_name, LONGEST_NAME),
            TextField("About", self._about, describe, "Optional", LONGEST_ABOUT),
        )
        powers = (
            Card(
                power.capitalize(),
                partial(setattr, self, "_power", power),
                power is self._power,
                power.effect,
                prop=power,
            )
            for power in Power
        )
        remove = Button("Remove", partial(self._keep, None)) if self._old else None
        return [
            *column(fields, FRect(70, 180, 1140, 64), 20),
            *row(powers, FRect(70, 410, 1140, 120)),
            *footer(Button("Save", self._save, primary=True), remove, self.cancel),
        ]

    def draw(self, canvas: Canvas) -> None:
        canvas.title("What it does", (640, 376), 30, theme.GOLD, width=1140)

    def _save(self) -> None:
        name = one_line(self._name) or self._usual_name
        self._keep(Trait(name=name, power=self._power, about=one_line(self._about)))

    def _keep(self, trait: Trait | None) -> None:
        if self._editor.change(lambda party: party.with_trait(self._old, trait)):
            if trait:
                self._then(trait)
            self.app.pop()
