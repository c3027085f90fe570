"""Choosing among several saved games or sittings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic

from pygame import FRect

from rpsinc.storage.files import Document
from rpsinc.storage.saves import SaveStore, Unfinished
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit.canvas import Canvas
from rpsinc.ui.kit.paging import Pager
from rpsinc.ui.kit.widgets import Button, Widget, row
from rpsinc.ui.views import panels


def resume_one(
    app: App,
    store: SaveStore[Document],
    describe: Callable[[Document], str],
    resume: Callable[[Unfinished[Document]], None],
) -> None:
    """Resume the only one in `store`, or else ask which."""
    if len(unfinished := store.unfinished()) == 1:
        resume(unfinished[0])
    else:
        app.push(UnfinishedList(app, unfinished, describe, resume))


class UnfinishedList(Screen, Generic[Document]):
    """A line for each saved game, the latest first."""

    def __init__(
        self,
        app: App,
        games: Sequence[Unfinished[Document]],
        describe: Callable[[Document], str],
        resume: Callable[[Unfinished[Document]], None],
    ) -> None:
        super().__init__(app)
        self._games, self._describe, self._resume = list(games), describe, resume
        self._pager = Pager(7)
        self._doomed: Unfinished[Document] | None = None

    def widgets(self) -> list[Widget]:
        """Two buttons for each game."""
        lines: list[Widget] = []
        for place, game in enumerate(self._pager.page(self._games)):
            label, top = self._describe(game.document), 130 + 68 * place
            doom = "Really?" if game is self._doomed else "Discard"
            lines += [
                Button(label, partial(self._resume, game), area=FRect(140, top, 830, 56)),
                Button(doom, partial(self._discard, game), area=FRect(982, top, 158, 56)),
            ]
        footer = [Button("Back", self.app.pop), *self._pager.buttons(self._games)]
        return [*lines, *row(footer, panels.FOOTER.inflate(-260, 0))]

    def draw(self, canvas: Canvas) -> None:
        """The heading."""
        panels.draw_heading(canvas, "Which one?")

    def _discard(self, game: Unfinished[Document]) -> None:
        if game is self._doomed and game.file.claim():
            game.file.discard()
            self._games.remove(game)
        self._doomed = game
