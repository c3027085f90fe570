"""A Showdown test on the countdown."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import pygame
from pygame import FRect

from assets.music import Tension
from assets.sounds import Sound
from assets.voice.script import Cue
from game.showdown.duel import ROUNDS_A_SET, DuelRound, Power
from rpsinc.play.controller import GameController
from rpsinc.play.modes.showdown import DuelMode
from rpsinc.play.phases import Offering
from rpsinc.play.view import GameView
from rpsinc.ui.app import App
from rpsinc.ui.kit import Button, Canvas, Face, Widget, row, theme
from rpsinc.ui.screens.common.stage import StageScreen
from rpsinc.ui.sound import commentary
from rpsinc.ui.views import duel_view
from rpsinc.ui.views.duel_view import HeldPower
from rpsinc.ui.views.layout import FOOT, STAGE
from rpsinc.ui.views.round_animation import LANDS_S
from rpsinc.ui.views.stage_signs import Captions
from rpsinc.ui.views.stage_view import columns

_OFFER = FRect(STAGE.centerx - 280, STAGE.top + 150, 560, 190)

DuelModeT = TypeVar("DuelModeT", bound=DuelMode)


class DuelScreen(StageScreen[DuelModeT]):
    """The wins, the set and the odds around the stage. `taken` is told who has won.

    Before each countdown, a side that can bank is asked.
    """

    def __init__(
        self, app: App, controller: GameController[DuelModeT], taken: Callable[[int], None]
    ) -> None:
        super().__init__(app, controller)
        self._taken = taken
        self.has_bell = self.view.mode.offer is None  # or the offer stands there

    def powers_of(self, side: int) -> list[HeldPower]:
        """Each power that counts on that side."""
        held = self.view.mode.opening.powers[side]
        return [HeldPower(power, power.capitalize()) for power in Power if power in held]

    @property
    def has_audience(self) -> bool:  # type: ignore[override]
        """A question must show its answers, even on a stream."""
        return self._asked is None

    def at_stake(self) -> str:
        """What the sides are after, if they have said."""
        return ""

    def widgets(self) -> list[Widget]:
        """The offer's two answers come first while it stands."""
        if self._asked is None:
            return super().widgets()
        answers = [
            Button("Throw", partial(self._answer, banks=False), primary=True),
            Button("Bank a win", partial(self._answer, banks=True), key=pygame.K_b),
        ]
        area = FRect(_OFFER.left + 20, _OFFER.bottom - 72, _OFFER.w - 40, 54)
        return [*row(answers, area), *super().widgets()]

    def tension(self, mode: DuelModeT) -> Tension:
        return commentary.duel_tension(mode.duel)

    def played(self, mode: DuelModeT) -> Cue:
        last, self.form.focus = mode.rounds[-1], 0
        if sound := commentary.duel_sound(last):
            self.app.speaker.play(sound, LANDS_S)
        return commentary.duel_cue(last)

    def finished(self) -> None:
        self.app.pop()
        if (winner := self.view.mode.duel.winner) is not None:  # else the test itself was undone
            self.app.speaker.play(Sound.FANFARE)
            self._taken(winner)

    def captions(self, view: GameView[DuelModeT]) -> Captions:
        mode, sets = view.mode, _sets_on_show(view)
        status = f"Set {len(sets)} · round {min(len(sets[-1]) + (not mode.is_over), ROUNDS_A_SET)}"
        news = mode.news
        if (winner := mode.duel.winner) is not None:
            news = f"{news} {mode.names[winner]} takes the test!"
        return Captions(status, news, is_big_news=winner is not None)

    def draw_mode(self, canvas: Canvas, view: GameView[DuelModeT]) -> None:
        mode = view.mode
        if not mode.seats:  # the test has just been undone
            return
        for side, card in enumerate(columns(view)):
            duel_view.draw_side(
                canvas, card, side, mode.names[side], mode.duel, self.powers_of(side)
            )
        duel_view.draw_foot(canvas, FOOT, _sets_on_show(view)[-1], mode.duel, self.at_stake())

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if (side := self._asked) is not None:
            seat = self.view.seats[side]
            canvas.framed(_OFFER, theme.WELL, theme.PLAYER_COLOURS[side])
            question = f"{seat.name}, throw, or bank a free win?"
            area = FRect(_OFFER.left + 14, _OFFER.top + 8, _OFFER.width - 28, 62)
            canvas.paragraph(question, area, 32, face=Face.TITLE)
            about = "It can be banked only once."
            if seat.uses_camera:
                about = "Thumbs up to throw, or hold thumbs down to bank."
            canvas.text(about, (640, _OFFER.top + 86), 22, theme.MUTED, width=_OFFER.width - 20)

    @property
    def _asked(self) -> int | None:
        view = self.view
        offer = view.mode.offer if view.phase is Offering else None
        return offer.side if offer and not view.seats[offer.side].is_computer else None

    def _answer(self, *, banks: bool) -> None:
        self.controller.answer(accepts=banks)
        self.form.focus = 0


class TiebreakScreen(DuelScreen[DuelMode]):
    """The test that settles a drawn game. It may be left."""

    def way_out(self) -> Button:
        return Button("Leave it a draw", self.app.pop)

    def options(self) -> list[Button]:
        return []


def _sets_on_show(view: GameView[DuelModeT]) -> list[list[DuelRound]]:
    return duel_view.in_sets(view.mode.rounds, lingers=view.since_played_s < view.mode.closing_s)
