"""What every screen with a countdown shares: the stage, its keys, its sounds and its pauses."""

from collections.abc import Sequence
from functools import partial
from typing import Generic

import pygame
from pygame import FRect

from assets.sounds import Sound
from game.throws import THROWS, Throw
from rpsinc.config.seats import Control, sides_with
from rpsinc.play.controller import GameController
from rpsinc.play.rounds import RoundResult
from rpsinc.play.view import (
    GameEvent,
    GameView,
    ModeT,
    PauseChanged,
    PauseReason,
    RoundPlayed,
    ThrowRefused,
    ThrowSealed,
    WinBanked,
)
from rpsinc.ui.app import App, Screen, Shortcuts
from rpsinc.ui.kit import Button, Canvas, Colour, Widget, keyboard, keyed, row, theme
from rpsinc.ui.screens.common.metronome import Metronome
from rpsinc.ui.screens.common.seating import SeatsScreen
from rpsinc.ui.screens.common.settings import SettingsScreen
from rpsinc.ui.views import panels
from rpsinc.ui.views.stage_view import STAGE, StageView
from rpsinc.ui.views.throw_keys import THROW_KEYS

_MENU = FRect(STAGE.left, STAGE.bottom - 118, STAGE.width, 118)


class ControllerScreen(Screen, Generic[ModeT]):
    """A screen that shows a controller's game. The game waits while another screen is on top."""

    def __init__(self, app: App, controller: GameController[ModeT]) -> None:
        super().__init__(app)
        self.controller = controller

    @property
    def view(self) -> GameView[ModeT]:
        """The game as it stands."""
        return self.controller.view

    def enter(self) -> None:
        self.controller.activate()

    def leave(self) -> None:
        self.controller.suspend()


class StageScreen(ControllerScreen[ModeT]):
    """The stage, its pause menu and its banner. A subclass draws its mode around them."""

    is_moving = True
    throws: Sequence[Throw] = THROWS

    def __init__(self, app: App, controller: GameController[ModeT]) -> None:
        super().__init__(app, controller)
        self._metronome, self._stage = Metronome(app), StageView(self.throws)

    @property
    def undo(self) -> Button:
        """The button that takes back a round."""
        return Button(keyed("Undo", pygame.K_u), self.controller.undo)

    def played(self, mode: ModeT) -> None:
        """A round has just counted."""
        raise NotImplementedError

    def finished(self) -> None:
        """The mode is over, and its last round has been seen."""
        raise NotImplementedError

    def news(self, view: GameView[ModeT]) -> tuple[str, Colour]:
        """The banner while nothing is amiss."""
        raise NotImplementedError

    def pause_menu(self) -> list[Button]:
        """What is offered in a pause, besides going on."""
        app, view = self.app, self.view
        seats = partial(SeatsScreen, app, view.mode.seats, self.controller.reseat)
        offers = (
            self.undo if view.mode.can_undo else None,
            None if view.is_scripted else Button("Hand or keys", lambda: app.push(seats())),
            Button("Settings", lambda: app.push(SettingsScreen(app))),
            Button("Save and leave" if view.is_saved else "Leave", app.home),
        )
        return list(filter(None, offers))

    def toolbar(self) -> list[Button]:
        """What is offered during play, besides pausing."""
        return []

    def widgets(self) -> list[Widget]:
        if (paused := self.view.paused) is None:
            tools = [Button(keyed("Pause", pygame.K_p), self._toggle_pause), *self.toolbar()]
            return row(tools, panels.toolbar_area(len(tools)), 6)
        label = "Start" if paused is PauseReason.NOT_STARTED else "Resume"
        buttons = [Button(label, self.controller.resume, primary=True), *self.pause_menu()]
        buttons = buttons[paused is PauseReason.CLIP_ENDED :]
        first = FRect(_MENU.left + 10, _MENU.top + 10, _MENU.width - 20, 44)
        half = (len(buttons) + 1) // 2
        return [*row(buttons[:half], first, 8), *row(buttons[half:], first.move(0, 54), 8)]

    def shortcuts(self) -> Shortcuts:
        """Pausing, undoing and throwing. Somebody alone at the keys may use either row."""
        typists = sides_with(Control.KEYS, self.view.seats)
        throwing = {
            key: partial(self.controller.throw, side if len(typists) == 2 else typists[0], throw)
            for side in (0, 1)
            for key, throw in THROW_KEYS[side].items()
            if typists
        }
        pausing = dict.fromkeys((pygame.K_ESCAPE, pygame.K_p), self._toggle_pause)
        others = {pygame.K_u: self.controller.undo, pygame.K_v: self.controller.change_camera}
        return {**pausing, **others, **throwing}

    def update(self, now: float) -> None:
        for event in self.controller.update(now):
            self._announce(event)
        view = self.view
        self._metronome.follow(view.count)
        if view.paused is PauseReason.FINISHED:
            self.finished()

    def draw(self, canvas: Canvas) -> None:
        """The stage, the evidence and the banner. A subclass draws the side panels first."""
        view, settings = self.view, self.app.settings
        self._stage.draw(canvas, view, settings.split, calm=settings.reduced_motion)
        if view.paused:
            canvas.panel(_MENU, theme.WELL, alpha=225)
        if view.paused and view.is_live and view.camera:
            _draw_camera_name(canvas, view.camera, can_change=view.can_change_camera)
        for side in (0, 1):
            _draw_evidence(canvas, side, view.last)
        panels.draw_banner(canvas, *(_trouble(view) or self.news(view)))
        if view.is_recording:
            panels.draw_recording_light(canvas)

    def _toggle_pause(self) -> None:
        if self.view.paused:
            self.controller.resume()
        else:
            self.controller.pause()

    def _announce(self, event: GameEvent) -> None:
        match event:
            case PauseChanged(reason) if reason is not PauseReason.UNDONE:  # it may be repeated
                self.form.focus = 0
            case ThrowSealed():
                self.app.speaker.play(Sound.CLICK)
            case ThrowRefused(side, fault):
                self.app.speaker.play(Sound.VOID)
                self.app.notify(f"{self.view.seats[side].name}: {fault.reason}. {fault.advice}")
            case RoundPlayed(result) if result.is_void:
                self.app.speaker.play(Sound.VOID)
            case RoundPlayed() | WinBanked():
                self.played(self.view.mode)


