"""The count at the end of a game, company by company."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import FRect

from assets.sounds import Sound
from assets.voice.script import CALL_NAMES, Cue, with_names
from game.stock.engine import State
from game.stock.events import COMPANY_NAMES
from game.throws import SHAPES
from rpsinc.reports import standing
from rpsinc.ui.kit import Canvas, Face, theme
from rpsinc.ui.kit.easing import bump, eased
from rpsinc.ui.views import signs
from rpsinc.ui.views.celebration import draw_falling_tape

_BELL_S, _COMPANY_S, _ROLL_S, RISING_S = 1.7, 0.9, 1.5, 0.45
# The last company's worth is held back through the drum roll, for suspense.
_COUNTED_AT = (_BELL_S, _BELL_S + _COMPANY_S, _BELL_S + 2 * _COMPANY_S + _ROLL_S)
COUNT_S = _COUNTED_AT[-1]
_HEADLINE = FRect(40, 14, 1200, 84)
CARDS = (FRect(40, 112, 500, 476), FRect(740, 112, 500, 476))


@dataclass(frozen=True)
class FinalCount:
    """The count of a board, which may be unfinished. The `winner` may come from a tiebreak."""

    state: State
    names: Sequence[str]
    winner: int | None

    def sounds(self) -> list[tuple[float, Sound, Cue | None]]:
        """Each sound's time, the sound, and what the caller says with it."""
        is_closed = self.state.finished and self.state.conceded_by is None
        return [
            (0, Sound.BELL, ("close",) if is_closed else None),
            (_COUNTED_AT[0], Sound.CHIPS, ("count",)),
            (_COUNTED_AT[1], Sound.CHIPS, None),
            (COUNT_S - _ROLL_S, Sound.ROLL, ("suspense",) if is_closed else None),
            (COUNT_S, Sound.FANFARE, self._verdict() if self.state.finished else None),
        ]

    def draw(
        self, canvas: Canvas, elapsed_s: float, caption: str | None, facts: str, *, is_calm: bool
    ) -> None:
        """The whole page."""
        self.draw_headline(canvas, _HEADLINE, elapsed_s, caption)
        for side in range(len(CARDS)):
            self.draw_card(canvas, side, elapsed_s, is_calm=is_calm)
        signs.draw_bell(canvas, (640, 290), 180, 0 if is_calm else elapsed_s)
        if elapsed_s >= COUNT_S and caption:
            canvas.paragraph(
                with_names(caption, self.names), (552, 400, 176, 110), 34, theme.GOLD, Face.TITLE
            )
        if elapsed_s >= COUNT_S:
            canvas.text(facts, (640, 616), 23, width=1240)
        if self.winner is not None and not is_calm:
            draw_falling_tape(canvas, elapsed_s - COUNT_S)

    def draw_headline(
        self, canvas: Canvas, area: FRect, elapsed_s: float, caption: str | None
    ) -> None:
        """Draw the caller's words during the count, and then the result."""
        canvas.board(area, colour=theme.WELL)
        headline = self._headline() if elapsed_s >= COUNT_S else caption or "Counting up"
        canvas.title(headline, area.center, 56, theme.GOLD, width=area.width - 40)

    def draw_card(self, canvas: Canvas, side: int, elapsed_s: float, *, is_calm: bool) -> None:
        """One player's shares. The company with the largest gap between them is counted last."""
        state, card, ink, total, swell = self.state, CARDS[side], theme.PLAYER_INKS[side], 0, 0.0
        gaps = [abs(a - b) * price for a, b, price in zip(*state.chips, state.prices, strict=True)]
        order = sorted(range(len(SHAPES)), key=gaps.__getitem__)
        is_winner = elapsed_s >= COUNT_S and self.winner == side
        if is_winner:
            canvas.outline(card.inflate(16, 16), theme.PLAYER_COLOURS[side], 6)
        canvas.card(card, theme.PLAYER_COLOURS[side])
        name = FRect(card.left + 40, card.top + 28, card.width - 80, 84)
        canvas.paragraph(self.names[side], name, 60, theme.INK, Face.TITLE)
        for line, (place, at_s) in enumerate(zip(order, _COUNTED_AT, strict=True)):
            company, held, price = SHAPES[place], state.chips[side][place], state.prices[place]
            x, y, since_s = card.left + 104, card.top + 152 + 64 * line, elapsed_s - at_s
            canvas.panel((card.left + 40, y - 32, card.width - 80, 1), ink, 0)
            canvas.chip(company, (card.left + 68, y), 50)
            canvas.title(COMPANY_NAMES[company], (x, y), 26, theme.INK, "midleft", 166)
            worth = round(held * price * (1 if is_calm else eased(since_s, RISING_S)))
            sums, shown = (f"{held} × {price}", str(worth)) if since_s >= 0 else ("", "?")
            canvas.text(sums, (card.right - 136, y), 24, theme.FADED_INK, Face.BOLD, "midright", 90)
            canvas.title(shown, (card.right - 44, y), 40, theme.INK, "midright", 84)
            total += worth if since_s >= 0 else 0
            swell += 0 if is_calm else bump(since_s, 0.5)
        canvas.panel((card.left + 40, card.top + 312, card.width - 80, 3), ink, 0)
        centre = card.centerx, card.bottom - 92
        canvas.title(str(total), centre, 104 + 6 * round(3 * swell), ink, width=230)
        for way in (-1, 1) if is_winner else ():
            canvas.prop("star", (card.centerx + 166 * way, centre[1]), 96)

    def _verdict(self) -> Cue:
        if (loser := self.state.conceded_by) is not None:
            return "concedes", CALL_NAMES[loser]
        return ("draw",) if self.winner is None else ("winner", CALL_NAMES[self.winner])

    def _headline(self) -> str:
        if not self.state.finished:
            return standing(self.state, self.names).rstrip(".")
        if self.winner is None:
            return "A draw!"
        name = self.names[self.winner]
        return f"{name} wins the showdown!" if self.state.winner is None else f"{name} wins!"
