"""Cuts a line into runs of one typeface, script and direction, in their order on the screen."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from fontTools.unicodedata import script

from assets.theme import Face
from rpsinc.ui.kit.typefaces import Typeface, has_letter, typeface_for

_SHARED_SCRIPTS = {"Zyyy", "Zinh", "Zzzz"}  # digits, punctuation, accents and symbols
_KINDS = {"R": "R", "AL": "R", "L": "L", "EN": "1", "AN": "1", "NSM": "+", "BN": "+", "WS": " "}
# Unicode's own rule would pull the score after an Arabic name, and the next name, in front of it.
# In an English sentence, each name turns alone.
_IN_RIGHTWARD_TEXT = re.compile(r"(?P<leftwards>R(?:[R+ -]*[R+])?)|[^R]+")
_IN_LEFTWARD_TEXT = re.compile(r"1(?:[.-]?1)*|(?P<leftwards>[^1]+)")


@dataclass(frozen=True)
class Run:
    """Letters that are drawn together. They have no `typeface` if none has them."""

    text: str
    typeface: Typeface | None
    script: str = "Latn"
    is_leftwards: bool = False


@lru_cache(maxsize=2048)
def runs_of(text: str, face: Face) -> tuple[Run, ...]:
    """The runs of one line, from the left."""
    if text.isascii():
        return (Run(text, face),)
    if any(typeface_for(letter, face) is Face.BOLD for letter in text):
        face = Face.BOLD  # or a word would be half in one of our faces and half in another
    kinds = "".join(map(_kind, text))
    is_leftwards = "R" in kinds and "L" not in kinds
    stretches = []
    for found in (_IN_LEFTWARD_TEXT if is_leftwards else _IN_RIGHTWARD_TEXT).finditer(kinds):
        turns = found["leftwards"] is not None
        runs = list(_by_typeface(text[found.start() : found.end()], face, turns))
        stretches.append(runs[::-1] if turns else runs)
    return tuple(run for runs in stretches[:: -1 if is_leftwards else 1] for run in runs)


def _kind(letter: str) -> str:
    if letter in "-\N{ARABIC COMMA}":
        return "-"
    return _KINDS.get(unicodedata.bidirectional(letter), ".")


def _by_typeface(text: str, face: Face, is_leftwards: bool) -> Iterator[Run]:
    run: Run | None = None
    for letter in text:
        if run and _continues(run, letter):
            run = replace(run, text=run.text + letter)
            continue
        if run:
            yield run
        its_script = "Latn" if script(letter) in _SHARED_SCRIPTS else script(letter)
        run = Run(letter, typeface_for(letter, face), its_script, is_leftwards)
    if run:
        yield run


def _continues(run: Run, letter: str) -> bool:
    if unicodedata.category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f":
        return True  # joiners and selectors are never drawn, but shape their neighbours
    if run.typeface is None:
        return False
    is_mark = unicodedata.category(letter).startswith("M") or letter == "\N{ARABIC TATWEEL}"
    is_shared = script(letter) in _SHARED_SCRIPTS and (is_mark or isinstance(run.typeface, Face))
    return (is_shared or script(letter) == run.script) and has_letter(run.typeface, letter)
