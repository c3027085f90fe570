"""What every screen with a countdown shares: the stage, its keys, its sounds and its pauses."""

import math
from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from assets import theme
from assets.sounds import Sound
from assets.theme import Colour
from game.throws import THROWS, Throw
from rpsinc.play.host import Contest, Host, Why
from rpsinc.play.seats import Control, sides_with
from rpsinc.play.setup import ReadingSetup
from rpsinc.play.table import COUNT_WORDS, Showing, Table
from rpsinc.play.taping import Taping
from rpsinc.ui import panels
from rpsinc.ui.app import App, Screen, Shortcuts
from rpsinc.ui.canvas import Canvas
from rpsinc.ui.stage_view import STAGE, StageView
from rpsinc.ui.throw_keys import keys_of
from rpsinc.ui.widgets import Button, Widget, row

_MENU = FRect(STAGE.left, STAGE.bottom - 118, STAGE.width, 118)
_SELF_STARTING = {Why.NOT_STARTED, Why.UNDONE, Why.CORRECTED}


class Metronome:
    """Sounds each word of a countdown in the frame that first shows it."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._word = -1

    def follow(self, count: float | None) -> None:
        """Take in the countdown's progress."""
        word = -1 if count is None else min(math.floor(count), len(COUNT_WORDS) - 1)
        if word > self._word and word >= 0:
            self._app.speaker.play(Sound.SHOOT if word == len(COUNT_WORDS) - 1 else Sound.TICK)
        self._word = word


