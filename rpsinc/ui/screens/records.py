"""Head-to-head records."""

from pygame import FRect

from assets import theme
from assets.theme import Face
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit.canvas import Canvas
from rpsinc.ui.kit.paging import Pager
from rpsinc.ui.kit.widgets import Button, Widget, row
from rpsinc.ui.views import panels


class RecordsScreen(Screen):
    """A line for each pair that has finished a game."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._rivalries = app.stores.records.rivalries()
        self._pager = Pager(5)

    def widgets(self) -> list[Widget]:
        """Back, and the next page."""
        buttons = [
            Button("Back", self.app.pop, primary=True),
            *self._pager.buttons(self._rivalries),
        ]
        return row(buttons, panels.FOOTER.inflate(-260, 0))

    def draw(self, canvas: Canvas) -> None:
        """The lines."""
        panels.draw_heading(canvas, "Head to head")
        if not self._rivalries:
            canvas.text("Finish a game, and it will be here.", (640, 350), 30, theme.MUTED)
        for place, pair in enumerate(self._pager.page(self._rivalries)):
            line = FRect(140, 116 + 102 * place, 1000, 92)
            canvas.panel(line, theme.PANEL)
            y = line.top + 34
            canvas.text(
                f"{pair.wins[0]} : {pair.wins[1]}", (640, y), 42, face=Face.TITLE, width=150
            )
            for side, (x, anchor) in enumerate(((550, "midright"), (730, "midleft"))):
                canvas.text(
                    pair.names[side],
                    (x, y),
                    30,
                    theme.PLAYER_COLOURS[side],
                    Face.TITLE,
                    anchor,
                    390,
                )
            draws = f"{pair.draws} draw{'' if pair.draws == 1 else 's'}"
            canvas.text(
                f"{draws} · {pair.tally.sentence()}", (640, line.bottom - 18), 19, theme.MUTED
            )