def _draw_camera_name(canvas: Canvas, name: str, *, can_change: bool) -> None:
    """Where the toolbar is during play."""
    words = f"{name}. {keyboard.label(pygame.K_v)} changes camera." if can_change else name
    area = panels.toolbar_area(4)
    canvas.text(words, area.midright, 20, theme.MUTED, anchor="midright", width=area.width)


def _draw_evidence(canvas: Canvas, side: int, last: RoundResult | None) -> None:
    if last is None:
        panels.draw_evidence(canvas, side, None, None)
        return
    fault, hand = last.faults[side], last.hand(side)
    note = fault.reason if fault else "kept secret" if last.is_secret(side) else None
    panels.draw_evidence(canvas, side, hand.crop if hand else None, last.throws[side], note)


def _trouble(view: GameView[ModeT]) -> tuple[str, Colour] | None:
    """The banner for a void round or a pause."""
    advice = list(dict.fromkeys(f.advice for f in view.last.faults if f)) if view.last else []
    if view.paused is None and view.last and advice:
        shared_advice = f" {advice[0]}" if len(advice) == 1 else ""
        return f"Void. {view.last.void_reason}.{shared_advice}", theme.ALARM_DEEP
    if view.paused is None or view.mode.is_over:
        return None
    if view.trouble:
        return "Waiting for the camera. Your game is safe.", theme.PANEL_LIGHT
    go, tip = "Thumbs up" if view.is_live else "Press Enter", "".join(advice[:1])
    undoing = " Hold thumbs down to undo." if view.is_live and view.mode.can_undo else ""
    return {
        PauseReason.NOT_STARTED: (
            f"{go} to start. Pump your fist to the count, and throw on “shoot”."
        ),
        PauseReason.UNDONE: f"Undone. {go} to throw that round again.",
        PauseReason.CORRECTED: f"Corrected. {go} to go on.",
        PauseReason.HANDS_AWAY: f"Paused: a hand is out of the picture. {go} to go on.{undoing}",
        PauseReason.MANY_VOIDS: f"Three voids running. {tip} Or calibrate, or use the keys.",
        PauseReason.CAMERA: f"The camera is ready. {go} to go on.",
        PauseReason.CLIP_ENDED: "The clip has no more rounds.",
    }.get(view.paused, f"Paused. {go} to go on.{undoing}"), theme.GOLD
