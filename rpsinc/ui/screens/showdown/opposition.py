"""Names for the game master's side."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.showdown.traits import LONGEST_NAME
from game.text import one_line
from rpsinc.play.controller import GameController
from rpsinc.play.modes.showdown import SittingMode
from rpsinc.ui.app import App
from rpsinc.ui.kit import Button, Canvas, TextField, Widget, row, theme
from rpsinc.ui.screens.common.lists import PagedScreen

_USUAL = ("The troll", "The locked door", "The guards", "The storm")


class OppositionScreen(PagedScreen[str]):
    """A new name, or one from earlier in the sitting. `then` is told which."""

    title, per_page = "Name a foe or obstacle", 9
    subtitle = "The game master throws for it."

    def __init__(
        self, app: App, controller: GameController[SittingMode], then: Callable[[str], None]
    ) -> None:
        super().__init__(app, controller.view.mode.sitting.opposition[::-1])
        self._controller, self._then, self._typed = controller, then, ""

    def widgets(self, *more: Button) -> list[Widget]:
        type_in, area = partial(setattr, self, "_typed"), FRect(140, 146, 1000, 64)
        field = TextField(
            "Name", self._typed, type_in, _USUAL[0], LONGEST_NAME, on_enter=self._accept, area=area
        )
        usual = (Button(name, partial(self._face, name)) for name in _USUAL)
        widgets = [field, *row(usual, FRect(140, 224, 1000, 52))]
        for place, name in enumerate(self.page):
            left, top = 140 + 337 * (place % 3), 360 + 76 * (place // 3)
            widgets += [
                Button(name, partial(self._face, name), area=FRect(left, top, 268, 62)),
                Button("×", partial(self._forget, name), area=FRect(left + 274, top, 52, 62)),
            ]
        return widgets + super().widgets(Button("Use this name", self._accept, primary=True))

    def draw(self, canvas: Canvas) -> None:
        if self.items:
            canvas.title("Met so far", (640, 326), 30, theme.GOLD, width=1000)

    def _accept(self) -> None:
        self._face(one_line(self._typed) or _USUAL[0])

    def _face(self, name: str) -> None:
        if self.app.attempt(partial(self._controller.send, SittingMode.name_opposition, name)):
            self._then(name)
            self.app.pop()

    def _forget(self, name: str) -> None:
        self._controller.send(SittingMode.forget_opposition, name)
        self.items.remove(name)
