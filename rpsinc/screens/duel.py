"""A Showdown test on the countdown."""

from fractions import Fraction

from pygame import FRect

from assets import theme
from assets.sounds import Sound
from assets.theme import Colour, Face
from game.showdown.duel import ROUNDS_A_SET, SIDES, WINS_NEEDED, Exchange, Power
from game.showdown.odds import actor_chance
from game.throws import SHAPES
from rpsinc.play.duelling import PlainTest
from rpsinc.play.table import Showing
from rpsinc.play.taping import Taping
from rpsinc.screens.throwing import ThrowingScreen
from rpsinc.ui import panels
from rpsinc.ui.app import App
from rpsinc.ui.canvas import Canvas
from rpsinc.ui.widgets import Button

_SET = FRect(16, 514, 760, 196)
_ODDS = FRect(784, 514, 480, 196)
_SAVOUR_S = 2.0


class DuelScreen(ThrowingScreen):
    """The wins, the set and the odds around the stage. A subclass says what follows."""

    throws = SHAPES

    def __init__(self, app: App, test: PlainTest, taping: Taping | None = None) -> None:
        super().__init__(app, test, taping)
        self.test = test
        self.changed_at = app.now - _SAVOUR_S

    def taken(self, winner: int) -> None:
        """The test is over, and its last round has been seen."""
        raise NotImplementedError

    def powers_of(self, side: int) -> list[tuple[str, bool]]:  # noqa: ARG002
        """A line for each power that counts on that side, and whether it is still live."""
        return []

    def toolbar(self) -> list[Button]:
        """Undo."""
        return [Button("Undo (U)", self.undo)]

    def revealed(self, showing: Showing) -> None:  # noqa: ARG002
        """Sound the round."""
        self.announce()

    def announce(self) -> None:
        """Sound the last exchange."""
        self.changed_at, last = self.app.now, self.test.exchanges[-1]
        won = Sound.BELL if last.power else Sound.CHIPS
        self.app.speaker.play(Sound.RISE if last.taker is None else won)

    def update(self, now: float) -> None:
        """Run the rounds until somebody has two wins."""
        super().update(now)
        winner = self.test.duel.winner
        if winner is not None and now - self.changed_at >= _SAVOUR_S:
            self.app.speaker.play(Sound.FANFARE)
            self.taken(winner)

    def news(self) -> tuple[str, Colour]:
        """The last round in one sentence."""
        names, winner = [seat.name for seat in self.test.seats], self.test.duel.winner
        if not self.test.exchanges:
            return "Two wins in a set of three rounds take the test.", theme.CREAM
        sentence = self.test.exchanges[-1].sentence(names)
        if winner is None:
            return sentence, theme.CREAM
        return f"{sentence} {names[winner]} takes the test!", theme.GOLD

    def draw(self, canvas: Canvas) -> None:
        """Everything."""
        sets = _in_sets(self.test.exchanges)
        if len(sets) > 1 and not sets[-1] and self.app.now - self.changed_at < _SAVOUR_S:
            sets.pop()  # let the set that has just ended be seen
        for side in SIDES:
            self._draw_side(canvas, side)
        super().draw(canvas)
        number = min(len(sets[-1]) + (self.test.duel.winner is None), ROUNDS_A_SET)
        panels.draw_status(canvas, f"Set {len(sets)} · round {number} of {ROUNDS_A_SET}")
        self._draw_set(canvas, sets[-1])
        _draw_odds(canvas, self.test.seats[0].name, actor_chance(self.test.duel))

    def _draw_side(self, canvas: Canvas, side: int) -> None:
        panel, colour = panels.SIDE_PANELS[side], theme.PLAYER_COLOURS[side]
        panels.draw_nameplate(canvas, side, self.test.seats[side].name)
        for win in range(WINS_NEEDED):
            centre, is_won = (
                (panel.centerx + 92 * (win - 0.5), panel.top + 100),
                win < self.test.duel.wins[side],
            )
            canvas.disc(centre, 38, colour if is_won else theme.PANEL_LIGHT)
            if is_won:
                canvas.text("Win", centre, 26, theme.INK, Face.TITLE)
            else:
                canvas.disc(centre, 33, theme.WELL)
        for place, (line, is_live) in enumerate(self.powers_of(side) or [("No powers", False)]):
            at, ink = (
                (panel.centerx, panel.top + 172 + 36 * place),
                theme.CREAM if is_live else theme.FAINT,
            )
            canvas.text(line, at, 22, ink, Face.BOLD, width=panel.width - 20)

    def _draw_set(self, canvas: Canvas, played: list[Exchange]) -> None:
        canvas.panel(_SET, theme.PANEL)
        for place in range(ROUNDS_A_SET):
            card = FRect(_SET.left + 10 + 250 * place, _SET.top + 10, 240, _SET.height - 20)
            canvas.panel(card, theme.PANEL_LIGHT if place < len(played) else theme.WELL, 12)
            canvas.text(f"Round {place + 1}", (card.centerx, card.top + 22), 20, theme.MUTED)
            if place >= len(played):
                continue
            exchange = played[place]
            for side, throw in enumerate(exchange.throws or ()):
                canvas.chip(throw, (card.centerx + 88 * (side - 0.5), card.centery - 4), 76)
            if exchange.throws is None:
                canvas.text("Banked", (card.centerx, card.centery - 4), 44, face=Face.TITLE)
            words, colour = "A tie", theme.CREAM
            if exchange.taker is not None:
                why = " (ties)" if exchange.power is Power.TIES else ""
                words, colour = (
                    self.test.seats[exchange.taker].name + why,
                    theme.PLAYER_COLOURS[exchange.taker],
                )
            canvas.text(
                words,
                (card.centerx, card.bottom - 28),
                26,
                colour,
                Face.TITLE,
                width=card.width - 16,
            )


def _in_sets(exchanges: list[Exchange]) -> list[list[Exchange]]:
    sets: list[list[Exchange]] = [[]]
    for exchange in exchanges:
        sets[-1].append(exchange)
        if exchange.ended_set:
            sets.append([])
    return sets


def odds_text(chance: Fraction) -> str:
    """Such as "74.1%, exactly 20/27"."""
    return (
        f"{float(chance):.1%}, exactly {chance}" if chance.denominator > 1 else f"{chance * 100}%"
    )


def _draw_odds(canvas: Canvas, actor: str, chance: Fraction) -> None:
    canvas.panel(_ODDS, theme.PANEL)
    canvas.text(
        f"Chance that {actor} takes the test",
        (_ODDS.centerx, _ODDS.top + 32),
        22,
        theme.MUTED,
        width=450,
    )
    canvas.text(odds_text(chance), (_ODDS.centerx, _ODDS.top + 92), 40, face=Face.TITLE, width=450)
    bar = FRect(_ODDS.left + 24, _ODDS.bottom - 52, _ODDS.width - 48, 26)
    canvas.panel(bar, theme.PLAYER_COLOURS[1], 8)
    canvas.panel((bar.topleft, (bar.width * float(chance), bar.height)), theme.PLAYER_COLOURS[0], 8)
