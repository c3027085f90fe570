"""The closing bell, the final count, and the ways on from there."""

from collections.abc import Sequence
from dataclasses import replace

import pygame
from pygame import FRect

from assets.sounds import Sound
from assets.voice.script import CALL_NAMES, Cue
from game.stock.events import COMPANY_NAMES, count_chips
from game.throws import SHAPES
from rpsinc.play.controller import GameController
from rpsinc.play.holds import REMATCH_HOLD_S
from rpsinc.play.modes.stock import StockMode
from rpsinc.ui.app import App, Shortcuts
from rpsinc.ui.kit import Button, Canvas, Face, Widget, footer, keyed, theme
from rpsinc.ui.kit.easing import bump, eased
from rpsinc.ui.screens.common.stage import ControllerScreen
from rpsinc.ui.screens.showdown.duel import TiebreakScreen
from rpsinc.ui.screens.stock.story import StoryScreen
from rpsinc.ui.sound.band import Music
from rpsinc.ui.views import signs
from rpsinc.ui.views.celebration import TAPE_S, draw_falling_tape

_BELL_S, _COMPANY_S, _ROLL_S, _RISING_S = 1.7, 0.9, 1.5, 0.45
# The last company's worth is held back through the drum roll, so that it decides.
_COUNTED_AT = (_BELL_S, _BELL_S + _COMPANY_S, _BELL_S + 2 * _COMPANY_S + _ROLL_S)
COUNT_S = _COUNTED_AT[-1]
_HEADLINE = FRect(40, 14, 1200, 84)
_CARDS = (FRect(40, 112, 500, 476), FRect(740, 112, 500, 476))


