"""Screens between games, which the next players can work by holding up signs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from pygame import FRect

from rpsinc.config.seats import Seat
from rpsinc.play.held_signs import CHOICE_HOLD_S, HeldSign
from rpsinc.play.seating import Seating
from rpsinc.ui.app import App, Screen
from rpsinc.ui.kit import Canvas, Card, Widget, row, theme
from rpsinc.ui.views import signs
from rpsinc.ui.views.video_view import VideoView
from vision.detection.signs import Sign

_OFFERS, _TROUBLE = FRect(24, 638, 1232, 70), FRect(24, 12, 1232, 78)


@dataclass(frozen=True)
class Choice:
    """A button. Its `sign`, held up by everybody who throws by hand, presses it too."""

    label: str
    action: Callable[[], object]
    sign: Sign | None = None


def with_sign(card: Card, sign: Sign | None, holds: Mapping[int, HeldSign]) -> Card:
    """`card`, showing the sign that chooses it, and filling as the hands hold that."""
    if sign is None or not holds:
        return card
    share = sum(hold.progress(sign, CHOICE_HOLD_S) for hold in holds.values()) / len(holds)
    return replace(card, about=f"Hold {sign.label.replace('_', ' ')}", chip=sign.label, share=share)


class HandsFreeScreen(Screen):
    """A screen with offers along its foot. Whenever hands are watched, it shows the picture."""

    picture_area = FRect(_OFFERS.topleft, (124, _OFFERS.height))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._video, self._watcher = VideoView(), Seating((), app.games.devices)

    @property
    def is_live(self) -> bool:
        """Whether any hands are being watched."""
        return self._watcher.is_live

    @property
    def is_moving(self) -> bool:
        return self.is_live

    def at_camera(self) -> Sequence[Seat]:
        """Who is at the camera."""
        raise NotImplementedError

    def choices(self) -> list[Choice]:
        """The main one first."""
        raise NotImplementedError

    def draw_page(self, canvas: Canvas) -> None:
        """All that lies under the picture and the offers."""
        raise NotImplementedError

    def enter(self) -> None:
        self._watcher = self.app.games.watch(self.at_camera())

    def leave(self) -> None:
        self.app.hands.camera.rest()

    def widgets(self) -> list[Widget]:
        holds, cards = self._watcher.holds, []
        for place, offer in enumerate(self.choices()):
            card = Card(offer.label, offer.action, primary=place == 0)
            cards.append(with_sign(card, offer.sign, holds))
        area = _OFFERS.copy()
        if holds and area.colliderect(self.picture_area):
            area.left, area.width = self.picture_area.right + 12, area.w - self.picture_area.w - 12
        return row(cards, area, widest=340)

    def update(self, now: float) -> None:
        self._watcher.observe(now)
        for offer in self.choices() if self.is_live else ():
            if offer.sign is not None and self._watcher.all_hold(offer.sign, CHOICE_HOLD_S):
                self._watcher.break_rhythm()
                offer.action()
                return

    def draw(self, canvas: Canvas) -> None:
        self.draw_page(canvas)
        if (view := self._watcher).is_live:
            colours = [theme.PLAYER_COLOURS[side] for side in view.holds]
            split = self.app.settings.split if len(colours) == 2 else None
            self._video.draw(canvas, self.picture_area, view.picture, colours, split)
            if view.trouble:
                signs.draw_banner(canvas, view.trouble, theme.CREAM, _TROUBLE)
