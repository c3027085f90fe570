"""Reads still pictures from files."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.capture.frames import MAX_PIXELS, Picture, shrunk
from vision.errors import VisionError


def read_picture(path: Path) -> Picture:
    """The picture in `path`: upright by its EXIF tag, RGB, and no larger than the working size."""
    too_large = VisionError(f"{path} is too large: the limit is {MAX_PIXELS // 10**6} megapixels.")
    try:
        # Pillow warns of large pictures and odd metadata; size has its own check here.
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            return shrunk(_as_rgb(ImageOps.exif_transpose(image)))
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise VisionError(f"{path} is not a picture, or is damaged.") from error
    except (OSError, SyntaxError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "the file is damaged"
        raise VisionError(f"Cannot read the picture {path}: {cause}.") from error


def _as_rgb(image: Image.Image) -> Picture:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        wall = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(wall, image.convert("RGBA"))
    return np.asarray(image.convert("RGB"))
