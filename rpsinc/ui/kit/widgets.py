"""Buttons, choosers and text fields that work by mouse alone and by keyboard alone.

A screen lists its widgets afresh from its state whenever they are needed, so they never go stale.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

import pygame
from pygame import Event, FRect, Vector2

from assets import theme
from assets.theme import Face
from game.text import visible
from rpsinc.ui.kit.canvas import Canvas
from rpsinc.ui.kit.keyboard import keyed

Option = TypeVar("Option")

_ACCEPT_KEYS = {pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE}
_SIDEWAYS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
_ONWARDS = {pygame.K_UP: -1, pygame.K_DOWN: 1, **_SIDEWAYS}
_NOT_TEXT = {pygame.K_RETURN, pygame.K_TAB, pygame.K_ESCAPE}
_NO_CHARACTER = 1 << 30  # in the code of an arrow or a function key
_RADIUS = 7
_ARROW_ROOM = 36


@dataclass
class Widget:
    """Something with a label that can hold the focus."""

    takes_focus: ClassVar[bool] = True  # those that do not must be listed last

    label: str
    area: FRect = field(default_factory=FRect, kw_only=True)

    def draw(self, canvas: Canvas, *, focused: bool) -> None:
        """Draw it."""
        raise NotImplementedError

    def click(self, at: Vector2) -> None:
        """Answer a click."""

    def drag(self, at: Vector2) -> None:
        """Follow the mouse, whose button has been held since it clicked here."""

    def handle(self, event: Event) -> bool:
        """Answer a key while focused; True if it was used."""
        return False

    @property
    def _text_size(self) -> float:
        return min(26, self.area.height * 0.56)

    def _plate(self, canvas: Canvas, colour: theme.Colour, *, focused: bool) -> None:
        if focused:
            canvas.framed(self.area, colour, theme.CREAM, _RADIUS)
            if canvas.look.high_contrast:  # where every line is white
                canvas.outline(self.area.inflate(10, 10), theme.GOLD, 5)
        else:
            canvas.board(self.area, theme.blend(colour, theme.BRASS, 0.6), colour)

    def _labelled(self, canvas: Canvas, *, focused: bool) -> None:
        self._plate(canvas, theme.PANEL_LIGHT, focused=focused)
        if self.label:
            at, size = (self.area.left + 16, self.area.centery), self._text_size - 2
            room = self._value_area.left - self.area.left
            canvas.text(self.label, at, size, theme.MUTED, anchor="midleft", width=room - 22)

    @property
    def _value_area(self) -> FRect:
        skipped = min(self.area.width * 0.36, 230) if self.label else 0
        return self.area.move(skipped / 2, 0).inflate(-8 - skipped, -8)


@dataclass
class Button(Widget):
    """A widget that does one thing. Its `key` does that too, and is named on it."""

    action: Callable[[], object]
    primary: bool = False
    key: int | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        self.label = keyed(self.label, self.key) if self.key else self.label

    def draw(self, canvas: Canvas, *, focused: bool) -> None:
        self._plate(canvas, theme.GOLD if self.primary else theme.PANEL_LIGHT, focused=focused)
        ink, room = theme.INK if self.primary else theme.CREAM, self.area.width - 12
        canvas.text(self.label, self.area.center, self._text_size, ink, Face.BOLD, width=room)

    def click(self, at: Vector2) -> None:
        """Do it."""
        self.action()

    def handle(self, event: Event) -> bool:
        """Enter or space does it."""
        is_pressed = event.type == pygame.KEYDOWN and event.key in _ACCEPT_KEYS
        if is_pressed:
            self.action()
        return is_pressed


@dataclass
class Card(Button):
    """A button with a chip or a second line. `share` fills it, as a sign is held."""

    about: str = ""
    chip: str | None = None
    share: float = 0
    prop: str | None = None  # in place of the chip

    def draw(self, canvas: Canvas, *, focused: bool) -> None:
        area = self.area
        self._plate(canvas, theme.GOLD if self.primary else theme.PANEL_LIGHT, focused=focused)
        if self.share:
            canvas.panel((area.left, area.bottom - 8, area.width * self.share, 8), theme.MINT, 3)
        if self.chip:
            canvas.chip(self.chip, (area.left + 40, area.centery), 56)
        elif self.prop:
            canvas.prop(self.prop, (area.left + 42, area.centery), min(64, area.height - 6))
        has_emblem = self.chip or self.prop
        words = area.inflate(-84, 0).move(32, 0) if has_emblem else area.inflate(-16, 0)
        ink, faded = (theme.INK,) * 2 if self.primary else (theme.CREAM, theme.MUTED)
        x, y = words.center
        lines = self.about.splitlines()
        top = y - 13 * len(lines) - bool(lines)
        spare = (area.height - 40 - 23 * len(lines)) / (1 + len(lines))  # for larger text, a line
        canvas.text(
            self.label, (x, top), 27, ink, Face.BOLD, width=words.w, largest=min(27 + spare, 32)
        )
        for place, line in enumerate(lines):
            canvas.text(
                line,
                (x, top + 30 + 23 * place),
                20,
                faded,
                width=words.w,
                largest=26 if len(lines) == 1 else 20,
            )


@dataclass
class Tile(Button):
    """A button with one of the props above its label. A `primary` one is lit."""

    prop: str = "star"

    def draw(self, canvas: Canvas, *, focused: bool) -> None:
        area = self.area
        self._plate(canvas, theme.GOLD if self.primary else theme.PANEL, focused=focused)
        strip = max(36, 0.3 * area.height)  # for the label
        canvas.prop(
            self.prop, (area.centerx, area.centery - strip / 2 + 5), area.height - strip - 2
        )
        ink, at = (
            theme.INK if self.primary else theme.CREAM,
            (area.centerx, area.bottom - strip / 2),
        )
        canvas.text(
            self.label, at, 0.6 * strip, ink, Face.BOLD, width=area.width - 10, largest=0.68 * strip
        )


@dataclass
class Chooser(Widget, Generic[Option]):
    """A widget that steps through `options`, which maps each to its name."""

    options: Mapping[Option, str]
    value: Option
    on_change: Callable[[Option], object]

    def draw(self, canvas: Canvas, *, focused: bool) -> None:
        self._labelled(canvas, focused=focused)
        area = self._value_area
        name, room = self.options.get(self.value, str(self.value)), area.width - 2 * _ARROW_ROOM
        canvas.text(name, area.center, self._text_size - 1, face=Face.BOLD, width=room)
        colour = theme.GOLD if len(self.options) > 1 else theme.FAINT
        for x, way in ((area.left + 14, -1), (area.right - 14, 1)):
            y, tail = area.centery, x - 7 * way
            canvas.lines([(tail, y - 7), (x, y), (tail, y + 7)], colour, 3)

    def click(self, at: Vector2) -> None:
        """The left arrow goes back, and anywhere else forward."""
        self._step(-1 if abs(at.x - self._value_area.left - 14) < _ARROW_ROOM else 1)

    def handle(self, event: Event) -> bool:
        """Left and right step it, and so does Enter."""
        is_step = event.type == pygame.KEYDOWN and event.key in {*_SIDEWAYS, *_ACCEPT_KEYS}
        if is_step:
            self._step(_SIDEWAYS.get(event.key, 1))
        return is_step

    def _step(self, way: int) -> None:
        if options := list(self.options):
            place = options.index(self.value) + way if self.value in options else 0
            self.on_change(options[place % len(options)])


def switch(label: str, value: bool, on_change: Callable[[bool], object]) -> Chooser[bool]:
    """A chooser of on or off."""
    return Chooser(label, {False: "Off", True: "On"}, value, on_change)


@dataclass
class TextField(Widget):
    """One line of typed text. `hint` shows while it is empty."""

    value: str
    on_change: Callable[[str], object]
    hint: str = ""
    longest: int = 40
    composing: str = ""  # what an input method has so far
    on_enter: Callable[[], object] | None = None

    def draw(self, canvas: Canvas, *, focused: bool) -> None:
        self._labelled(canvas, focused=focused)
        area = self._value_area
        canvas.panel(area, theme.WELL, _RADIUS - 3)
        value = self.value + self.composing
        colour = theme.GOLD if self.composing else theme.CREAM if value else theme.FAINT
        at, size = (area.left + 12, area.centery), self._text_size - 1
        fits = int(area.width / (0.36 * size))  # keep the end in view, where the typing is
        shown = value if len(value) <= fits or not focused else "…" + value[-fits:]
        taken = canvas.text(shown or self.hint, at, size, colour, Face.BOLD, "midleft", area.w - 28)
        if focused:
            x = at[0] + (taken + 2 if value else -4)
            canvas.panel((x, area.top + 6, 2, area.height - 12), theme.GOLD, 0)

    def handle(self, event: Event) -> bool:
        """Typing and pasting add, Backspace removes a letter, and Delete clears."""
        if event.type == pygame.TEXTINPUT or _is_paste(event):
            typed = event.text if event.type == pygame.TEXTINPUT else _clipboard()
            self.on_change(visible(self.value + typed[: 4 * self.longest])[: self.longest])
        elif event.key in {pygame.K_BACKSPACE, pygame.K_DELETE}:
            self.on_change(self.value[:-1] if event.key == pygame.K_BACKSPACE else "")
        elif self.on_enter and event.key in {pygame.K_RETURN, pygame.K_KP_ENTER}:
            self.on_enter()
        else:
            # Letters are this field's, and no shortcut's.
            return not (event.key & _NO_CHARACTER or event.key in _NOT_TEXT)
        return True


def _clipboard() -> str:
    """Its text, or nothing if it holds something else or another program has it open."""
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


def _is_paste(event: Event) -> bool:
    is_held = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not event.mod & pygame.KMOD_ALT
    return bool(is_held and event.key == pygame.K_v)  # Windows gives AltGr as Ctrl with Alt


def column(widgets: Iterable[Widget], first: FRect, gap: float = 10) -> list[Widget]:
    """Lay widgets out downwards, each the size of `first`."""
    return grid(widgets, first, 1, gap)


def row(
    widgets: Iterable[Widget], area: FRect, gap: float = 12, widest: float | None = None
) -> list[Widget]:
    """Share `area` among widgets, from left to right: its middle, if each needs only `widest`."""
    placed = list(widgets)
    if widest:
        area = area.inflate(min(0, widest * len(placed) - area.width), 0)
    width = (area.width + gap) / max(len(placed), 1) - gap
    for place, widget in enumerate(placed):
        widget.area = FRect(area.left + place * (width + gap), area.top, width, area.height)
    return placed


def grid(widgets: Iterable[Widget], first: FRect, across: int, gap: float = 10) -> list[Widget]:
    """Lay widgets out in rows of so many, each the size of `first`."""
    placed = list(widgets)
    for place, widget in enumerate(placed):
        line, step = divmod(place, across)
        widget.area = first.move(step * (first.width + gap), line * (first.height + gap))
    return placed


def footer(*buttons: Button | None) -> list[Widget]:
    """Those of `buttons` that are on offer, along the foot of the page."""
    return row(filter(None, buttons), FRect(40, 644, 1200, 56), widest=280)


class Form:
    """The focus among a screen's widgets."""

    def __init__(self) -> None:
        self.focus = 0
        self.composing = ""
        self.held: int | None = None  # the widget that the mouse's button went down on

    def field(self, widgets: Sequence[Widget]) -> TextField | None:
        """The text field that has the focus, if one has."""
        focused = widgets[min(self.focus, len(widgets) - 1)] if widgets else None
        return focused if isinstance(focused, TextField) else None

    def draw(self, canvas: Canvas, widgets: Sequence[Widget]) -> None:
        """Draw them all."""
        if typed_in := self.field(widgets):
            typed_in.composing = self.composing
        for place, widget in enumerate(widgets):
            widget.draw(canvas, focused=place == min(self.focus, len(widgets) - 1))

    def point(self, widgets: Sequence[Widget], at: Vector2, *, clicked: bool) -> bool:
        """Answer the mouse; True if it was over a widget."""
        if not clicked and self.held is not None and self.held < len(widgets):
            widgets[self.held].drag(at)
            return True
        for place, widget in enumerate(widgets):
            if widget.area.collidepoint(at):
                # A drifting mouse must not take the focus from somebody who is typing.
                if widget.takes_focus and (clicked or not self.field(widgets)):
                    self.focus = place
                if clicked:
                    self.composing, self.held = "", place
                    widget.click(at)
                return True
        return False

    def press(self, widgets: Sequence[Widget], event: Event) -> bool:
        """Answer a key or typed text; True if it was used."""
        if not (widgets := [widget for widget in widgets if widget.takes_focus]):
            return False
        self.focus = min(self.focus, len(widgets) - 1)
        if event.type != pygame.KEYDOWN:
            is_composing = event.type == pygame.TEXTEDITING and self.field(widgets)
            self.composing = event.text if is_composing else ""
        if event.type == pygame.TEXTEDITING or self.composing:  # the keys are the input method's
            return True
        if widgets[self.focus].handle(event):
            return True
        if event.type != pygame.KEYDOWN:
            return False
        tab = -1 if event.mod & pygame.KMOD_SHIFT else 1
        way = {**_ONWARDS, pygame.K_TAB: tab, pygame.K_RETURN: 1}.get(event.key, 0)
        self.focus = (self.focus + way) % len(widgets)
        return way != 0
