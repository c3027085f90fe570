"""What Showdown's forms are made of: a cream card for each side, its traits, and the odds."""

from dataclasses import dataclass, field
from fractions import Fraction

from pygame import FRect, Vector2

from game.showdown.difficulty import Difficulty
from game.showdown.duel import Power
from game.showdown.sitting import Turn
from rpsinc.ui.kit import Canvas, Chooser, Face, theme
from rpsinc.ui.kit.widgets import Option
from rpsinc.ui.views import panels

SIDE_CARDS = (FRect(40, 100, 478, 408), FRect(762, 100, 478, 408))
ODDS = FRect(530, 169, 220, 270)
_ARROW = 30


def portrait(turn: Turn, side: int) -> str:
    """The prop that stands for that side."""
    character = turn.characters[side]
    if character is None:
        return f"{turn.difficulty or Difficulty.FAIR} game master"
    return f"trader {character}"


def name_area(side: int) -> FRect:
    """Where a side's name goes, beside its portrait."""
    return FRect(SIDE_CARDS[side].left + 150, SIDE_CARDS[side].top + 24, 308, 84)


def trait_area(side: int, place: int) -> FRect:
    """Where one of a side's three traits goes."""
    return FRect(SIDE_CARDS[side].left + 22, SIDE_CARDS[side].top + 154 + 80 * place, 434, 68)


def control_area(side: int) -> FRect:
    """Where a side's way of throwing is chosen, under its card."""
    return FRect(SIDE_CARDS[side].left, 518, 478, 48)


def draw_side(canvas: Canvas, side: int, picture: str) -> None:
    """A side's card, with its portrait."""
    card = SIDE_CARDS[side]
    canvas.card(card, theme.PLAYER_COLOURS[side], 8)
    canvas.prop(picture, (card.left + 82, card.top + 80), 128)


def draw_trait(
    canvas: Canvas, area: FRect, power: Power, name: str, effect: str, taken: float = 0
) -> None:
    """A power's picture and two lines, in ink. They leave `taken` units free on the right."""
    x, y, room = area.left + 66, area.centery, area.width - 72 - taken
    canvas.prop(power, (area.left + 33, y), 52)
    canvas.text(name, (x, y - 15), 27, theme.INK, Face.BOLD, "midleft", room)
    canvas.text(effect, (x, y + 16), 22, theme.INK, anchor="midleft", width=room)


def draw_odds(canvas: Canvas, area: FRect, actor: str, chance: Fraction) -> None:
    """The actor's chance of taking the test."""
    x, top, room = area.centerx, area.top, area.width - 24
    canvas.board(area)
    canvas.paragraph(f"Chance that\n{actor} wins", (x - room / 2, top + 12, room, 66), 26)
    canvas.title(f"{float(chance):.0%}", (x, top + 130), 92, theme.PLAYER_COLOURS[0], width=room)
    panels.draw_shares(canvas, FRect(x - room / 2, top + 190, room, 26), float(chance))
    canvas.text(f"exactly {chance}", (x, top + 241), 22, theme.MUTED, width=room)


def draw_focus(canvas: Canvas, area: FRect) -> None:
    """A ring to draw behind a widget. The kit's own is cream, and would not show on a card."""
    canvas.panel(area.inflate(14, 14), theme.INK, 14)


@dataclass
class NameChooser(Chooser[Option]):
    """The name on a side's card, with arrows to the others who could be there."""

    def draw(self, canvas: Canvas, *, focused: bool) -> None:
        area = self.area
        if focused:
            canvas.framed(area, theme.CREAM, theme.INK)
        name = self.options[self.value]
        canvas.paragraph(name, area.inflate(-2 * _ARROW, -4), 42, theme.INK, Face.TITLE)
        for x, way in ((area.left + 10, -1), (area.right - 10, 1)) if len(self.options) > 1 else ():
            y, tail = area.centery, x - 11 * way
            canvas.lines([(tail, y - 12), (x, y), (tail, y + 12)], theme.INK, 5)

    def click(self, at: Vector2) -> None:
        """The left arrow goes back, and anywhere else forward."""
        self._step(-1 if at.x < self.area.left + 2 * _ARROW else 1)


@dataclass
class TraitChooser(Chooser[Option]):
    """A trait on a side's card. It takes the side's colour while its value is True."""

    side: int = field(kw_only=True)
    power: Power = field(kw_only=True)
    name: str = field(kw_only=True)
    effect: str = field(kw_only=True)

    def draw(self, canvas: Canvas, *, focused: bool) -> None:
        area = self.area
        if focused:
            draw_focus(canvas, area)
        canvas.framed(
            area, theme.PLAYER_COLOURS[self.side] if self.value else theme.CREAM, theme.INK
        )
        draw_trait(canvas, area, self.power, self.name, self.effect, 96)
        at, state = (area.right - 10, area.centery), self.options[self.value]
        canvas.text(state, at, 22, theme.INK, Face.BOLD, "midright", 86)

    def click(self, at: Vector2) -> None:
        """It has no arrows, so every click goes forward."""
        self._step(1)
