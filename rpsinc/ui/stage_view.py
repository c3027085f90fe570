"""The middle of the screen: the camera, the drawn hands, the countdown and the reveal."""

import math
from collections.abc import Sequence

from pygame import FRect

from assets import theme
from assets.theme import Face
from game.throws import THROWS, Throw
from rpsinc.play.cues import READY_HOLD_S
from rpsinc.play.host import UNDO_HOLD_S, Host
from rpsinc.play.seats import Control
from rpsinc.play.table import COUNT_WORDS, Showing
from rpsinc.ui.canvas import Canvas
from rpsinc.ui.hand_art import draw_hand
from rpsinc.ui.throw_keys import keys_of
from rpsinc.ui.video_view import VideoView
from vision.signs import Sign

STAGE = FRect(292, 50, 696, 392)
_GAP = 8
_LONE_CAMERA_WIDTH = 424


class StageView:
    """Draws whatever a `Host` is running. Nothing of a throw shows until all are locked."""

    def __init__(self, host: Host, throws: Sequence[Throw] = THROWS) -> None:
        self._host, self._table, self._throws = host, host.table, throws
        hands = self._table.hand_sides
        self._video = VideoView(follows=len(hands) == 1)
        share = (STAGE.width - _GAP) / 2
        if len(hands) == 1:
            share = STAGE.width - _GAP - _LONE_CAMERA_WIDTH if hands[0] else _LONE_CAMERA_WIDTH
        self._areas = (
            FRect(STAGE.left, STAGE.top, share, STAGE.height),
            FRect(STAGE.left + share + _GAP, STAGE.top, STAGE.width - share - _GAP, STAGE.height),
        )

    def draw(self, canvas: Canvas, split: float, *, calm: bool) -> None:
        """Draw the stage. `calm` leaves out the movement that is only for show."""
        table, showing = self._table, self._revealed()
        if table.watcher:
            is_shared = len(table.hand_sides) == 2
            area = STAGE if is_shared else self._areas[table.hand_sides[0]]
            colours = [theme.PLAYER_COLOURS[side] for side in table.hand_sides]
            self._video.draw(
                canvas, area, table.watcher.latest, colours, split if is_shared else None
            )
            if trouble := self._host.trouble:
                canvas.panel(area, theme.WELL, alpha=215)
                canvas.paragraph(trouble, area.inflate(-60, -230).move(0, -50), 28, face=Face.BOLD)
        for side, seat in enumerate(table.seats):
            if seat.control is not Control.HAND:
                self._draw_booth(canvas, side, showing, calm=calm)
            elif self._host.paused and not self._host.trouble:
                self._draw_cue(canvas, side)
            if showing and not self._host.paused:
                self._draw_reading(canvas, side, showing)
        if not self._host.paused:
            self._draw_countdown(canvas)

    def _revealed(self) -> Showing | None:
        """The last round, until the next one gets going."""
        count, last = self._table.count(), self._host.last
        has_moved_on = count is not None and count > -0.25
        has_key = any(
            self._table.is_sealed(side) and seat.control is Control.KEYS
            for side, seat in enumerate(self._table.seats)
        )
        return None if last is None or has_moved_on or has_key else last.showing

    def _shown_throw(self, side: int, showing: Showing) -> Throw | None:
        """A hidden throw stays hidden in a void round."""
        is_hidden = self._table.seats[side].control is not Control.HAND
        return None if is_hidden and any(showing.faults) else showing.throws[side]

    def _draw_booth(
        self, canvas: Canvas, side: int, showing: Showing | None, *, calm: bool
    ) -> None:
        area, count = self._areas[side], self._table.count()
        canvas.panel(area, theme.PANEL)
        throw = self._shown_throw(side, showing) if showing else None
        is_pumping = count is not None and 0 < count < 3 and not calm
        lift = 52 * math.sin(math.pi * count) ** 2 if count and is_pumping else 0
        palm = min(88, area.width * 0.27)
        inset = 1.3 * palm
        x = area.right - inset if side else area.left + inset
        canvas.surface.set_clip(canvas.rect(area))
        draw_hand(canvas, throw or "rock", (x, area.centery - 4 - lift), palm, side)
        canvas.surface.set_clip(None)
        if self._host.paused:
            return
        if self._table.seats[side].control is Control.KEYS and not self._table.is_sealed(side):
            is_counting = count is not None and count > -0.25
            self._draw_keys(canvas, side, area.bottom - 50 if is_counting else area.top + 36)
        elif self._table.is_sealed(side):
            # While the last round is still on show, the card is plainly the next round's.
            y, label = (area.top + 40, "Next") if showing else (area.bottom - 40, "Sealed")
            self._draw_sealed_card(canvas, area.centerx, y, label)

    def _draw_keys(self, canvas: Canvas, side: int, y: float) -> None:
        keys = [(key, throw) for key, throw in keys_of(side).items() if throw in self._throws]
        for place, (key, throw) in enumerate(keys):
            x = self._areas[side].centerx + 58 * (place - (len(keys) - 1) / 2)
            is_barred = self._host.contest.objection(side, throw) is not None
            canvas.chip(throw, (x, y), 42, 60 if is_barred else 255)
            colour = theme.FAINT if is_barred else theme.CREAM
            canvas.text(chr(key).upper(), (x, y + 34), 20, colour, Face.TITLE)

    @staticmethod
    def _draw_sealed_card(canvas: Canvas, x: float, y: float, label: str) -> None:
        card = FRect(x - 84, y - 22, 62, 44)
        canvas.panel(card, theme.CREAM, 6)
        flap = [(card.left + 4, card.top + 5), card.center, (card.right - 4, card.top + 5)]
        canvas.lines(flap, theme.MUTED, 2)
        canvas.disc(card.center, 9, theme.THROW_COLOURS["rock"])
        canvas.text(label, (card.right + 14, y), 26, theme.MUTED, Face.TITLE, "midleft")

    def _draw_reading(self, canvas: Canvas, side: int, showing: Showing) -> None:
        throw, fault = self._shown_throw(side, showing), showing.faults[side]
        area = self._areas[side]
        plate = FRect(0, 0, min(area.width - 16, 300), 66)
        plate.midbottom = area.centerx, area.bottom - 10
        if fault:
            canvas.panel(plate, theme.ALARM_DEEP, 33)
            canvas.text(
                fault.reason.capitalize(), plate.center, 30, face=Face.TITLE, width=plate.w - 30
            )
        elif throw:
            canvas.panel(plate, theme.PLAYER_COLOURS[side], 33)
            canvas.chip(throw, (plate.left + 35, plate.centery), 56)
            at, name = (plate.centerx + 26, plate.centery), throw.spoken.capitalize()
            canvas.text(name, at, 40, theme.INK, Face.TITLE, width=plate.width - 92)

    def _draw_cue(self, canvas: Canvas, side: int) -> None:
        """A bar that fills while a thumb is held."""
        if not self._host.needs_ready_sign:
            return
        zone, cues = self._table.hand_sides.index(side), self._table.cues
        undoing = cues.progress(zone, Sign.THUMBS_DOWN, UNDO_HOLD_S) * self._host.contest.can_undo
        share = undoing or cues.progress(zone, Sign.THUMBS_UP, READY_HOLD_S)
        plate = FRect(self._areas[side].centerx - 110, STAGE.top + 12, 220, 56)
        canvas.panel(plate, theme.WELL, 28, 215)
        if share:
            filled = FRect(plate.topleft, (56 + share * (plate.width - 56), plate.height))
            canvas.panel(filled, theme.ALARM_DEEP if undoing else theme.SLEEVES[1], 28)
        canvas.chip("thumbs_down" if undoing else "thumbs_up", (plate.left + 28, plate.centery), 48)
        word = "Undo" if undoing else "Ready!" if share == 1 else "Ready?"
        canvas.text(word, (plate.centerx + 20, plate.centery), 30, face=Face.TITLE)

    def _draw_countdown(self, canvas: Canvas) -> None:
        if self._table.awaits_fists:
            draw_call(canvas, "Raise a fist when ready", None)
        elif (count := self._table.count()) is not None and count >= 0:
            draw_count(canvas, count)


def draw_count(canvas: Canvas, count: float) -> None:
    """The countdown's word, with a light for each beat so far."""
    beat = min(int(count), len(COUNT_WORDS) - 1)
    draw_call(canvas, COUNT_WORDS[beat], beat)


def draw_call(canvas: Canvas, words: str, beat: int | None) -> None:
    """Large words at the top of the stage."""
    is_shoot = beat == len(COUNT_WORDS) - 1
    plate = FRect(STAGE.centerx - 170, STAGE.top + 10, 340, 56 if beat is None else 100)
    canvas.panel(plate, theme.GOLD if is_shoot else theme.WELL, 24, 255 if is_shoot else 225)
    ink = theme.INK if is_shoot else theme.CREAM
    if beat is None:
        canvas.text(words, plate.center, 28, ink, Face.TITLE, width=plate.width - 24)
        return
    canvas.text(words, (plate.centerx, plate.top + 36), 60, ink, Face.TITLE)
    for light in range(len(COUNT_WORDS)):
        colour = theme.INK if is_shoot else theme.GOLD if light <= beat else theme.PANEL_LIGHT
        canvas.disc((plate.centerx + 26 * (light - 1.5), plate.bottom - 13), 6, colour)
