"""The middle of the screen: the camera, the drawn hands, the countdown and the reveal."""

import math
from collections.abc import Sequence
from typing import Any

from pygame import FRect

from game.throws import Throw
from rpsinc.config.seats import Control
from rpsinc.play.countdown import COUNT_WORDS
from rpsinc.play.holds import READY_HOLD_S, UNDO_HOLD_S
from rpsinc.play.modes.mode import Mode
from rpsinc.play.rounds import RoundResult
from rpsinc.play.view import GameView
from rpsinc.ui.kit import Canvas, Face, keyboard, theme
from rpsinc.ui.views.hand_art import draw_hand
from rpsinc.ui.views.throw_keys import THROW_KEYS
from rpsinc.ui.views.video_view import VideoView
from vision.detection.signs import Sign

STAGE = FRect(292, 50, 696, 392)
_GAP = 8
_LONE_CAMERA_WIDTH = 424


class StageView:
    """The stage of any game. Nothing of a throw shows until all are locked."""

    def __init__(self, throws: Sequence[Throw]) -> None:
        self._throws = throws
        self._videos = {1: VideoView(follows=True), 2: VideoView()}  # by the number of hands

    def draw(self, canvas: Canvas, view: GameView[Any], split: float, *, calm: bool) -> None:
        """Draw the stage. `calm` leaves out the movement that is only for show."""
        hands, result = view.hand_sides, _revealed(view)
        if hands:
            is_shared = len(hands) == 2
            area = STAGE if is_shared else _area(view, hands[0])
            colours = [theme.PLAYER_COLOURS[side] for side in hands]
            video = self._videos[len(hands)]
            video.draw(canvas, area, view.picture, colours, split if is_shared else None)
            if view.trouble:
                canvas.panel(area, theme.WELL, alpha=215)
                words = area.inflate(-60, -230).move(0, -50)
                canvas.paragraph(view.trouble, words, 28, face=Face.BOLD)
        for side in range(len(view.seats)):
            if side not in hands:
                self._draw_booth(canvas, view, side, result, calm=calm)
            elif view.paused and view.is_live and not view.trouble:
                _draw_hold(canvas, view, side)
            if result and not view.paused:
                _draw_reading(canvas, _area(view, side), side, result)
        if view.awaits_fists:
            draw_call(canvas, "Raise a fist when ready", None)
        elif view.count is not None and view.count >= 0:
            draw_count(canvas, view.count)

    def _draw_booth(
        self,
        canvas: Canvas,
        view: GameView[Any],
        side: int,
        result: RoundResult | None,
        *,
        calm: bool,
    ) -> None:
        area, count = _area(view, side), view.count
        canvas.panel(area, theme.PANEL)
        throw = result.throws[side] if result else None
        is_pumping = count is not None and 0 < count < 3 and not calm
        lift = 52 * math.sin(math.pi * count) ** 2 if count and is_pumping else 0
        palm = min(88, area.width * 0.27)
        inset = 1.3 * palm
        x = area.right - inset if side else area.left + inset
        draw_hand(canvas, throw or "rock", (x, area.centery - 4 - lift), palm, side, within=area)
        if side in view.sealed:
            # While the last round is still on show, the card is plainly the next round's.
            y, label = (area.top + 40, "Next") if result else (area.bottom - 40, "Sealed")
            _draw_sealed_card(canvas, area.centerx, y, label)
        elif view.seats[side].control is Control.KEYS and not view.paused:
            y = area.bottom - 50 if _is_counting(view) else area.top + 36
            self._draw_keys(canvas, view.mode, side, (area.centerx, y))

    def _draw_keys(self, canvas: Canvas, mode: Mode, side: int, at: tuple[float, float]) -> None:
        keys = [(key, throw) for key, throw in THROW_KEYS[side].items() if throw in self._throws]
        for place, (key, throw) in enumerate(keys):
            x, y = at[0] + 58 * (place - (len(keys) - 1) / 2), at[1]
            is_barred = mode.objection(side, throw) is not None
            canvas.chip(throw, (x, y), 42, 60 if is_barred else 255)
            colour = theme.FAINT if is_barred else theme.CREAM
            canvas.title(keyboard.label(key), (x, y + 34), 20, colour)


