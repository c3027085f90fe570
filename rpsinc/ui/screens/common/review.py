"""A dispute: the frames that decided a round, enlarged, and what to do about it."""

from functools import partial
from typing import Any

import pygame
from pygame import FRect

from assets.voice.script import Cue
from rpsinc.fault_words import words_for
from rpsinc.play.controller import GameController
from rpsinc.play.dispute import Dispute, Remedy
from rpsinc.ui.app import App, Screen, Shortcuts
from rpsinc.ui.kit import Button, Canvas, Card, Chooser, Face, Widget, row, theme
from rpsinc.ui.screens.common.hands_free import with_sign
from rpsinc.ui.sound.music_player import Music
from rpsinc.ui.views import panels, signs
from rpsinc.ui.views.video_view import VideoView, draw_crop
from vision.detection.signs import Sign

_CARDS = (FRect(8, 8, 468, 540), FRect(804, 8, 468, 540))
_MIDDLE = FRect(484, 8, 312, 540)
_LIVE = FRect(484, 214, 312, 176)
_ADVICE = FRect(8, 556, 1264, 52)
_REMEDIES = FRect(12, 620, 1256, 88)
_FRAME = 340
_UNSAID: Any = "Choose a throw"  # on show, but not among the choices


class ReviewScreen(Screen):
    """The review. It goes once the controller's dispute is settled, by a sign or a click."""

    is_moving = True

    def __init__(self, app: App, controller: GameController[Any]) -> None:
        super().__init__(app)
        self.controller, self._video = controller, VideoView()
        assert controller.view.dispute
        self._dispute, self._mode = controller.view.dispute, controller.view.mode

    @property
    def music(self) -> Music | None:
        return None

    def enter(self) -> None:
        self.app.caller.say(("review",), self.app.now)

    def widgets(self) -> list[Widget]:
        dispute, controller = self._dispute, self.controller
        fields: list[Widget] = [
            Chooser(
                "",
                {each: each.spoken.capitalize() for each in dispute.choices(side)},
                throw or _UNSAID,
                partial(controller.testify, side),
                area=FRect(_CARDS[side].left + 84, _CARDS[side].bottom - 66, 372, 54),
            )
            for side, throw in dispute.really.items()
        ]
        rounds = dict(enumerate(self._titles()))
        area = FRect(_MIDDLE.left, _MIDDLE.top + 140, _MIDDLE.width, 50)
        fields.append(Chooser("", rounds, dispute.which, controller.review, area=area))
        fields.append(Button("Back", self._drop, area=area.move(0, _MIDDLE.height - 190)))
        return [*row(self._remedies(), _REMEDIES), *fields]

    def shortcuts(self) -> Shortcuts:
        return dict.fromkeys((pygame.K_ESCAPE, pygame.K_c), self._drop)

    def update(self, now: float) -> None:
        self.controller.update(now)
        view = self.controller.view
        if view.dispute:
            self._dispute = view.dispute
            return
        self.app.pop()
        if view.is_running:
            self.app.caller.say(self._ruling(), now)

    def draw(self, canvas: Canvas) -> None:
        dispute, view = self._dispute, self.controller.view
        for side, card in enumerate(_CARDS):
            _draw_side(canvas, card, dispute, side)
        heading = FRect(_MIDDLE.topleft, (_MIDDLE.width, 128))
        canvas.board(heading, colour=theme.WELL)
        canvas.title("Review", (640, heading.top + 46), 54, theme.GOLD)
        said = self.app.caller.caption(view.now) or "What was really thrown?"
        canvas.text(said, (640, heading.bottom - 30), 23, width=heading.width - 20)
        if view.is_live:
            self._video.draw(canvas, _LIVE, view.picture)
        outcome = dispute.would_be if dispute.is_correcting or not dispute.round.is_void else None
        below = _LIVE.bottom if view.is_live else _LIVE.top
        words = FRect(_MIDDLE.left, below + 6, _MIDDLE.width, _MIDDLE.bottom - 62 - below)
        canvas.paragraph(outcome or "This round did not count.", words, 25, face=Face.BOLD)
        signs.draw_banner(canvas, self._advice(is_live=view.is_live), theme.GOLD, _ADVICE)

    def _advice(self, *, is_live: bool) -> str:
        dispute = self._dispute
        if dispute.is_correcting and dispute.lacking:
            side = dispute.lacking[0]
            name = dispute.round.names[side]
            if side not in dispute.really:
                return f"{name} pressed no key in time, so this round must be thrown again."
            return f"What did {name} throw? Choose it{', or hold it up' * is_live}."
        if not is_live:
            return "Let it stand, throw it again, or change a throw and score it so."
        if self._dispute.is_correcting:
            return "Misread? Drop your hand, and hold up what you really threw. Then thumbs up."
        return "Agree on one, and all hold up its sign."

    def _remedies(self) -> list[Card]:
        view, is_correcting = self.controller.view, self._dispute.is_correcting

        def card(label: str, remedy: Remedy, sign: Sign | None, *, primary: bool = False) -> Card:
            plain = Card(label, partial(self.controller.settle, remedy), primary)
            return with_sign(plain, sign, view.holds if view.is_live else {})

        stand, again, correct = Remedy
        if is_correcting:
            return [
                card("Let it stand", stand, None),
                card("Throw it again", again, None),
                card("Use these throws", correct, Sign.THUMBS_UP, primary=True),
            ]
        third = "Correct it" if view.is_live else "Use these throws"
        return [
            card("Let it stand", stand, stand.value),
            card("Throw it again", again, again.value),
            card(third, correct, correct.value),
        ]

    def _titles(self) -> list[str]:
        rounds = self.controller.view.correctable
        tries = (sum(each.is_void for each in rounds[: n + 1]) for n in range(len(rounds)))
        return [
            f"Try {number}, not counted" if number else "The round that counted" for number in tries
        ]

    def _ruling(self) -> Cue:
        mode, before = self.controller.view.mode, self._mode
        if mode.step < before.step:
            return ("undone",)
        if mode is before:
            return ("undone",) if self._dispute.round.is_void else ("stands",)
        return ("corrected",)

    def _drop(self) -> None:
        if self._mode.is_over:
            self.controller.settle(Remedy.LET_STAND)
        else:
            self.controller.pause()


