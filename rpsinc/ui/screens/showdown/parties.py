"""Every party, each with its own sitting."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.errors import FileError
from rpsinc.data.printouts import end_sitting
from rpsinc.errors import AppError
from rpsinc.storage.parties import StoredParty
from rpsinc.ui.app import App
from rpsinc.ui.kit import Button, Card, Widget
from rpsinc.ui.screens.common.dialogs import Dialog
from rpsinc.ui.screens.common.lists import PagedScreen


class PartiesScreen(PagedScreen[StoredParty]):
    """A card for each party. `then` is called whenever another comes to the table."""

    title = "Parties"
    subtitle = "Each keeps its own characters and its own saved game."

    def __init__(self, app: App, then: Callable[[], None]) -> None:
        super().__init__(app, app.stores.party.all())
        self._store, self._then = app.stores.party, then

    def widgets(self, *more: Button) -> list[Widget]:
        lines: list[Widget] = []
        for place, each in enumerate(self.page):
            area, is_current = FRect(140, 136 + 98 * place, 850, 88), each.path == self._store.path
            choose = partial(self._choose, each)
            brief, owl = _in_brief(each), f"trader {place}"
            lines.append(Card(_title(each), choose, is_current, brief, prop=owl, area=area))
            if len(self.items) > 1:
                area = FRect(area.right + 12, area.top, 138, area.height)
                lines.append(Button("Delete", partial(self._ask, each), area=area))
        return lines + super().widgets(Button("New party", self._add))

    def _choose(self, chosen: StoredParty) -> None:
        self._store.choose(chosen.path)
        self._then()
        self.app.pop()

    def _add(self) -> None:
        self.app.attempt(self._store.add)
        self._then()
        self.app.pop()

    def _ask(self, doomed: StoredParty) -> None:
        text = _title(doomed) + "\nIts saved game ends, and the log is kept." * bool(
            doomed.sittings
        )
        text += f"\n{doomed.path} is left as it is." * (not self._store.is_stored(doomed.path))
        choices = {"Keep it": None, "Delete": partial(self._delete, doomed)}
        self.app.push(Dialog(self.app, "Delete this party?", text, choices))

    def _delete(self, doomed: StoredParty) -> None:
        try:
            for sitting in doomed.sittings:
                self.app.notify(end_sitting(self.app.stores, sitting.slot))
            self._store.delete(doomed.path)
        except AppError as error:
            self.app.notify(str(error))
        self.items = self._store.all()
        self._then()


def _title(stored: StoredParty) -> str:
    return stored.path.name if isinstance(stored.party, FileError) else stored.party.title


def _in_brief(stored: StoredParty) -> str:
    if isinstance(stored.party, FileError):
        return "Its file has a mistake in it"
    count, sitting = len(stored.party.characters), "not started"
    if stored.sittings:
        sitting = f"at turn {len(stored.sittings[0].document.sitting.turns) + 1}"
    return f"{stored.party.game_master} · {count} character{'s' * (count > 1)} · {sitting}"
