"""Who plays and how: before a new game, and during one."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from assets import theme
from game.opponents.levels import Level
from rpsinc.play.seats import LONGEST_NAME, Control, Seat
from rpsinc.screens.dialogs import with_weights
from rpsinc.ui import panels
from rpsinc.ui.app import App, Screen
from rpsinc.ui.canvas import Canvas
from rpsinc.ui.hand_art import draw_hand
from rpsinc.ui.throw_keys import keys_of
from rpsinc.ui.widgets import Button, Chooser, TextField, Widget, column, row

CONTROL_NAMES = {Control.HAND: "Hand", Control.KEYS: "Keys", Control.COMPUTER: "Computer"}
_CARDS = (FRect(120, 138, 508, 410), FRect(652, 138, 508, 410))
_ABOUT_LEVELS = {
    Level.RANDOM: "Throws at random.",
    Level.GREEDY: "Thinks only about this round.",
    Level.EASY: "Has habits. Spot them, and you will win.",
    Level.NORMAL: "Plays sensibly, and makes mistakes.",
    Level.HARD: "Plays almost perfectly.",
    Level.MASTER: "Plays almost perfectly, and learns your habits.",
}


class SeatCards:
    """Two editable seats. With `is_new`, names and the computer can be chosen too."""

    def __init__(self, app: App, seats: Sequence[Seat], *, is_new: bool) -> None:
        self._is_new = is_new
        self._can_see = app.eyes.can_see(app.settings)
        self._profiles = [profile.name for profile in app.library.profiles.all()]
        self._seats = [
            seat.using(Control.KEYS) if seat.control is Control.HAND and not self._can_see else seat
            for seat in seats
        ]

    def chosen(self) -> tuple[Seat, Seat]:
        """The seats as they will play."""
        return self._seated(0), self._seated(1)

    def remembered(self) -> tuple[Seat, Seat]:
        """The seats with their people's names, even where the computer sits in."""
        first, second = (
            seat.model_copy(update={"name": self._name(side)})
            for side, seat in enumerate(self._seats)
        )
        return first, second

    def widgets(self) -> list[Widget]:
        """Each card's fields."""
        return [
            widget
            for side, card in enumerate(_CARDS)
            for widget in column(
                self._fields(side), FRect(card.left + 16, card.top + 64, card.w - 32, 52)
            )
        ]

    def draw(self, canvas: Canvas) -> None:
        """The cards, each with a word on how that side throws."""
        for side, card in enumerate(_CARDS):
            seat = self._seated(side)
            panels.draw_nameplate(canvas, side, seat.name, card)
            foot = FRect(card.left + 16, card.bottom - 150, card.width - 32, 140)
            if seat.control is Control.KEYS:
                for place, (key, throw) in enumerate(keys_of(side).items()):
                    x = foot.centerx + 90 * (place - 1.5)
                    canvas.chip(throw, (x, foot.top + 46), 64)
                    canvas.text(chr(key).upper(), (x, foot.top + 104), 32, face=theme.Face.TITLE)
                continue
            canvas.surface.set_clip(canvas.rect(card))
            draw_hand(
                canvas,
                "scissors",
                (card.right - 84 if side else card.left + 84, foot.centery + 10),
                56,
                side,
            )
            canvas.surface.set_clip(None)
            is_shared = all(each.control is Control.HAND for each in self._seats)
            where = (
                f"Sit on the {('left', 'right')[side]} of the picture."
                if is_shared
                else "Throw anywhere in the picture."
            )
            about = where if seat.control is Control.HAND else _ABOUT_LEVELS[seat.level]
            canvas.paragraph(
                about, foot.inflate(-200, 0).move(-95 if side else 95, 0), 25, theme.MUTED
            )

    def _name(self, side: int) -> str:
        return " ".join(self._seats[side].name.split()) or f"Player {side + 1}"

    def _seated(self, side: int) -> Seat:
        seat = self.remembered()[side]
        if seat.control is Control.COMPUTER:
            return Seat.computer(seat.level)
        return seat if seat.profile in self._profiles else seat.model_copy(update={"profile": None})

    def _set(self, side: int, field: str, value: object) -> None:
        self._seats[side] = self._seats[side].model_copy(update={field: value})

    def _fields(self, side: int) -> list[Widget]:
        seat, setter = self._seats[side], partial(self._set, side)
        is_computer = seat.control is Control.COMPUTER
        if is_computer and not self._is_new:
            return []
        is_offered = {
            Control.HAND: self._can_see,
            Control.KEYS: True,
            Control.COMPUTER: self._is_new and side == 1,
        }
        controls = {control: name for control, name in CONTROL_NAMES.items() if is_offered[control]}
        fields: list[Widget] = [
            Chooser("Throws by", controls, seat.control, partial(setter, "control"))
        ]
        if is_computer:
            levels = {level: level.capitalize() for level in Level}
            return [*fields, Chooser("Level", levels, seat.level, partial(setter, "level"))]
        if self._is_new:
            fields.append(
                TextField(
                    "Name", seat.name, partial(setter, "name"), self._name(side), LONGEST_NAME
                )
            )
        if seat.control is Control.HAND:
            profiles: dict[str | None, str] = {
                None: "None",
                **{name: name for name in self._profiles},
            }
            fields.append(
                Chooser("Profile", profiles, self._seated(side).profile, partial(setter, "profile"))
            )
        return fields


class Reseating(Screen):
    """Changes between hand and keys in the middle of a game."""

    def __init__(
        self, app: App, seats: Sequence[Seat], then: Callable[[tuple[Seat, Seat]], None]
    ) -> None:
        super().__init__(app)
        self._cards, self._then = SeatCards(app, seats, is_new=False), then

    def widgets(self) -> list[Widget]:
        """The cards' fields, and two ways out."""
        buttons = [Button("Done", self._accept, primary=True), Button("Cancel", self.app.pop)]
        return [*self._cards.widgets(), *row(buttons, panels.FOOTER)]

    def draw(self, canvas: Canvas) -> None:
        """The cards."""
        panels.draw_heading(canvas, "Hand or keys", "Each player chooses, and the two can mix.")
        self._cards.draw(canvas)

    def _accept(self) -> None:
        seats = self._cards.chosen()

        def reseat() -> None:
            self._then(seats)
            self.app.pop()

        if any(seat.control is Control.HAND for seat in seats):
            with_weights(self.app, reseat)
        else:
            reseat()
