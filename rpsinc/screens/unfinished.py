"""Choosing among several saved games."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from rpsinc.storage.saved_game import SavedGame
from rpsinc.storage.saves import Resumable
from rpsinc.ui import panels
from rpsinc.ui.app import App, Screen
from rpsinc.ui.canvas import Canvas
from rpsinc.ui.paging import Pager
from rpsinc.ui.widgets import Button, Widget, row


class UnfinishedGames(Screen):
    """The latest first."""

    def __init__(
        self,
        app: App,
        games: Sequence[Resumable[SavedGame]],
        resume: Callable[[Resumable[SavedGame]], None],
    ) -> None:
        super().__init__(app)
        self._games, self._resume = list(games), resume
        self._pager = Pager(7)
        self._doomed: Resumable[SavedGame] | None = None

    def widgets(self) -> list[Widget]:
        """A line for each game."""
        lines: list[Widget] = []
        for place, game in enumerate(self._pager.page(self._games)):
            saved, top = game.document, 130 + 68 * place
            label = (
                f"{' against '.join(saved.names)} · {saved.rules.name} · round "
                f"{len(saved.rounds) + 1}"
            )
            doom = "Really?" if game is self._doomed else "Discard"
            lines += [
                Button(label, partial(self._resume, game), area=FRect(140, top, 830, 56)),
                Button(doom, partial(self._discard, game), area=FRect(982, top, 158, 56)),
            ]
        footer = [Button("Back", self.app.pop), *self._pager.buttons(self._games)]
        return [*lines, *row(footer, panels.FOOTER.inflate(-260, 0))]

    def draw(self, canvas: Canvas) -> None:
        """The heading."""
        panels.draw_heading(canvas, "Unfinished games")

    def _discard(self, game: Resumable[SavedGame]) -> None:
        if game is self._doomed and game.slot.claim():
            game.slot.discard()
            self._games.remove(game)
        self._doomed = game
