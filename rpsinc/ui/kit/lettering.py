"""Text as surfaces, fitted to its room."""

import re
from functools import lru_cache

import pygame
from fontTools.unicodedata import script, script_name
from pygame import Surface
from pygame.font import Font

from assets.theme import Colour, Face
from game.text import visible
from rpsinc.ui.kit import typefaces
from rpsinc.ui.kit.runs import Run, runs_of

_SMALLEST_SHARE = 0.62
_FAMILIAR_NAMES = {"Han": "Chinese", "Hiragana": "Japanese", "Katakana": "Japanese"}
_FAMILIAR_NAMES |= {"Hangul": "Korean", "Common": "some", "Inherited": "some", "Unknown": "some"}

_lacking: list[str] = []  # the scripts for which boxes have been drawn


def _font(run: Run, size: int) -> Font:
    return typefaces.font(run.typeface or Face.BOLD, size, run.script, leftwards=run.is_leftwards)


def _width(text: str, face: Face, size: int) -> int:
    return sum(_font(run, size).size(run.text)[0] for run in runs_of(text, face))


def _drawn(text: str, face: Face, size: int, colour: Colour) -> Surface:
    """One line. Other typefaces stand on our baseline, and get room above and below alike."""
    runs = [run for run in runs_of(text, face) if _font(run, size).size(run.text)[0]]
    for run in runs:
        name = script_name(script(run.text[0]), "Unknown")
        if run.typeface is None and _FAMILIAR_NAMES.get(name, name) not in _lacking:
            _lacking.append(_FAMILIAR_NAMES.get(name, name))
    runs = runs or [Run(" ", face)]
    images = [_font(run, size).render(run.text, True, colour) for run in runs]
    if len(runs) == 1 and isinstance(runs[0].typeface, Face):
        return images[0]
    own = typefaces.font(face, size)
    tops = [own.get_ascent() - _font(run, size).get_ascent() for run in runs]
    inks = [image.get_bounding_rect().move(0, top) for image, top in zip(images, tops, strict=True)]
    spare = max(0, *(max(-ink.top, ink.bottom - own.get_height()) for ink in inks if ink))
    line = Surface((sum(i.width for i in images), own.get_height() + 2 * spare), pygame.SRCALPHA)
    left = 0
    for image, top in zip(images, tops, strict=True):
        line.blit(image, (left, top + spare))
        left += image.width
    return line


@lru_cache(maxsize=160)
def line(
    text: str, face: Face, size: int, colour: Colour, width: int | None
) -> tuple[str, Surface]:
    """One line as shown: shrunk to fit `width`, and at the last cut with an ellipsis."""
    text = visible(text)
    if width is not None and (needed := _width(text, face, size)) > width:
        size = int(size * max(_SMALLEST_SHARE, 0.98 * width / needed))
        while len(text) > 1 and _width(text, face, size) > width:
            text = text[:-2].rstrip() + "…"
    return text, _drawn(text, face, size, colour)


@lru_cache(maxsize=40)
def block(
    text: str, face: Face, size: int, colour: Colour, room: tuple[int, int], align: int
) -> Surface:
    """Wrapped text, at the largest size up to `size` that fits the room."""
    paragraphs = [visible(each) for each in text.split("\n")]
    while True:
        lines = [part for each in paragraphs for part in _wrapped(each, face, size, room[0])]
        step = typefaces.font(face, size).get_linesize()
        if len(lines) * step <= room[1] or size <= 6:
            break
        size = int(size * 0.94)
    images = [_drawn(each, face, size, colour) for each in lines]
    spare = max(0, *(image.height - step for image in images)) // 2
    whole = Surface((max(i.width for i in images), len(lines) * step + 2 * spare), pygame.SRCALPHA)
    for place, image in enumerate(images):
        left = 0 if align == pygame.FONT_LEFT else (whole.width - image.width) // 2
        whole.blit(image, (left, spare + place * step + (step - image.height) // 2))
    return whole


def _wrapped(text: str, face: Face, size: int, width: int) -> list[str]:
    """Lines break at spaces, and anywhere in a word that is longer than a line."""
    lines = [""]
    for word in re.findall(r"[^ ]+ *", text):
        for piece in [word] if _width(word.rstrip(), face, size) <= width else word:
            if lines[-1] and _width((lines[-1] + piece).rstrip(), face, size) > width:
                lines.append("")
            lines[-1] += piece
    return [each.rstrip() for each in lines]


def can_draw(text: str) -> bool:
    """Whether some typeface has each of the letters."""
    return all(run.typeface for run in runs_of(text, Face.BOLD))


def excuses() -> list[str]:
    """Why there have been boxes on the screen, if there have."""
    return [
        f"The game can find no font for {name} characters, so they show as boxes. They are saved "
        "correctly. To see them, install a font such as Noto Sans for that language."
        for name in _lacking
    ]


def forget() -> None:
    """Drop all that was made with Pygame's fonts."""
    for cached in (line, block, runs_of):
        cached.cache_clear()
    _lacking.clear()
    typefaces.forget()
