"""The way into best of three, for somebody who cannot read."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.opponents.rivals import LADDER
from game.stock.typed_game import DEFAULT_NAMES
from rpsinc.config.seats import Seat
from rpsinc.play.modes.best_of_three import BestOfThreeMode
from rpsinc.ui.app import App
from rpsinc.ui.kit import Canvas, Card, Widget, row
from rpsinc.ui.screens.common.hands_free import Choice, with_sign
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
        when_ready(
            app, app.settings.guests(DEFAULT_NAMES), lambda: app.push(cls(app)), checks=False
        )

    def at_camera(self) -> Sequence[Seat]:
        return self.app.settings.guests(DEFAULT_NAMES)[:1]

    def enter(self) -> None:
        super().enter()
        if self.is_live:
            self.app.caller.say(("who",), self.app.now)

    def pictures(self) -> list[PictureChoice]:
        (first, second), rival = self.app.settings.guests(DEFAULT_NAMES), LADDER[0]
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

    def choices(self) -> list[Choice]:
        return [*self.pictures(), Choice("Back", self.app.pop, Sign.THUMBS_DOWN)]

    def widgets(self) -> list[Widget]:
        back = with_sign(Card("Back", self.app.pop), Sign.THUMBS_DOWN, self._watcher.holds)
        return [*super().widgets(), *row([back], FRect(480, 634, 320, 74))]

    def draw_page(self, canvas: Canvas) -> None:
        for way in (-1, 1):
            canvas.prop("star", (640 + 52 * way, 150), 100)

    def _play(self, *seats: Seat) -> None:
        self.app.replace(ShortGameScreen(self.app, self.app.games.start(BestOfThreeMode(seats))))