def _draw_side(canvas: Canvas, card: FRect, dispute: Dispute, side: int) -> None:
    result = dispute.round
    hand, read, fault = result.hand(side), result.throws[side], result.faults[side]
    panels.draw_nameplate(canvas, side, result.names[side], card)
    frame = FRect(card.left + 8, card.top + 56, _FRAME, _FRAME)
    if hand and hand.evidence and canvas.look.shows_camera:
        *earlier, last = hand.evidence
        draw_crop(canvas, last.picture, frame.move(0 if earlier else 56, 0), theme.PANEL)
        for place, each in enumerate(earlier):
            small = FRect(frame.right + 6, frame.top + 16 + 170 * place, 106, 106)
            draw_crop(canvas, each.picture, small, theme.PANEL)
            when = f"{last.time_s - each.time_s:.2f} s earlier"
            canvas.text(when, (small.centerx, small.bottom + 14), 17, theme.MUTED, width=small.w)
    elif read:
        canvas.chip(read, (card.centerx, frame.centery), 220)
    else:
        canvas.prop("envelope", (card.centerx, frame.centery), 220)
    words = "Kept secret" if read is None else f"{'Read as' if hand else 'Threw'} {read.spoken}"
    words, ink = (
        (words_for(fault).label.capitalize(), theme.ALARM) if fault else (words, theme.CREAM)
    )
    canvas.title(words, (card.centerx, frame.bottom + 26), 30, ink, width=card.width - 24)
    if side in dispute.really:
        canvas.text("Really threw", (card.centerx + 36, card.bottom - 82), 19, theme.MUTED)
        if really := dispute.really[side]:
            canvas.chip(really, (card.left + 44, card.bottom - 42), 62)
        else:
            canvas.title("?", (card.left + 44, card.bottom - 42), 54, theme.GOLD)
