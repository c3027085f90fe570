"""The way into best of three, for somebody who cannot read."""

from collections.abc import Sequence
from functools import partial

from game.opponents.rivals import LADDER
from game.stock.typed_game import DEFAULT_NAMES
from rpsinc.config.seats import Seat
from rpsinc.play.modes.best_of_three import BestOfThreeMode
from rpsinc.ui.app import App
from rpsinc.ui.kit import Canvas, Widget, footer
from rpsinc.ui.screens.common.pictures import PictureChoice, PicturesScreen
from rpsinc.ui.screens.common.readiness import when_ready
from rpsinc.ui.screens.short_game import ShortGameScreen
from vision.detection.signs import Sign


class HowManyScreen(PicturesScreen):
    """One player or two. They play as guests, so that no grown-up's profile learns their hands."""

    title = BestOfThreeMode.title

    @classmethod
    def open(cls, app: App) -> None:
        """Show it, once a hand can be read."""
        when_ready(app, _guests(app), lambda: app.push(cls(app)), checks=False)

    def at_camera(self) -> Sequence[Seat]:
        return _guests(self.app)[:1]

    def enter(self) -> None:
        super().enter()
        if self.is_live:
            self.app.caller.say(("who",), self.app.now)

    def pictures(self) -> list[PictureChoice]:
        (first, second), rival = _guests(self.app), LADDER[0]
        return [
            PictureChoice(
                "One player",
                partial(self._play, first, Seat.computer(rival.id)),
                Sign.THUMBS_UP,
                picture=(("rock hand 0", -26, 16, 56), (rival.id, 26, 4, 60)),
                cue=("one player",),
                about=f"Against {rival.name}",
            ),
            PictureChoice(
                "Two players",
                partial(self._play, first, second),
                Sign.SCISSORS,
                picture=(("rock hand 0", -28, 12, 60), ("rock hand 1", 28, 12, -60)),
                cue=("two players",),
                about="Side by side",
            ),
        ]

    def widgets(self) -> list[Widget]:
        return [*super().widgets(), *footer(self.back)]

    def draw_page(self, canvas: Canvas) -> None:
        for way in (-1, 1):
            canvas.prop("star", (640 + 52 * way, 150), 100)

    def _play(self, *seats: Seat) -> None:
        self.app.replace(ShortGameScreen(self.app, self.app.games.start(BestOfThreeMode(seats))))


def _guests(app: App) -> list[Seat]:
    first, second = app.settings.seats
    controls = first.control, first.control if second.is_computer else second.control
    return [Seat(name=name, control=how) for name, how in zip(DEFAULT_NAMES, controls, strict=True)]