def _area(view: GameView[Any], side: int) -> FRect:
    """That side's part of the stage. A lone hand's picture gets the larger one."""
    room = STAGE.width - _GAP
    left = room / 2
    if len(view.hand_sides) == 1:
        left = room - _LONE_CAMERA_WIDTH if view.hand_sides[0] else _LONE_CAMERA_WIDTH
    x, width = (left + _GAP, room - left) if side else (0, left)
    return FRect(STAGE.left + x, STAGE.top, width, STAGE.height)


def _is_counting(view: GameView[Any]) -> bool:
    return view.count is not None and view.count > -0.25


def _revealed(view: GameView[Any]) -> RoundResult | None:
    """The last round, until the next one gets going."""
    has_key = any(view.seats[side].control is Control.KEYS for side in view.sealed)
    return None if has_key or _is_counting(view) else view.last


def _draw_sealed_card(canvas: Canvas, x: float, y: float, label: str) -> None:
    card = FRect(x - 84, y - 22, 62, 44)
    canvas.panel(card, theme.CREAM, 6)
    flap = [(card.left + 4, card.top + 5), card.center, (card.right - 4, card.top + 5)]
    canvas.lines(flap, theme.MUTED, 2)
    canvas.disc(card.center, 9, theme.THROW_COLOURS["rock"])
    canvas.title(label, (card.right + 14, y), 26, theme.MUTED, "midleft")


def _draw_reading(canvas: Canvas, area: FRect, side: int, result: RoundResult) -> None:
    throw, fault = result.throws[side], result.faults[side]
    plate = FRect(0, 0, min(area.width - 16, 300), 66)
    plate.midbottom = area.centerx, area.bottom - 10
    if fault:
        canvas.panel(plate, theme.ALARM_DEEP, 33)
        canvas.title(fault.reason.capitalize(), plate.center, 30, width=plate.w - 30)
    elif throw:
        canvas.panel(plate, theme.PLAYER_COLOURS[side], 33)
        canvas.chip(throw, (plate.left + 35, plate.centery), 56)
        at, name = (plate.centerx + 26, plate.centery), throw.spoken.capitalize()
        canvas.title(name, at, 40, theme.INK, width=plate.width - 92)


def _draw_hold(canvas: Canvas, view: GameView[Any], side: int) -> None:
    """A bar that fills while a thumb is held."""
    hold = view.holds[side]
    undoing = hold.progress(Sign.THUMBS_DOWN, UNDO_HOLD_S) * view.mode.can_undo
    share = undoing or hold.progress(Sign.THUMBS_UP, READY_HOLD_S)
    plate = FRect(_area(view, side).centerx - 110, STAGE.top + 12, 220, 56)
    canvas.panel(plate, theme.WELL, 28, 215)
    if share:
        filled = FRect(plate.topleft, (56 + share * (plate.width - 56), plate.height))
        canvas.panel(filled, theme.ALARM_DEEP if undoing else theme.SLEEVES[1], 28)
    canvas.chip("thumbs_down" if undoing else "thumbs_up", (plate.left + 28, plate.centery), 48)
    word = "Undo" if undoing else "Ready!" if share == 1 else "Ready?"
    canvas.title(word, (plate.centerx + 20, plate.centery), 30)


def draw_count(canvas: Canvas, count: float, stage: FRect = STAGE) -> None:
    """The countdown's word, with a light for each beat so far."""
    beat = min(int(count), len(COUNT_WORDS) - 1)
    draw_call(canvas, COUNT_WORDS[beat], beat, stage)


def draw_call(canvas: Canvas, words: str, beat: int | None, stage: FRect = STAGE) -> None:
    """Large words at the top of the stage."""
    is_shoot = beat == len(COUNT_WORDS) - 1
    plate = FRect(stage.centerx - 170, stage.top + 10, 340, 56 if beat is None else 100)
    canvas.panel(plate, theme.GOLD if is_shoot else theme.WELL, 24, 255 if is_shoot else 225)
    ink = theme.INK if is_shoot else theme.CREAM
    if beat is None:
        canvas.title(words, plate.center, 28, ink, width=plate.width - 24)
        return
    canvas.title(words, (plate.centerx, plate.top + 36), 60, ink)
    for light in range(len(COUNT_WORDS)):
        colour = theme.INK if is_shoot else theme.GOLD if light <= beat else theme.PANEL_LIGHT
        canvas.disc((plate.centerx + 26 * (light - 1.5), plate.bottom - 13), 6, colour)
