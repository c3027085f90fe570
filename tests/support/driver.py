"""Works the window as a person would: by its keys, and by clicking what is written on it."""

import time
from itertools import count

import pygame
import pytest

from rpsinc.ui.app import App
from rpsinc.ui.kit.canvas import Canvas
from rpsinc.ui.kit.window import Window
from rpsinc.ui.screens.common.dialogs import WaitScreen
from rpsinc.ui.screens.menu import MenuScreen
from rpsinc.ui.screens.stock.board import resume_game
from tests.support.games import stored
from tests.support.staged import Players

DRAWS_EVERY = 5


class Driver(Players):
    """Time is simulated, unless a clip is playing. While it waits, it draws only some frames."""

    def __init__(self, size=(640, 360), **options):
        super().__init__(**options)
        self.app, self._frames = App(Window(size), self.games), count()
        self.app.speaker.clock = lambda: self.now
        self.stores.folder.on_warning = self.app.notify
        self.app.push(MenuScreen(self.app))
        self.step()

    @property
    def controller(self):
        return self.screen.controller

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def text(self):
        return "\n".join(text for text, _ in self.app.draw().texts)

    def step(self, *events):
        self.pass_time()
        if events or next(self._frames) % DRAWS_EVERY == 0:
            self.app.step(self.now, list(events))
            return
        with pytest.MonkeyPatch.context() as patch:
            patch.setitem(vars(self.app), "draw", lambda: None)
            self.app.step(self.now, [])

    def until(self, condition, limit_s=30):
        def is_met():
            if isinstance(self.screen, WaitScreen):
                time.sleep(0.01)  # its job is on a real thread, which simulated time would outrun
            return condition()

        try:
            super().until(is_met, limit_s)
        except AssertionError as error:
            raise AssertionError(f"still waiting, and the screen says:\n{self.text}") from error

    def start_game(self, saved):
        """Resume `saved`, as if it had been left by an earlier run."""
        resume_game(self.app, stored(self.stores.games, saved))
        self.step()

    def until_on(self, kind, limit_s=30):
        self.until(lambda: isinstance(self.screen, kind), limit_s)

    def until_loaded(self, kind, limit_s=100):
        """As `until_on`, where another thread has work to do first."""
        self.until(lambda: time.sleep(0.01) or isinstance(self.screen, kind), limit_s * 5)

    def press(self, *keys):
        for key in keys:
            code, letter = (ord(key), key) if isinstance(key, str) else (key, "")
            self.step(
                pygame.Event(pygame.KEYDOWN, key=code, mod=0, unicode=letter),
                *([pygame.Event(pygame.TEXTINPUT, text=letter)] if letter else []),
                pygame.Event(pygame.KEYUP, key=code),
            )

    def offers(self, label):
        return [
            w
            for w in self.screen.widgets()
            if w.label == label or (label and w.label.startswith(label + " "))
        ]

    def widget(self, label, which=0):
        found = self.offers(label)
        assert found, f"no {label!r} among {[w.label for w in self.screen.widgets()]}"
        return found[which]

    def click(self, *labels, which=0):
        for label in labels:
            if isinstance(self.screen, MenuScreen) and not self.offers(label):
                self.click("More")
            area = self.widget(label, which).area
            at = Canvas(self.app.window.native.get_surface()).point((area.right - 20, area.centery))
            self.step(pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=at))

    def choose(self, label, value, which=0):
        for _ in range(len(self.widget(label, which).options)):
            if self.widget(label, which).value != value:
                self.click(label, which=which)
        assert self.widget(label, which).value == value

    def type(self, label, text, which=0):
        self.click(label, which=which)
        self.press(pygame.K_DELETE)
        self.step(pygame.Event(pygame.TEXTINPUT, text=text))
