"""Shows a frame, with the zones and the skeletons of the hands found in it."""

from collections.abc import Sequence

import cv2
import numpy as np
from pygame import FRect, Surface

from rpsinc.ui.kit import Canvas, Colour, theme
from rpsinc.ui.kit.canvas import surface_of
from vision.capture.frames import Picture
from vision.detection.hands import BONES, Hand
from vision.pipeline import FrameResult

_SUBPIXEL_BITS = 3


class VideoView:
    """A place to show frames. It scales each once, however often it is drawn.

    With `follows`, the picture fills the area and pans to keep the hand in it.
    """

    def __init__(self, *, follows: bool = False) -> None:
        self._follows = follows
        self._focus = 0.5
        self._shown: tuple[FrameResult, tuple[int, int], float | None] | None = None
        self._image = Surface((1, 1))

    def draw(
        self,
        canvas: Canvas,
        area: FRect,
        seen: FrameResult | None,
        colours: Sequence[Colour] = theme.PLAYER_COLOURS,
        split: float | None = None,
    ) -> None:
        """Draw `seen` in `area`. `split` is where the zones meet, if there are two."""
        if seen is None:
            canvas.panel(area, theme.WELL)
            return
        size = canvas.rect(area).size
        if self._shown is None or self._shown[0] is not seen or self._shown[1:] != (size, split):
            self._shown = seen, size, split
            self._image = surface_of(self._composed(seen, size, colours, split))
        canvas.picture(self._image, area, theme.FLOOR)

    def _composed(
        self,
        seen: FrameResult,
        size: tuple[int, int],
        colours: Sequence[Colour],
        split: float | None,
    ) -> Picture:
        picture = seen.frame.picture
        height, width = picture.shape[:2]
        hands = [each.classified.hand if each.classified else None for each in seen.readings]
        scale = min(size[0] / width, size[1] / height)
        if self._follows:
            scale = size[1] / height
            if hands and hands[0]:
                self._focus += 0.08 * (float(hands[0].centre[0]) / width - self._focus)
        scaled_size = max(1, round(width * scale)), max(1, round(height * scale))
        scaled = np.asarray(cv2.resize(picture, scaled_size), np.uint8)
        if split is not None:
            x = round(split * scaled_size[0])
            for y in range(0, scaled_size[1], max(2, size[1] // 14)):
                cv2.line(
                    scaled, (x, y), (x, y + size[1] // 28), theme.CREAM, max(1, size[1] // 250)
                )
        for hand, colour in zip(hands, colours, strict=False):
            if hand:
                _draw_skeleton(scaled, hand, scale, colour)
        return _centred(scaled, size, self._focus)


def _draw_skeleton(picture: Picture, hand: Hand, scale: float, colour: Colour) -> None:
    joints = (hand.points[:, :2] * scale * 2**_SUBPIXEL_BITS).astype(np.int32)
    width = max(1, round(picture.shape[0] / 220))
    bones = list(joints[np.array(BONES)])
    cv2.polylines(picture, bones, False, colour, width, cv2.LINE_AA, _SUBPIXEL_BITS)
    radius = (width + 1) << _SUBPIXEL_BITS
    for tip in joints[4::4].tolist():
        cv2.circle(picture, tip, radius, theme.CREAM, cv2.FILLED, cv2.LINE_AA, _SUBPIXEL_BITS)


def _centred(picture: Picture, size: tuple[int, int], focus: float) -> Picture:
    """`picture` at exactly `size`: cut around `focus` if too wide, with bars if too small."""
    width = picture.shape[1]
    left = int(np.clip(focus * width - size[0] / 2, 0, max(width - size[0], 0)))
    cut = picture[: size[1], left : left + size[0]]
    across, down = size[0] - cut.shape[1], size[1] - cut.shape[0]
    if not across and not down:
        return cut
    bars = (down // 2, down - down // 2, across // 2, across - across // 2)
    return np.asarray(cv2.copyMakeBorder(cut, *bars, cv2.BORDER_CONSTANT, value=theme.WELL))


def draw_crop(canvas: Canvas, crop: Picture, area: FRect, behind: Colour) -> None:
    """A small, square picture."""
    scaled = cv2.resize(crop, canvas.rect(area).size)
    canvas.picture(surface_of(np.asarray(scaled, np.uint8)), area, behind, 10)
