"""Reads still pictures from files."""

import io
import warnings
from pathlib import Path

import cv2
import numpy as np
import pi_heif
from PIL import ExifTags, Image, ImageFile, ImageOps, UnidentifiedImageError

from vision.capture.frames import WORKING_SIDE, Picture, shrunk
from vision.capture.picture_limits import check_size, too_large
from vision.errors import VisionError

_AMPLE_SIDE = 2 * WORKING_SIDE  # a rough reduction stops here, and leaves the rest to a fine one
_BAND_PIXELS = 1_000_000
_END_OF_JPEG = b"\xff\xd9"
_MOST_MISSING = 0.05

pi_heif.register_heif_opener()


def read_picture(path: Path) -> Picture:
    """The picture in `path`: upright by its EXIF tag, RGB, and no larger than the working size."""
    try:
        # Pillow warns of large pictures and odd metadata; size has its own check here.
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            check_size(image, path)
            small = Image.fromarray(_decoded(image, path))
            turn = image.getexif().get(ExifTags.Base.Orientation)
            small.getexif()[ExifTags.Base.Orientation] = turn
            return shrunk(np.asarray(ImageOps.exif_transpose(small)))
    except Image.DecompressionBombError as error:
        raise too_large(path) from error
    except UnidentifiedImageError as error:
        raise VisionError(f"{path} is not a picture, or is damaged.") from error
    except (OSError, EOFError, RuntimeError, SyntaxError, ValueError, cv2.error) as error:
        cause = getattr(error, "strerror", None) or "the file is damaged"
        raise VisionError(f"Cannot read the picture {path}: {cause}.") from error


def _decoded(image: ImageFile.ImageFile, path: Path) -> Picture:
    """Pillow would keep several whole copies of a HEIC or WebP picture."""
    if image.format == "HEIF":
        owner = pi_heif.open_heif(path)  # its pixels are freed with it, whoever still has them
        return _reduced(Image.fromarray(shrunk(np.asarray(owner), _AMPLE_SIDE)))
    if image.format == "WEBP" and not getattr(image, "is_animated", False):
        whole = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_UNCHANGED)
        if whole is None:
            raise EOFError
        small = shrunk(np.asarray(whole, np.uint8), _AMPLE_SIDE)
        return _reduced(Image.fromarray(small[..., [2, 1, 0, 3][: small.shape[2]]]))
    try:
        return _reduced(image)
    except OSError:
        if image.format not in {"JPEG", "MPO"}:
            raise
    return _without_its_ending(path)


def _without_its_ending(path: Path) -> Picture:
    """Some cameras leave out a JPEG's last bytes. Whatever else is missing comes out grey."""
    with Image.open(io.BytesIO(path.read_bytes() + _END_OF_JPEG)) as mended:
        picture = _reduced(mended)
    if (picture[int((1 - _MOST_MISSING) * len(picture)) :] == 128).all():
        raise VisionError(f"Cannot read the picture {path}: it is damaged, and ends too soon.")
    return picture


def _reduced(image: Image.Image) -> Picture:
    """Converted a band at a time, since there may be no room for a second copy."""
    if (factor := max(image.size) // _AMPLE_SIDE) > 1:
        image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    image.load()
    (width, height), factor = image.size, max(1, max(image.size) // _AMPLE_SIDE)
    rows = factor * max(1, _BAND_PIXELS // (width * factor))
    bands = (image.crop((0, top, width, min(top + rows, height))) for top in range(0, height, rows))
    return np.vstack([np.asarray(_as_rgb(band).reduce(factor)) for band in bands])


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        wall = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(wall, image.convert("RGBA"))
    return image.convert("RGB")
