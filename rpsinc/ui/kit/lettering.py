"""Text as surfaces: in a typeface that has the letters, and fitted to its room."""

import io
from functools import cache, lru_cache

import pygame
from pygame import Surface
from pygame.font import Font

from assets.theme import Colour, Face

_SMALLEST_SHARE = 0.62
_SYSTEM_FACES = (
    *("notosanscjksc", "notosanscjkjp", "microsoftyahei", "yugothic", "malgungothic", "pingfangsc"),
    *("hiraginosans", "applesdgothicneo", "arialunicodems", "segoeui", "nirmalaui", "dejavusans"),
    *("notosansarabic", "notosanshebrew", "notosansdevanagari", "notosansthai"),
)

_file_of = cache(Face.read)


@lru_cache(maxsize=160)
def _font(face: Face | str, size: int) -> Font:
    return Font(face if isinstance(face, str) else io.BytesIO(_file_of(face)), max(size, 4))


@lru_cache(maxsize=2048)
def _face_for(text: str, wanted: Face) -> Face | str:
    """`wanted`, unless it lacks some of the letters and another face has them."""

    def covers(face: Face | str) -> bool:
        return text.isascii() or all(_font(face, 20).metrics(text))

    for face in (wanted, Face.BOLD):
        if covers(face):
            return face
    installed = filter(None, map(pygame.font.match_font, _SYSTEM_FACES))
    return next(filter(covers, installed), Face.BOLD)


@lru_cache(maxsize=160)
def line(
    text: str, face: Face, size: int, colour: Colour, width: int | None
) -> tuple[str, Surface]:
    """One line as shown: shrunk to fit `width`, and at the last cut with an ellipsis."""
    text = "".join(filter(str.isprintable, text))
    chosen = _face_for(text, face)
    font = _font(chosen, size)
    if width is not None and font.size(text)[0] > width:
        font = _font(chosen, int(size * max(_SMALLEST_SHARE, 0.98 * width / font.size(text)[0])))
        while len(text) > 1 and font.size(text)[0] > width:
            text = text[:-2].rstrip() + "…"
    return text, font.render(text if font.size(text)[0] else " ", True, colour)


@lru_cache(maxsize=40)
def block(
    text: str, face: Face, size: int, colour: Colour, room: tuple[int, int], align: int
) -> Surface:
    """Wrapped text, at the largest size up to `size` that fits the room."""
    text = "".join(c for c in text if c.isprintable() or c == "\n") or " "
    chosen = _face_for(text.replace("\n", " "), face)
    while True:
        font = _font(chosen, size)
        font.align = align
        surface = font.render(text, True, colour, None, max(room[0], size))
        if surface.get_height() <= room[1] or size <= 6:
            return surface
        size = int(size * 0.94)


def forget() -> None:
    """Drop every font. They die with Pygame, and using a dead one crashes."""
    for cached in (line, block, _font):
        cached.cache_clear()
