"""The middle of the screen: the live picture, the drawn hands and the reveal."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import FRect

from game.throws import Throw
from rpsinc.config.seats import Control
from rpsinc.play.countdown import LEAD_TICKS
from rpsinc.play.holds import READY_HOLD_S, REVIEW_HOLD_S, UNDO_HOLD_S
from rpsinc.play.rounds import RoundResult
from rpsinc.play.view import GameView
from rpsinc.ui.kit import Canvas, Face, theme
from rpsinc.ui.views import clash, layout
from rpsinc.ui.views.hand_art import draw_hand
from rpsinc.ui.views.layout import STAGE
from rpsinc.ui.views.video_view import VideoView
from vision.detection.signs import Sign

_INSET = (228, 176)  # small enough to leave 45% of the page to the picture
_INSET_PALM, _BOOTH_PALM = 60, 118
_OFF_THE_PAGE = (-9000, -9000)


class StageView:
    """The stage of any game. Nothing of a throw shows until all are locked."""

    def __init__(self) -> None:
        self._video = VideoView(is_stage=True)
        self._rehearsed_for: object = None
        self._to_rehearse: list[Callable[[Canvas], None]] = []

    def draw(self, canvas: Canvas, view: GameView[Any], split: float, *, is_calm: bool) -> None:
        """Draw the stage. `is_calm` leaves out the movement that is only for show."""
        hands, result = view.hand_sides, _revealed(view)
        if hands:
            colours = [theme.PLAYER_COLOURS[side] for side in hands]
            line = split if len(hands) == 2 else None
            self._video.draw(canvas, STAGE, view.picture, colours, line, is_calm=is_calm)
        for side in range(len(view.seats)):
            if side not in hands:
                _draw_booth(canvas, view, side, result, is_calm=is_calm)
            elif view.paused and view.is_live and not view.trouble:
                _draw_hold(canvas, view, side)
            if result and not view.paused:
                _draw_reading(canvas, view, side, result)
        if view.trouble:
            canvas.board(card := FRect(STAGE.centerx - 330, STAGE.top + 270, 660, 160))
            canvas.paragraph(view.trouble, card.inflate(-40, -20), 28, face=Face.BOLD)
        self._rehearse(canvas, view)

    def _rehearse(self, canvas: Canvas, view: GameView[Any]) -> None:
        """Paint one picture a frame in advance, so that none holds up the frame that needs it."""
        if self._rehearsed_for != (wanted := (canvas.scale, view.hand_sides)):
            self._rehearsed_for, palm = wanted, _INSET_PALM if view.hand_sides else _BOOTH_PALM
            self._to_rehearse = [
                partial(Canvas.prop, name=name, centre=_OFF_THE_PAGE, size=size)
                for name, size in clash.PROPS
            ]
            self._to_rehearse += [
                partial(draw_hand, sign=throw, at=_OFF_THE_PAGE, palm=palm, side=side)
                for side in {0, 1} - set(view.hand_sides)
                for throw in Throw
            ]
        if self._to_rehearse:
            self._to_rehearse.pop()(canvas)


def pad_area(view: GameView[Any], side: int) -> FRect:
    """Where that side's throw buttons go."""
    if view.hand_sides:
        return layout.slot(side)
    return FRect(_half(side).centerx - 208, STAGE.bottom - 112, 416, 100)


def _half(side: int) -> FRect:
    return FRect(STAGE.left + side * (STAGE.width / 2 + 3), STAGE.top, STAGE.w / 2 - 3, STAGE.h)


def _area(view: GameView[Any], side: int) -> FRect:
    """That side's part of the stage. A lone hand has it all, but for the other's corner."""
    if len(view.hand_sides) != 1:
        return _half(side)
    if side in view.hand_sides:
        return STAGE
    return FRect((STAGE.right - _INSET[0] if side else STAGE.left, STAGE.top), _INSET)


def _revealed(view: GameView[Any]) -> RoundResult | None:
    """The last round, until the next one gets going."""
    has_key = any(view.seats[side].control is Control.KEYS for side in view.sealed)
    is_counting = view.count is not None and view.count > -0.1
    return None if has_key or is_counting else view.last


