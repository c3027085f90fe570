"""Choosing which key does what."""

from functools import partial

import pygame
from pygame import FRect

from game.throws import THROWS
from rpsinc.config.keys import Keys
from rpsinc.ui.app import Screen
from rpsinc.ui.kit import Button, Canvas, Card, Widget, footer, grid, keyboard, row, theme

_THROWS = {f"{side}_{throw}": throw for side in ("left", "right") for throw in THROWS}
_PLAYERS = (FRect(40, 136, 1200, 140), FRect(40, 286, 1200, 140))


class KeysScreen(Screen):
    """A card for each throw and command. Choose one, and press its new key."""

    title = "Keys"
    _asked: str | None = None

    @property
    def subtitle(self) -> str:  # type: ignore[override]
        """What to do next."""
        if self._asked:
            return "Press the new key, or Esc to leave it. If it is in use, the two swap."
        return "Choose one to change it."

    def widgets(self) -> list[Widget]:
        cards = list(map(self._card, Keys.model_fields))
        widgets: list[Widget] = []
        for side, area in enumerate(_PLAYERS):
            own = cards[side * len(THROWS) :][: len(THROWS)]
            widgets += row(own, FRect(area.left + 12, area.top + 46, area.width - 24, 82))
        widgets += grid(cards[len(_THROWS) :], FRect(40, 442, 232, 86), 5)
        return widgets + footer(self.back, Button("The usual keys", self._reset))

    def pressed(self, key: int) -> bool:
        if not (action := self._asked):
            return False
        if name := keyboard.name_of(key):
            self.app.change(keys=self.app.settings.keys.with_key(action, name))
        elif key != pygame.K_ESCAPE:
            self.app.notify("That key cannot be used. Try a letter, a digit or an arrow.")
        self._asked = None
        return True

    def draw(self, canvas: Canvas) -> None:
        for area, who, colour in zip(
            _PLAYERS, ("Left", "Right"), theme.PLAYER_COLOURS, strict=True
        ):
            canvas.board(area, colour)
            canvas.title(f"{who} player", (area.centerx, area.top + 24), 28, colour)

    def _card(self, action: str) -> Card:
        throw, is_asked = _THROWS.get(action), action == self._asked
        label = (throw.spoken if throw else action.replace("_", " ")).capitalize()
        key = "Press a key" if is_asked else f"Key: {keyboard.label(keyboard.COMMANDS[action])}"
        return Card(label, partial(setattr, self, "_asked", action), is_asked, key, throw)

    def _reset(self) -> None:
        self._asked = None
        self.app.change(keys=Keys())