class ThrowingScreen(Screen):
    """Runs a `Contest`. A subclass draws what the throws are for, around the stage."""

    is_moving = True
    throws: Sequence[Throw] = THROWS

    def __init__(self, app: App, contest: Contest, taping: Taping | None = None) -> None:
        super().__init__(app)
        self.contest, self.taping = contest, taping
        self._metronome = Metronome(app)
        self._is_watching = False
        self._lay_table()

    def revealed(self, showing: Showing) -> None:
        """A round has just counted."""

    def pause_menu(self) -> list[Button]:
        """What is offered in a pause, besides going on."""
        return []

    def toolbar(self) -> list[Button]:
        """What is offered during play, besides pausing."""
        return []

    def news(self) -> tuple[str, Colour]:
        """The banner while nothing is amiss."""
        raise NotImplementedError

    def enter(self) -> None:
        """Start watching, with whatever seats and settings are in force now."""
        if tuple(self.contest.seats) != self.host.table.seats:
            self._lay_table()
            self.host.pause()
        table = self.host.table
        table.pace = self.app.settings.pace
        if table.hand_sides:
            self._watch(table)
        else:
            self.app.eyes.close()

    def leave(self) -> None:
        """Stop the rounds, the recording and the recognition: no other screen asked for them."""
        self.host.pause(self.host.paused or Why.ASKED)
        if watcher := self.app.eyes.watcher:
            watcher.on_frame = None
            if not self.host.table.is_scripted:
                watcher.watch([])

    def widgets(self) -> list[Widget]:
        """The pause menu, or the toolbar."""
        if self.host.paused is None:
            tools = [Button("Pause (P)", self.toggle_pause), *self.toolbar()]
            return row(tools, panels.toolbar_area(len(tools)), 6)
        label = "Start" if self.host.paused is Why.NOT_STARTED else "Resume"
        buttons = [Button(label, self.host.resume, primary=True), *self.pause_menu()]
        buttons = buttons[self.host.paused is Why.CLIP_ENDED :]
        first = FRect(_MENU.left + 10, _MENU.top + 10, _MENU.width - 20, 44)
        half = (len(buttons) + 1) // 2
        return [*row(buttons[:half], first, 8), *row(buttons[half:], first.move(0, 54), 8)]

    def shortcuts(self) -> Shortcuts:
        """Pausing, undoing and throwing. Somebody alone at the keys may use either row."""
        typists = sides_with(Control.KEYS, self.contest.seats)
        throwing = {
            key: partial(self._press, side if len(typists) == 2 else typists[0], throw)
            for side in (0, 1)
            for key, throw in keys_of(side).items()
            if typists
        }
        pausing = dict.fromkeys((pygame.K_ESCAPE, pygame.K_p), self.toggle_pause)
        return {**pausing, pygame.K_u: self.undo, **throwing}

    def toggle_pause(self) -> None:
        """Pause, or go on."""
        self.form.focus = 0
        if self.host.paused:
            self.host.resume()
        else:
            self.host.pause()

    def undo(self) -> None:
        """Take back the last round."""
        self.host.undo()

    def update(self, now: float) -> None:
        """Run the rounds."""
        was_paused = self.host.paused
        showing = self.host.update(now)
        if self.host.paused in _SELF_STARTING and not self.host.needs_ready_sign:
            self.host.resume()
        if bool(was_paused) != bool(self.host.paused):
            self.form.focus = 0
        self._metronome.follow(self.host.table.count())
        if showing and showing.counted:
            self.revealed(showing)
        elif showing:
            self.app.speaker.play(Sound.VOID)

    def draw(self, canvas: Canvas) -> None:
        """The stage, the evidence and the banner. A subclass draws the side panels first."""
        settings = self.app.settings
        self._stage.draw(canvas, settings.split, calm=settings.reduced_motion)
        if self.host.paused:
            canvas.panel(_MENU, theme.WELL, alpha=225)
        for side in (0, 1):
            self._draw_evidence(canvas, side)
        panels.draw_banner(canvas, *self._banner())
        if self.taping and self.taping.is_storing and self.host.table.watcher:
            panels.draw_recording_light(canvas)

    def _lay_table(self) -> None:
        eyes = self.app.eyes
        has_hands = bool(sides_with(Control.HAND, self.contest.seats))
        watcher = eyes.open(self.app.settings) if has_hands else None
        beats = eyes.clip.beats if eyes.clip else None
        if watcher and beats is not None:  # a clip goes on from wherever it has got to
            beats = [beat_s for beat_s in beats if beat_s >= watcher.source.now()]
        self.host = Host(
            self.contest, Table(self.contest.seats, watcher, self.contest.computer_throw, beats)
        )
        self._stage = StageView(self.host, self.throws)
        self._is_watching = False

    def _watch(self, table: Table) -> None:
        watcher = self.app.eyes.open(self.app.settings)
        setup = ReadingSetup.of(table.seats, self.app.settings, self.app.library.profiles)
        if not (self._is_watching and table.is_scripted):  # or its beats would be forgotten
            watcher.watch(setup.posts())
        table.watcher, self._is_watching = watcher, True
        if self.taping:
            self.taping.use(setup)
            watcher.on_frame = self.taping.add_frame

    def _press(self, side: int, throw: Throw) -> None:
        if objection := self.contest.objection(side, throw):
            self.app.speaker.play(Sound.VOID)
            self.app.notify(
                f"{self.contest.seats[side].name}: {objection.reason}. {objection.advice}"
            )
        elif self.host.table.press(side, throw):
            self.app.speaker.play(Sound.CLICK)

    def _draw_evidence(self, canvas: Canvas, side: int) -> None:
        if self.host.last is None:
            panels.draw_evidence(canvas, side, None, None)
            return
        showing = self.host.last.showing
        fault = showing.faults[side]
        is_hidden = not showing.counted and self.contest.seats[side].control is not Control.HAND
        note = fault.reason if fault else "kept secret" if is_hidden else None
        throw = None if is_hidden else showing.throws[side]
        panels.draw_evidence(canvas, side, showing.crops[side], throw, note)

    def _banner(self) -> tuple[str, Colour]:
        host, names = self.host, [seat.name for seat in self.contest.seats]
        showing = host.last.showing if host.last else None
        fault = next(filter(None, showing.faults), None) if showing else None
        go = "Thumbs up" if host.needs_ready_sign else "Press Enter"
        if host.paused is None and showing and fault:
            advice = {each.advice for each in showing.faults if each}
            shared_advice = f" {fault.advice}" if len(advice) == 1 else ""
            return f"Void. {showing.void_reason(names)}.{shared_advice}", theme.ALARM_DEEP
        if host.paused is None:
            return self.news()
        if host.trouble:
            return "Waiting for the camera. Your game is safe.", theme.PANEL_LIGHT
        tip = fault.advice if fault else ""
        undoing = (
            " Hold thumbs down to undo." if host.needs_ready_sign and self.contest.can_undo else ""
        )
        return {
            Why.NOT_STARTED: f"{go} to start. Pump your fist to the count, and throw on “shoot”.",
            Why.ASKED: f"Paused. {go} to go on.{undoing}",
            Why.UNDONE: f"Undone. {go} to throw that round again.",
            Why.CORRECTED: f"Corrected. {go} to go on.",
            Why.HANDS_AWAY: f"Paused: a hand is out of the picture. {go} to go on.{undoing}",
            Why.MANY_VOIDS: f"Three voids running. {tip} Or calibrate, or use the keys.",
            Why.CAMERA: f"The camera is ready. {go} to go on.",
            Why.CLIP_ENDED: "The clip has no more rounds.",
        }[host.paused], theme.GOLD
