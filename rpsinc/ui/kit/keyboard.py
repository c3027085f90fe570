"""Finds the game's keys on any layout, and wherever the player has moved them.

A screen names a command by its usual key on a US keyboard, and a throw by that key's capital.
"""

from functools import cache
from string import ascii_lowercase

import pygame
from pygame import Event

from rpsinc.config.keys import NAMED_KEYS, Keys
from rpsinc.ui.kit.lettering import can_draw

THROW_ROWS = ("asdf", "hjkl")  # found by position, whatever is printed on them
_SHORTCUTS = "bcimpruvwy,."  # found by letter, if the layout has that letter
_US_SCAN_CODES = {letter: pygame.KSCAN_A + place for place, letter in enumerate(ascii_lowercase)}
_US_SCAN_CODES |= {",": pygame.KSCAN_COMMA, ".": pygame.KSCAN_PERIOD}
_LETTERS = range(0x21, 0x1400)  # as far as Ethiopic

COMMANDS = {
    action: ord(key.upper() if key in "".join(THROW_ROWS) else key) for action, key in Keys()
}
_names = {COMMANDS[action]: key for action, key in Keys()}


def use(keys: Keys) -> None:
    """Work by these keys from now on."""
    _names.update({COMMANDS[action]: key for action, key in keys})


def key_for(command: int) -> int:
    """The key that gives a command, as `key_of` reports it."""
    return _code(_names[command]) if command in _names else command


def name_of(key: int) -> str | None:
    """A key's name in the settings, if it is one that can be given a command."""
    if key in _LETTERS and chr(key).isprintable():
        return chr(key)
    return next((name for name in NAMED_KEYS if _code(name) == key), None)


def _code(name: str) -> int:
    return ord(name) if len(name) == 1 else pygame.key.key_code(name)


def system_layout() -> dict[int, str]:
    """What is printed on each key, by its scan code."""
    # Pygame offers SDL's look-up from key codes to scan codes only as this wrapper's indexing.
    places = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    return {place: chr(code) for code in _LETTERS if (place := int(places[code]))}


@cache
def _keys() -> dict[str, tuple[int, str]]:
    """The scan code and the label of each key that the game uses."""
    layout = system_layout()
    places = {key: _US_SCAN_CODES[key] for row in THROW_ROWS for key in row}
    places |= {
        key: place
        for place, key in layout.items()
        if key in _SHORTCUTS and place not in places.values()
    }
    for key in _SHORTCUTS:
        choices = (_US_SCAN_CODES[key], *reversed(_US_SCAN_CODES.values()))
        places.setdefault(key, next(each for each in choices if each not in places.values()))
    printed = {key: layout.get(place, key) for key, place in places.items()}
    return {
        key: (places[key], (label if label.isprintable() and can_draw(label) else key).upper()[0])
        for key, label in printed.items()
    }


def key_of(event: Event) -> int:
    """The event's key code, translated to the US name that screens use."""
    if not (place := getattr(event, "scancode", 0)):  # an on-screen or remote keyboard
        return int(event.key)
    ours = {place: ord(key) for key, (place, _) in _keys().items()}
    return ours.get(place, pygame.K_UNKNOWN if event.key in ours.values() else event.key)


def label(command: int) -> str:
    """What is printed on the key that gives a command."""
    name = _names.get(command, chr(command))
    return _keys()[name][1] if name in _keys() else name.capitalize()


def keyed(action: str, key: int) -> str:
    """A button's label, such as "Undo (U)"."""
    return f"{action} ({label(key)})"


def forget() -> None:
    """Drop the cached keys. Call this when the layout changes."""
    _keys.cache_clear()
