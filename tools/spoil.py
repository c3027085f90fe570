"""Makes pictures worse, in the ways that cameras do."""

import cv2
import numpy as np

from vision.capture.frames import Picture


def darkened(picture: Picture, rng: np.random.Generator, share: float = 0.25) -> Picture:
    """Less light, and sensor noise with a deviation of 4 levels."""
    noise = 4 * rng.standard_normal(picture.shape, np.float32)
    return np.asarray((picture * np.float32(share) + noise).round().clip(0, 255), np.uint8)


def without_colour(picture: Picture) -> Picture:
    """In black and white, as an infrared camera gives it."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    return np.asarray(cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB), np.uint8)


def scaled(picture: Picture, across: float, down: float) -> Picture:
    """Smaller by the given factors."""
    smaller = cv2.resize(picture, None, fx=across, fy=down, interpolation=cv2.INTER_AREA)
    return np.asarray(smaller, np.uint8)


def smeared(picture: Picture, length: int, angle: float) -> Picture:
    """Blurred by `length` pixels of motion."""
    kernel = np.zeros((2 * length + 1, 2 * length + 1), np.float32)
    dx, dy = round(length / 2 * np.cos(angle)), round(length / 2 * np.sin(angle))
    cv2.line(kernel, (length - dx, length - dy), (length + dx, length + dy), (1.0,))
    return np.asarray(cv2.filter2D(picture, -1, kernel / kernel.sum()), np.uint8)


def spoiled_at_random(picture: Picture, rng: np.random.Generator) -> Picture:
    """Some of: foreshortened, blurred, small, tinted and dark."""
    if rng.random() < 0.6:
        squash = rng.uniform(0.55, 0.95)
        picture = scaled(picture, *((squash, 1.0) if rng.random() < 0.5 else (1.0, squash)))
    if rng.random() < 0.3:
        length = 1 + int(max(picture.shape) * rng.uniform(0.01, 0.035))
        picture = smeared(picture, length, rng.uniform(0, np.pi))
    if rng.random() < 0.2:
        picture = scaled(picture, 0.55, 0.55)
    if rng.random() < 0.4:
        table = (np.arange(256)[:, None] / 255) ** rng.uniform(0.6, 1.6) * rng.uniform(200, 290, 3)
        picture = np.asarray(cv2.LUT(picture, table.clip(0, 255).astype(np.uint8)[None]), np.uint8)
    return darkened(picture, rng, rng.uniform(0.18, 0.5)) if rng.random() < 0.2 else picture
