"""Everybody who has played."""

from dataclasses import dataclass
from functools import partial
from zlib import crc32

from pygame import FRect

from game.opponents.rivals import LADDER
from rpsinc.storage.players import known_names
from rpsinc.ui.kit import Button, Canvas, Face, Widget, grid, theme
from rpsinc.ui.screens.common.lists import PagedScreen
from rpsinc.ui.screens.players.head_to_head import HeadToHeadScreen
from rpsinc.ui.screens.players.page import PlayerScreen

_OWLS = 8


@dataclass
class _PlayerCard(Button):
    """A person as an owl, beside the highest rival that they have beaten."""

    won: int = 0
    games: int = 0
    beaten: int = 0

    def draw(self, canvas: Canvas, *, focused: bool) -> None:
        area, x = self.area, self.area.centerx
        if focused:
            canvas.panel(area.inflate(12, 12), theme.GOLD, 14)
        canvas.card(area, theme.GOLD if focused else theme.SAND, 8)
        canvas.prop(f"trader {crc32(self.label.encode()) % _OWLS}", (x, area.top + 74), 108)
        if self.beaten:
            canvas.prop(LADDER[self.beaten - 1].id, (area.right - 54, area.top + 52), 60)
        name = FRect(area.left + 18, area.top + 130, area.width - 36, 58)
        canvas.paragraph(self.label, name, 38, theme.INK, Face.TITLE)
        won = f"Won {self.won} of {self.games}"
        canvas.text(won, (x, area.bottom - 36), 25, theme.INK, Face.BOLD, width=name.width)


class RecordsScreen(PagedScreen[str]):
    """A card for each person, which opens their page."""

    title, per_page = "Records", 8
    if_empty = "Finish a game, and it will be here."

    def enter(self) -> None:
        self.items = known_names(self.app.stores.database)
        self._in_brief = self.app.stores.records.in_brief()

    def widgets(self, *more: Button) -> list[Widget]:
        cards = [
            _PlayerCard(name, partial(self._open, name), False, *self._in_brief.get(name, ()))
            for name in self.page
        ]
        first = FRect(648 - 154 * min(len(cards), 4), 112 if len(cards) > 4 else 230, 292, 246)
        pairs = Button("Head to head", self._show_pairs)
        return grid(cards, first, 4, 16) + super().widgets(pairs)

    def _open(self, name: str) -> None:
        self.app.push(PlayerScreen(self.app, name))

    def _show_pairs(self) -> None:
        self.app.push(HeadToHeadScreen(self.app, self.app.stores.records.rivalries()))
