"""What hard light and a cheap camera do to a patch."""

import cv2
import numpy as np
from numpy.random import Generator

from tools.spoil import smeared
from vision.capture.frames import Picture


def filmed(patch: Picture, rng: Generator, harshness: float) -> Picture:
    """Some of: unevenly lit, coloured, blurred, small, dark, grey and compressed."""

    def happens(chance: float) -> bool:
        return bool(rng.random() < chance * harshness)

    size = patch.shape[1::-1]
    # Few pixels are both the commonest fault and the cheapest place to make the others.
    side = round(len(patch) * (rng.uniform(0.2, 0.5) if happens(0.45) else rng.uniform(0.5, 0.9)))
    pixels = np.asarray(cv2.resize(patch, (side, side)), np.uint8)
    if happens(0.3):
        pixels = smeared(pixels, 1 + int(side * rng.uniform(0.01, 0.08)), rng.uniform(0, np.pi))
    light = np.exp(rng.normal(0, 0.35 if happens(0.4) else 0.08, (3, 3, 1))) * _lamp(
        rng, happens(0.15)
    )
    if happens(0.3):
        light *= rng.uniform(0.15, 0.6) if rng.random() < 0.7 else rng.uniform(1.2, 1.8)
    lit = pixels * cv2.resize(light.astype(np.float32), (side, side))
    noise = rng.uniform(0, 5 if happens(0.5) else 1.5) * rng.standard_normal(lit.shape, np.float32)
    haze = rng.uniform(0, 50) if happens(0.15) else 0
    tones = haze + (255 - haze) * (np.arange(256) / 255) ** np.exp(rng.normal(0, 0.22))
    pixels = np.asarray(cv2.LUT(cv2.convertScaleAbs(lit + noise), tones.astype(np.uint8)), np.uint8)
    if rng.random() < 0.1:
        pixels = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)[..., None].repeat(3, 2).astype(np.uint8)
    _, packed = cv2.imencode(".jpg", pixels, (cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 95))))
    return np.asarray(
        cv2.resize(np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR)), size), np.uint8
    )


def _lamp(rng: Generator, is_coloured: bool) -> np.typing.NDArray[np.float64]:
    colour = np.exp(rng.normal(0, 0.7 if is_coloured else 0.08, 3))
    return np.asarray(colour / colour.max())
