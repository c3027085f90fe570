"""Shows a frame, with the zones and the skeletons of the hands found in it."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np
import pygame
from pygame import FRect, Surface

from rpsinc.ui.kit import Canvas, Colour, theme
from rpsinc.ui.kit.canvas import surface_of
from vision.capture.frames import Picture
from vision.detection.hands import BONES
from vision.pipeline import FrameResult

_STEADY_WITHIN = 0.3  # of the view, from its middle
_scaler = ThreadPoolExecutor(1, "scaler")


class VideoView:
    """A place to show frames. It scales each once, however often it is drawn.

    On a stage, a picture of another shape fills the area, and pans to keep the hands in it. A
    stage is drawn over and over, so its frames are scaled on another thread, for the next drawing.
    If the camera is not to be shown, only the skeletons are.
    """

    def __init__(self, *, is_stage: bool = False) -> None:
        self._is_stage = is_stage
        self._focus = np.array((0.5, 0.5))
        self._seen: FrameResult | None = None
        self._laid_out_for: object = None
        self._image = Surface((1, 1))
        self._coming: Future[Surface] | None = None

    def draw(
        self,
        canvas: Canvas,
        area: FRect,
        seen: FrameResult | None,
        colours: Sequence[Colour] = theme.PLAYER_COLOURS,
        split: float | None = None,
        *,
        is_calm: bool = False,
    ) -> None:
        """Draw `seen` in `area`. `split` is where the zones meet, if there are two."""
        if seen is None:
            self._laid_out_for = None
            canvas.board(area, colour=theme.WELL)
            return
        rect, is_shown = canvas.rect(area), canvas.look.shows_camera
        how = rect.size, split, is_shown
        compose = partial(self._composed, seen, *how, colours, is_calm=is_calm)
        if self._coming and self._coming.done():
            self._image, self._coming = self._coming.result(), None
        is_new = seen is not self._seen
        if self._laid_out_for != how or (is_new and not self._is_stage):
            self._seen, self._laid_out_for = seen, how
            self._image, self._coming = compose(), None
        elif is_new and not self._coming:
            self._seen, self._coming = seen, _scaler.submit(compose)
        canvas.surface.blit(self._image, rect)
        if not self._is_stage:
            canvas.outline(area, theme.BRASS, 2)

    def _composed(
        self,
        seen: FrameResult,
        size: tuple[int, int],
        split: float | None,
        is_shown: bool,
        colours: Sequence[Colour],
        *,
        is_calm: bool,
    ) -> Surface:
        picture = seen.frame.picture
        whole = np.array(picture.shape[1::-1])
        hands = [each.classified.hand if each.classified else None for each in seen.readings]
        scale = float((max if self._is_stage else min)(size / whole))
        scaled_size = np.maximum(1, np.round(whole * scale)).astype(int)
        spare = size - scaled_size
        if found := [hand.centre[:2] / whole for hand in hands if hand]:
            # It pans only once the hands near the edge, or it would bob with every pump.
            away = np.mean(found, axis=0) - self._focus
            is_near_edge = np.abs(away) > _STEADY_WITHIN * (size / scaled_size)
            self._focus += away * is_near_edge * (1 if is_calm else 0.06)
        panned = np.clip(np.divide(size, 2) - self._focus * scaled_size, spare, 0)
        corner = np.where(spare > 0, spare / 2, panned)
        image = Surface(size, depth=32)
        if spare.max() > 0 or not is_shown:
            image.fill(theme.WELL)
        if is_shown:
            scaled = cv2.resize(picture, pixels := scaled_size.tolist())
            image.blit(pygame.image.frombuffer(scaled.data, pixels, "RGB"), corner.tolist())
        if split is not None:
            _draw_zone_line(image, round(corner[0] + split * scaled_size[0]))
        for hand, colour in zip(hands, colours, strict=False):
            if hand:
                _draw_skeleton(image, (hand.points[:, :2] * scale + corner).tolist(), colour)
        return image


def _draw_zone_line(image: Surface, x: int) -> None:
    """Light dashes on a dark line, which show against any wall."""
    width, dash = max(2, image.height // 170), max(2, image.height // 28)
    image.fill(theme.INK, (x - width, 0, 2 * width, image.height))
    for y in range(dash // 2, image.height, 2 * dash):
        image.fill(theme.CREAM, (x - width // 2, y, width, dash))


def _draw_skeleton(image: Surface, joints: list[list[float]], colour: Colour) -> None:
    width = max(1, round(image.height / 260))
    for start, end in BONES:
        pygame.draw.aaline(image, colour, joints[start], joints[end], width)
    for tip in joints[4::4]:
        pygame.draw.aacircle(image, theme.CREAM, tip, width + 1)


@dataclass(frozen=True, eq=False)
class Crop:
    """Wraps a picture so that it is compared by identity, which is quick."""

    picture: Picture

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Crop) and other.picture is self.picture

    def __hash__(self) -> int:
        return id(self.picture)


def draw_crop(canvas: Canvas, crop: Picture, area: FRect, behind: Colour) -> None:
    """Draw a square picture, with rounded corners on the colour `behind`."""
    canvas.part(area, _draw_scaled, Crop(crop), behind)


def _draw_scaled(canvas: Canvas, area: FRect, crop: Crop, behind: Colour) -> None:
    size = canvas.rect(area).size
    way = cv2.INTER_CUBIC if size[0] > len(crop.picture) else cv2.INTER_AREA
    scaled = cv2.resize(crop.picture, size, interpolation=way)
    canvas.picture(surface_of(np.asarray(scaled, np.uint8)), area, behind, 6)
