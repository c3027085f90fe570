"""The test of a Showdown turn, with its banks, and then its outcome."""

from functools import partial

import numpy as np
import pygame
from pygame import FRect

from assets import theme
from assets.theme import Face
from game.showdown.duel import Power
from rpsinc.play.duelling import Evening, TurnTest
from rpsinc.play.host import UNDO_HOLD_S
from rpsinc.play.seats import Control, Seat
from rpsinc.screens.duel import DuelScreen
from rpsinc.screens.seating import Reseating
from rpsinc.screens.settings import SettingsScreen
from rpsinc.ui import panels
from rpsinc.ui.app import App, Screen, Shortcuts
from rpsinc.ui.canvas import Canvas
from rpsinc.ui.stage_view import STAGE
from rpsinc.ui.widgets import Button, TextField, Widget, row
from vision.signs import Sign

LONGEST_NOTE = 120
_OFFER = FRect(STAGE.left + 68, STAGE.top + 96, 560, 190)


class TurnTestScreen(DuelScreen):
    """Before each countdown, a side that can bank is asked."""

    def __init__(self, app: App, evening: Evening) -> None:
        profiles = [profile.name for profile in app.library.profiles.all()]
        self.turn_test = TurnTest(evening, profiles, np.random.default_rng())
        super().__init__(app, self.turn_test, evening.taping)

    @property
    def _asked(self) -> int | None:
        return None if self.host.paused else self.turn_test.bank_offer

    def widgets(self) -> list[Widget]:
        """The offer's two answers come first while it stands."""
        if self._asked is None:
            return super().widgets()
        answers = [
            Button("Throw", partial(self._answer, banks=False), primary=True),
            Button("Bank a win (B)", partial(self._answer, banks=True)),
        ]
        return [
            *row(answers, FRect(_OFFER.left + 20, _OFFER.bottom - 72, _OFFER.w - 40, 54)),
            *super().widgets(),
        ]

    def shortcuts(self) -> Shortcuts:
        """B banks."""
        return {**super().shortcuts(), pygame.K_b: partial(self._answer, banks=True)}

    def pause_menu(self) -> list[Button]:
        """Everything that can be done between rounds."""
        app = self.app
        return [
            Button("Undo (U)", self.undo),
            Button("Hand or keys", lambda: app.push(Reseating(app, self.test.seats, self._reseat))),
            Button("Settings", lambda: app.push(SettingsScreen(app))),
            Button("Save and leave", app.home),
        ]

    def undo(self) -> None:
        """With no round to take back, go back to setting up the turn."""
        if self.test.can_undo:
            super().undo()
        else:
            self.turn_test.evening.become(self.turn_test.evening.sitting.undo())
            self.app.pop()

    def update(self, now: float) -> None:
        """The computer answers an offer itself, and a hand can with its thumb."""
        table, side = self.host.table, self._asked
        if side is not None and self.test.seats[side].control is Control.COMPUTER:
            self._answer(banks=self.turn_test.computer_banks(side))
        elif side in table.hand_sides and side is not None:
            zone = table.hand_sides.index(side)
            if table.cues.progress(zone, Sign.THUMBS_UP, 0.5) == 1:
                self._answer(banks=False)
            elif table.cues.progress(zone, Sign.THUMBS_DOWN, UNDO_HOLD_S) == 1:
                self._answer(banks=True)
        super().update(now)

    def taken(self, winner: int) -> None:  # noqa: ARG002
        """Tell the outcome."""
        self.app.replace(Outcome(self.app, self.turn_test.evening))

    def powers_of(self, side: int) -> list[tuple[str, bool]]:
        """Each allowed trait, and what has become of its power."""
        powers = self.test.duel.powers
        lines = []
        for claim in self.turn_test.turn.claims:
            if claim.allowed and claim.side == side:
                power = claim.trait.power
                is_cancelled = power is Power.TIES and power in powers[1 - side]
                fate = (
                    " (cancelled)" if is_cancelled else "" if power in powers[side] else " (spent)"
                )
                lines.append((f"{claim.trait.name}: {power}{fate}", not fate))
        return lines

    def draw(self, canvas: Canvas) -> None:
        """The test, and any offer over it."""
        super().draw(canvas)
        if (side := self._asked) is not None:
            seat = self.test.seats[side]
            canvas.framed(_OFFER, theme.WELL, theme.PLAYER_COLOURS[side])
            canvas.text(
                f"{seat.name}, take this round for free?",
                (640, _OFFER.top + 40),
                32,
                face=Face.TITLE,
                width=530,
            )
            by_hand = "Thumbs up to throw, or hold thumbs down to bank."
            about = (
                by_hand if seat.control is Control.HAND else "You have one banked win a sitting."
            )
            canvas.text(about, (640, _OFFER.top + 86), 22, theme.MUTED)

    def _answer(self, *, banks: bool) -> None:
        if self._asked is None:
            return
        self.turn_test.answer_offer(banks=banks)
        if banks:
            self.host.last = None
            self.announce()
        self.form.focus = 0
        self.host.resume(wait_s=1.5 if banks else 0.5)

    def _reseat(self, seats: tuple[Seat, Seat]) -> None:
        test = self.turn_test
        test.seats = [
            old if old.control is Control.COMPUTER else new
            for old, new in zip(test.seats, seats, strict=True)
        ]
        for character, seat in zip(test.turn.characters, test.seats, strict=True):
            test.evening.set_control(character, seat.control)


class Outcome(Screen):
    """Who gets what. If the game master took the test, a penalty can be noted."""

    def __init__(self, app: App, evening: Evening) -> None:
        super().__init__(app)
        self._evening, self._sitting = evening, evening.sitting
        self._turn = self._sitting.turns[-1]
        self._winner = self._sitting.duel().winner or 0
        self._penalty = self._turn.penalty

    def widgets(self) -> list[Widget]:
        """The penalty, where there can be one, and the way on."""
        buttons = row(
            [Button("Next turn", self._close, primary=True), Button("Undo (U)", self._undo)],
            panels.FOOTER,
        )
        if self._winner == 0 or self._turn.opponent is not None:
            return buttons
        area = FRect(140, 548, 1000, 60)
        return [
            TextField("Penalty", self._penalty, self._note, "None", LONGEST_NOTE, area=area),
            *buttons,
        ]

    def shortcuts(self) -> Shortcuts:
        """Undo, or go on."""
        return {pygame.K_u: self._undo, pygame.K_ESCAPE: self._close}

    def draw(self, canvas: Canvas) -> None:
        """The outcome, large."""
        winner = self._sitting.names(self._turn)[self._winner]
        canvas.text(
            f"{winner} takes the test",
            (640, 120),
            64,
            theme.PLAYER_COLOURS[self._winner],
            Face.TITLE,
            width=1200,
        )
        card = FRect(140, 200, 1000, 320)
        canvas.panel(card, theme.CREAM, 24)
        canvas.paragraph(
            self._sitting.outcome() or "", card.inflate(-80, -50), 46, theme.INK, Face.BOLD
        )

    def _note(self, penalty: str) -> None:
        self._penalty = penalty

    def _close(self) -> None:
        self._evening.become(self._sitting.close(self._penalty.strip()))
        self.app.pop()

    def _undo(self) -> None:
        self._evening.become(self._sitting.undo())
        self.app.pop()