def _draw_booth(
    canvas: Canvas, view: GameView[Any], side: int, result: RoundResult | None, *, is_calm: bool
) -> None:
    """A drawn hand. It lands under an envelope until the real one is locked, or it would cheat."""
    area, count, is_inset = _area(view, side), view.count or 0, bool(view.hand_sides)
    palm, way = _INSET_PALM if is_inset else _BOOTH_PALM, -1 if side else 1
    canvas.board(area, theme.PLAYER_COLOURS[side])
    x = area.centerx - way * (0.75 if is_inset else 0.7) * palm
    y = area.centery + (6 if is_inset else -30)
    canvas.disc((area.centerx, y - 6), 1.3 * palm, theme.PANEL_LIGHT)
    is_pumping = 0 < count < LEAD_TICKS and not is_calm
    lift = 0.7 * palm * abs(math.sin(math.pi * count)) if is_pumping else 0
    throw = result.throws[side] if result else None
    draw_hand(canvas, throw or "rock", (x, y - lift), palm, side, within=area.inflate(-4, -4))
    if rival := view.seats[side].rival:
        size = 72 if is_inset else 124
        corner = area.left + 40 if is_inset else area.right - 70
        canvas.prop(rival.id, (corner, area.top + size / 2 + 5), size)
    if count >= LEAD_TICKS and is_inset:
        canvas.prop("envelope", (x + way * 0.3 * palm, y), 2.5 * palm)
    elif side in view.sealed and not result:
        y = area.bottom - (20 if is_inset else 146)
        tag = FRect(area.centerx - 66, y - 16, 132, 32)
        canvas.panel(tag, theme.WELL)
        canvas.prop("envelope", (tag.left + 24, y), 38)
        canvas.text("Sealed", (tag.left + 50, y - 1), 22, face=Face.BOLD, anchor="midleft")


def _draw_reading(canvas: Canvas, view: GameView[Any], side: int, result: RoundResult) -> None:
    area, throw, fault = _area(view, side), result.throws[side], result.faults[side]
    is_inset = area.size == _INSET
    bottom = area.bottom - (4 if is_inset else 12 if view.hand_sides else 122)
    if fault:
        canvas.outline(area, theme.ALARM_DEEP, 12)
        plate = FRect(0, 0, min(area.width - 8, 420), 124)
        plate.midbottom = area.centerx, bottom
        canvas.board(plate, theme.CREAM, theme.ALARM_DEEP)
        canvas.title("VOID", (plate.centerx, plate.top + 40), 60)
        words = FRect(plate.left + 10, plate.top + 72, plate.width - 20, 48)
        canvas.paragraph(fault.reason.capitalize(), words, 34, face=Face.BOLD)
    elif throw:
        height = 40 if is_inset else 62
        plate = FRect(0, 0, min(area.width - 8, 320), height)
        plate.midbottom = area.centerx, bottom
        canvas.panel(plate, theme.PLAYER_COLOURS[side], height / 2)
        canvas.chip(throw, (plate.left + height / 2 + 2, plate.centery), height - 8)
        at, name = (plate.centerx + 0.4 * height, plate.centery), throw.spoken.capitalize()
        canvas.title(name, at, 0.64 * height, theme.INK, width=plate.width - 1.4 * height)


def _draw_hold(canvas: Canvas, view: GameView[Any], side: int) -> None:
    """A bar that fills while a sign is held."""
    hold = view.holds[side]
    offers = (
        (hold.progress(Sign.THUMBS_UP, READY_HOLD_S), "thumbs_up", "Ready?"),
        (hold.progress(Sign.THUMBS_DOWN, UNDO_HOLD_S) * view.mode.can_undo, "thumbs_down", "Undo?"),
        (hold.progress(Sign.PAPER, REVIEW_HOLD_S) * bool(view.correctable), "paper", "Review?"),
    )
    share, chip, word = max(offers, key=lambda offer: offer[0])
    plate = FRect(_area(view, side).centerx - 110, STAGE.bottom - 124, 220, 56)
    canvas.panel(plate, theme.WELL, 28)
    if share:
        filled = FRect(plate.topleft, (56 + share * (plate.width - 56), plate.height))
        canvas.panel(filled, theme.GAIN_INK, 28)
    canvas.chip(chip, (plate.left + 28, plate.centery), 48)
    canvas.title(
        word.replace("?", "!") if share == 1 else word, (plate.centerx + 20, plate.centery), 30
    )