class FinalScreen(ControllerScreen[StockMode]):
    """The count, company by company. With hands, a thumbs-up from each takes the first way on."""

    def __init__(
        self,
        app: App,
        controller: GameController[StockMode],
        ways_on: Sequence[Button],
        way_out: Button | None,
        *,
        has_tiebreak: bool = True,
    ) -> None:
        super().__init__(app, controller)
        self._ways_on, self._way_out, self._has_tiebreak = ways_on, way_out, has_tiebreak
        state = self.view.mode.game.state
        self._opened_at = app.now
        # The company that parts the players most is counted last.
        gaps = [abs(a - b) * price for a, b, price in zip(*state.chips, state.prices, strict=True)]
        self._order = sorted(range(len(SHAPES)), key=gaps.__getitem__)
        self._to_come: list[tuple[float, Sound, Cue | None]] = [
            (0, Sound.BELL, ("close",)),
            (_COUNTED_AT[0], Sound.CHIPS, ("count",)),
            (_COUNTED_AT[1], Sound.CHIPS, None),
            (COUNT_S - _ROLL_S, Sound.ROLL, ("suspense",)),
            (COUNT_S, Sound.FANFARE, self._verdict()),
        ]
        if state.conceded_by is not None:
            self._skip()

    @property
    def is_moving(self) -> bool:
        return self._elapsed_s < COUNT_S + TAPE_S + 0.5 or self.view.is_live

    @property
    def music(self) -> Music | None:
        return Music() if self._elapsed_s > COUNT_S + 1.5 else None

    def widgets(self) -> list[Widget]:
        if self._elapsed_s < COUNT_S:
            return footer(Button("Skip the count", self._skip))
        app, view = self.app, self.view
        is_tied = view.mode.winner is None and self._has_tiebreak
        return footer(
            Button("Settle it: showdown", self._break_tie, primary=True) if is_tied else None,
            replace(self._ways_on[0], primary=not is_tied),
            *self._ways_on[1:],
            Button("The story", lambda: app.push(StoryScreen(app, view.mode))),
            Button(keyed("Review", pygame.K_c), self.controller.review)
            if view.correctable
            else None,
            Button(keyed("Undo", pygame.K_u), self._take_back),
            self._way_out,
        )

    def shortcuts(self) -> Shortcuts:
        """The last round may have been misread like any other."""
        return {
            pygame.K_u: self._take_back,
            pygame.K_c: self.controller.review,
            pygame.K_ESCAPE: (self._way_out or self._ways_on[0]).action,
        }

    def update(self, now: float) -> None:
        while self._to_come and self._to_come[0][0] <= self._elapsed_s:
            _, sound, cue = self._to_come.pop(0)
            self.app.speaker.play(sound)
            if cue:
                self.app.caller.say(cue, now, after_s=0.35 * (sound is Sound.BELL))
        self.controller.update(now)
        if self.view.dispute:
            self.app.pop()
        elif self.view.wants_more and self._elapsed_s > COUNT_S + REMATCH_HOLD_S:
            self._ways_on[0].action()

    def draw(self, canvas: Canvas) -> None:
        view, elapsed_s, is_calm = self.view, self._elapsed_s, self.app.settings.reduced_motion
        caption, is_counted = self.app.caller.caption(self.app.now), elapsed_s >= COUNT_S
        canvas.board(_HEADLINE, colour=theme.WELL)
        headline = self._headline() if is_counted else caption or "Counting up"
        canvas.title(headline, _HEADLINE.center, 56, theme.GOLD, width=_HEADLINE.width - 40)
        for side, card in enumerate(_CARDS):
            self._draw_certificate(canvas, side, card, is_calm=is_calm)
        signs.draw_bell(canvas, (640, 290), 180, 0 if is_calm else elapsed_s)
        if is_counted and caption:
            canvas.paragraph(caption, (552, 400, 176, 110), 34, theme.GOLD, Face.TITLE)
        if is_counted:
            canvas.text(" · ".join(self._facts()), (640, 616), 23, width=1240)
        if view.mode.winner is not None and not is_calm:
            draw_falling_tape(canvas, elapsed_s - COUNT_S)

    @property
    def _elapsed_s(self) -> float:
        return self.app.now - self._opened_at

    def _skip(self) -> None:
        self._opened_at, self._to_come = self.app.now - COUNT_S - _RISING_S, self._to_come[-1:]

    def _verdict(self) -> Cue:
        mode = self.view.mode
        if (loser := mode.game.conceded_by) is not None:
            return "concedes", CALL_NAMES[loser]
        return ("draw",) if mode.winner is None else ("winner", CALL_NAMES[mode.winner])

    def _headline(self) -> str:
        mode = self.view.mode
        if mode.winner is None:
            return "A draw!"
        how = " the showdown" if mode.tiebreak_winner is not None else ""
        return f"{mode.names[mode.winner]} wins{how}!"

    def _facts(self) -> list[str]:
        view = self.view
        mode, facts = view.mode, [f"{view.mode.step} round{'s' * (view.mode.step != 1)}"]
        if (loser := mode.game.conceded_by) is not None:
            facts.append(f"{CALL_NAMES[loser]} conceded")
        for who, chips in zip(CALL_NAMES, mode.head_start, strict=True):
            facts += [f"{who} had a head start of {count_chips(chips)} each"] * bool(chips)
        return (
            facts
            + [f"Thumbs up: {self._ways_on[0].label.lower()}", "Palms up: review"] * view.is_live
        )

    def _draw_certificate(self, canvas: Canvas, side: int, card: FRect, *, is_calm: bool) -> None:
        mode, elapsed_s = self.view.mode, self._elapsed_s
        state, ink, total, swell = mode.game.state, theme.PLAYER_INKS[side], 0, 0.0
        is_winner = elapsed_s >= COUNT_S and mode.winner == side
        if is_winner:
            canvas.outline(card.inflate(16, 16), theme.PLAYER_COLOURS[side], 6)
        canvas.certificate(card, ink)
        heading = f"{CALL_NAMES[side].upper()} · CERTIFICATE OF SHARES"
        canvas.text(heading, (card.centerx, card.top + 44), 18, ink, Face.BOLD)
        name = FRect(card.left + 40, card.top + 58, card.width - 80, 58)
        canvas.paragraph(mode.names[side], name, 44, theme.INK, Face.TITLE)
        for line, (place, at_s) in enumerate(zip(self._order, _COUNTED_AT, strict=True)):
            company, held, price = SHAPES[place], state.chips[side][place], state.prices[place]
            x, y, since_s = card.left + 104, card.top + 152 + 64 * line, elapsed_s - at_s
            canvas.panel((card.left + 40, y - 32, card.width - 80, 1), ink, 0)
            canvas.chip(company, (card.left + 68, y), 50)
            canvas.title(COMPANY_NAMES[company], (x, y), 26, theme.INK, "midleft")
            worth = round(held * price * (1 if is_calm else eased(since_s, _RISING_S)))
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

    def _take_back(self) -> None:
        self.controller.undo()
        self.app.pop()

    def _break_tie(self) -> None:
        def settle(winner: int) -> None:
            self.controller.send(StockMode.settle_tie, winner)

        self.app.push(TiebreakScreen(self.app, self.app.lobby.tiebreak(self.view), settle))
