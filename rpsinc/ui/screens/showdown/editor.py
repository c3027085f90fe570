"""What the screens that edit a party share."""

from collections.abc import Callable

from game.errors import GameError
from game.showdown.party import Party
from rpsinc.ui.app import App


class PartyEditor:
    """The party at the table. Each change is written to its file at once."""

    def __init__(self, app: App, party: Party) -> None:
        self._app, self.party = app, party

    def change(self, change: Callable[[Party], Party]) -> bool:
        """Make a change; if that would leave the party unplayable, say why."""
        try:
            party = change(self.party)
        except GameError as error:
            self._app.notify(str(error))
            return False
        if party != self.party:
            self.party = party
            self._app.stores.party.save(party)
        return True

    def revise(self, **changes: object) -> bool:
        """The same, for some of its fields."""
        return self.change(lambda party: party.revised(**changes))
