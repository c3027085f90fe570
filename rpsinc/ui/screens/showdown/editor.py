"""What the screens that edit a party share."""

from collections.abc import Callable

from game.errors import FileError
from game.showdown.party import STARTER_PARTY, Party
from rpsinc.ui.app import App


class PartyEditor:
    """The party at the table. Each change is written to its file at once.

    While that has a mistake in it, `trouble` says what, and the party is not to be used.
    """

    def __init__(self, app: App) -> None:
        self._app, self.party = app, STARTER_PARTY
        self.read()

    def read(self) -> None:
        """Take up the file as it is now."""
        try:
            self.party, self.trouble = self._app.stores.party.load(), ""
        except FileError as error:
            self.trouble = str(error)

    def change(self, change: Callable[[Party], Party]) -> bool:
        """Make a change, or say why it cannot be made."""

        def revise() -> None:
            if (party := change(self.party)) != self.party:
                self._app.stores.party.revise(self.party, party)
                self.party = party

        return self._app.attempt(revise)

    def revise(self, **changes: object) -> bool:
        """The same, for some of its fields."""
        return self.change(lambda party: party.revised(**changes))
