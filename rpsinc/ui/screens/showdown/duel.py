"""A Showdown test on the countdown."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TypeVar

from pygame import FRect

from assets.sounds import Sound
from game.showdown.duel import ROUNDS_A_SET, SIDES, WINS_NEEDED, DuelRound, Power
from game.showdown.odds import actor_chance
from game.throws import SHAPES
from rpsinc.play.controller import GameController
from rpsinc.play.modes.showdown import DuelMode
from rpsinc.play.view import GameView
from rpsinc.ui.app import App
from rpsinc.ui.kit import Button, Canvas, Colour, Face, theme
from rpsinc.ui.screens.common.stage import StageScreen
from rpsinc.ui.views import panels

_SET = FRect(16, 514, 760, 196)
_ODDS = FRect(784, 514, 480, 196)

DuelModeT = TypeVar("DuelModeT", bound=DuelMode)


class DuelScreen(StageScreen[DuelModeT]):
    """The wins, the set and the odds around the stage. `taken` is told who has won."""

    throws = SHAPES

    def __init__(
        self, app: App, controller: GameController[DuelModeT], taken: Callable[[int], None]
    ) -> None:
        super().__init__(app, controller)
        self._taken = taken

    def powers_of(self, side: int) -> list[tuple[str, bool]]:
        """A line for each power that counts on that side, and whether it is still live."""
        return []

    def toolbar(self) -> list[Button]:
        return [self.undo]

    def pause_menu(self) -> list[Button]:
        """A test that is not saved is a tiebreak, which may be left."""
        leave = Button("Leave it a draw", self.app.pop)
        return super().pause_menu() if self.view.is_saved else [self.undo, leave]

    def played(self, mode: DuelModeT) -> None:
        last, self.form.focus = mode.rounds[-1], 0
        won = Sound.BELL if last.power else Sound.CHIPS
        self.app.speaker.play(Sound.RISE if last.taker is None else won)

    def finished(self) -> None:
        self.app.pop()
        if (winner := self.view.mode.duel.winner) is not None:  # else the test itself was undone
            self.app.speaker.play(Sound.FANFARE)
            self._taken(winner)

    def news(self, view: GameView[DuelModeT]) -> tuple[str, Colour]:
        mode = view.mode
        if not mode.rounds:
            return "Two wins in a set of three rounds take the test.", theme.CREAM
        sentence = mode.rounds[-1].sentence(mode.names)
        if (winner := mode.duel.winner) is None:
            return sentence, theme.CREAM
        return f"{sentence} {mode.names[winner]} takes the test!", theme.GOLD

    def draw(self, canvas: Canvas) -> None:
        view = self.view
        mode, sets = view.mode, _in_sets(view.mode.rounds)
        if len(sets) > 1 and not sets[-1] and view.since_played_s < mode.closing_s:
            sets.pop()  # let the set that has just ended be seen
        for side in SIDES:
            self._draw_side(canvas, mode, side)
        super().draw(canvas)
        number = min(len(sets[-1]) + (not mode.is_over), ROUNDS_A_SET)
        panels.draw_status(canvas, f"Set {len(sets)} · round {number} of {ROUNDS_A_SET}")
        _draw_set(canvas, sets[-1], mode.names)
        _draw_odds(canvas, mode.names[0], actor_chance(mode.duel))

    def _draw_side(self, canvas: Canvas, mode: DuelMode, side: int) -> None:
        panel, colour = panels.SIDE_PANELS[side], theme.PLAYER_COLOURS[side]
        panels.draw_nameplate(canvas, side, mode.names[side])
        for win in range(WINS_NEEDED):
            centre = panel.centerx + 92 * (win - 0.5), panel.top + 100
            is_won = win < mode.duel.wins[side]
            canvas.disc(centre, 38, colour if is_won else theme.PANEL_LIGHT)
            if is_won:
                canvas.title("Win", centre, 26, theme.INK)
            else:
                canvas.disc(centre, 33, theme.WELL)
        for place, (line, is_live) in enumerate(self.powers_of(side) or [("No powers", False)]):
            at = panel.centerx, panel.top + 172 + 36 * place
            ink = theme.CREAM if is_live else theme.FAINT
            canvas.text(line, at, 22, ink, Face.BOLD, width=panel.width - 20)


def _draw_set(canvas: Canvas, rounds: Sequence[DuelRound], names: Sequence[str]) -> None:
    canvas.panel(_SET, theme.PANEL)
    for place in range(ROUNDS_A_SET):
        card = FRect(_SET.left + 10 + 250 * place, _SET.top + 10, 240, _SET.height - 20)
        canvas.panel(card, theme.PANEL_LIGHT if place < len(rounds) else theme.WELL, 12)
        canvas.text(f"Round {place + 1}", (card.centerx, card.top + 22), 20, theme.MUTED)
        if place >= len(rounds):
            continue
        played = rounds[place]
        for side, throw in enumerate(played.throws or ()):
            canvas.chip(throw, (card.centerx + 88 * (side - 0.5), card.centery - 4), 76)
        if played.throws is None:
            canvas.title("Banked", (card.centerx, card.centery - 4), 44)
        words, colour = "A tie", theme.CREAM
        if played.taker is not None:
            why = " (ties)" if played.power is Power.TIES else ""
            words, colour = names[played.taker] + why, theme.PLAYER_COLOURS[played.taker]
        canvas.title(words, (card.centerx, card.bottom - 28), 26, colour, width=224)


def _in_sets(rounds: Sequence[DuelRound]) -> list[list[DuelRound]]:
    sets: list[list[DuelRound]] = [[]]
    for played in rounds:
        sets[-1].append(played)
        if played.ended_set:
            sets.append([])
    return sets


def odds_text(chance: Fraction) -> str:
    """Such as "74.1%, exactly 20/27"."""
    return (
        f"{float(chance):.1%}, exactly {chance}" if chance.denominator > 1 else f"{chance * 100}%"
    )


def _draw_odds(canvas: Canvas, actor: str, chance: Fraction) -> None:
    canvas.panel(_ODDS, theme.PANEL)
    title = f"Chance that {actor} takes the test"
    canvas.text(title, (_ODDS.centerx, _ODDS.top + 32), 22, theme.MUTED, width=450)
    canvas.title(odds_text(chance), (_ODDS.centerx, _ODDS.top + 92), 40, width=450)
    bar = FRect(_ODDS.left + 24, _ODDS.bottom - 52, _ODDS.width - 48, 26)
    panels.draw_shares(canvas, bar, float(chance))
