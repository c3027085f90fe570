"""Screens whose choices are large pictures, which the caller names as they are pointed at."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import FRect, Vector2

from assets.voice.script import Cue
from rpsinc.play.held_signs import CHOICE_HOLD_S
from rpsinc.ui.kit import Button, Canvas, Face, Widget, row, theme
from rpsinc.ui.screens.common.hands_free import Choice, HandsFreeScreen

Picture = Sequence[tuple[str, float, float, float]]
"""Props, each with its place and its size in hundredths of the picture. A negative size mirrors."""

_ROW, _WIDEST = FRect(24, 246, 1232, 366), 340


@dataclass(frozen=True, kw_only=True)
class PictureChoice(Choice):
    """A choice with a picture, a few words under its name, and the caller's name for it."""

    picture: Picture
    cue: Cue
    about: str = ""


@dataclass(kw_only=True)
class _Poster(Button):
    choice: PictureChoice
    share: float | None  # how long its sign has been held, if that is being watched for

    def draw(self, canvas: Canvas, *, focused: bool) -> None:
        area = self.area.inflate(8 * focused, 8 * focused)
        if focused:
            canvas.framed(area, theme.GOLD, theme.CREAM, 18)
        else:
            canvas.panel(area, theme.PANEL_LIGHT, 18)
        ink, unit = theme.INK if focused else theme.CREAM, min(self.area.width - 16, 230) / 100
        middle = Vector2(area.centerx, self.area.top + 128)
        for name, x, y, size in self.choice.picture:
            at = middle + Vector2(x, y) * unit
            canvas.prop(name, at, abs(size) * unit, zoom=1 if size > 0 else -1)
        words = FRect(self.area.left + 8, self.area.bottom - 132, self.area.width - 16, 86)
        canvas.paragraph(self.label, words, 37, ink, Face.TITLE)
        under = words.centerx, words.bottom + 20
        canvas.text(self.choice.about, under, 24, ink, Face.BOLD, width=words.width)
        if self.share is not None and (sign := self.choice.sign) is not None:
            badge = area.centerx, self.area.top - 8
            canvas.disc(
                badge, 46 + round(14 * self.share), theme.MINT if self.share else theme.CREAM
            )
            canvas.hand(sign.label, badge, 80)


class PicturesScreen(HandsFreeScreen):
    """A row of pictures. While hands are watched, each shows the sign that chooses it."""

    _named = 0

    def pictures(self) -> Sequence[PictureChoice]:
        """From left to right."""
        raise NotImplementedError

    def choices(self) -> list[Choice]:
        return list(self.pictures())

    def widgets(self) -> list[Widget]:
        posters = [
            _Poster(each.label, each.action, choice=each, share=self._share(each))
            for each in self.pictures()
        ]
        return row(posters, _ROW, 16, widest=_WIDEST)

    def focus_on(self, place: int) -> None:
        """Put the focus there, in silence."""
        self.form.focus = self._named = place

    def update(self, now: float) -> None:
        if self._named != (focus := self.form.focus):
            self._named = focus
            for choice in self.pictures()[focus : focus + 1]:
                self.app.caller.say(choice.cue, now)
        super().update(now)

    def _share(self, choice: Choice) -> float | None:
        if choice.sign is None or not self.is_live:
            return None
        return min(
            hold.progress(choice.sign, CHOICE_HOLD_S) for hold in self._watcher.holds.values()
        )
