"""Shows a long list a page at a time."""

from collections.abc import Sequence
from typing import TypeVar

from rpsinc.ui.kit.widgets import Button

Item = TypeVar("Item")


class Pager:
    """Remembers the page."""

    def __init__(self, per_page: int) -> None:
        self._per_page = per_page
        self._turns = 0

    def page(self, items: Sequence[Item]) -> Sequence[Item]:
        """The items on the present page."""
        first = self._turns % self._pages(items) * self._per_page
        return items[first : first + self._per_page]

    def buttons(self, items: Sequence[object]) -> list[Button]:
        """A button that turns the page, if there is more than one."""
        pages = self._pages(items)
        label = f"Page {self._turns % pages + 1} of {pages}"
        return [Button(label, self._turn)] if pages > 1 else []

    def _pages(self, items: Sequence[object]) -> int:
        return max(1, -(-len(items) // self._per_page))

    def _turn(self) -> None:
        self._turns += 1
