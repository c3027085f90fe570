"""Works the window as a person would: by its keys, and by clicking what is written on it."""

import time

import pygame

from rpsinc.play.feed import Eyes
from rpsinc.screens.menu import Menu
from rpsinc.storage.library import Library
from rpsinc.ui.app import App
from rpsinc.ui.canvas import Canvas
from rpsinc.ui.window import Window
from tests.support.staged import StagedEyes
from vision.camera import Hardware

STEP_S = 0.05


def no_camera():
    return Eyes(hardware=Hardware(list_cameras=list))


class Driver:
    """Time is simulated, unless the eyes are real ones that play a clip."""

    def __init__(self, eyes=None, size=(640, 360), record_in=None):
        self.eyes = eyes or no_camera()
        self.app = App(Window(size), Library(lambda _: None), self.eyes, record_in)
        self.app.library.home.on_warning = self.app.notify
        self.now = 0.0
        self.app.push(Menu(self.app))
        self.step()

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def text(self):
        return "\n".join(text for text, _ in self.app.draw().texts)

    def step(self, *events):
        self.now += STEP_S
        if isinstance(self.eyes, StagedEyes):
            self.eyes.now = self.now
        elif self.eyes.watcher:
            time.sleep(STEP_S)
        self.app.step(self.now, list(events))

    def wait(self, seconds):
        for _ in range(round(seconds / STEP_S)):
            self.step()

    def until(self, condition, limit_s=30):
        for _ in range(round(limit_s / STEP_S)):
            if condition():
                return
            self.step()
        raise AssertionError(f"still waiting, and the screen says:\n{self.text}")

    def until_on(self, kind, limit_s=30):
        self.until(lambda: isinstance(self.screen, kind), limit_s)

    def press(self, *keys):
        for key in keys:
            code, letter = (ord(key), key) if isinstance(key, str) else (key, "")
            self.step(
                pygame.Event(pygame.KEYDOWN, key=code, mod=0, unicode=letter),
                *([pygame.Event(pygame.TEXTINPUT, text=letter)] if letter else []),
                pygame.Event(pygame.KEYUP, key=code),
            )

    def widget(self, label, which=0):
        found = [
            w
            for w in self.screen.widgets()
            if w.label == label or (label and w.label.startswith(label + " "))
        ]
        assert found, f"no {label!r} among {[w.label for w in self.screen.widgets()]}"
        return found[which]

    def click(self, *labels, which=0):
        for label in labels:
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

    def show(self, *signs, seconds=0.0):
        self.eyes.signs[: len(signs)] = signs
        self.wait(seconds)

    def ready(self):
        self.show("rock", "rock", seconds=0.3)
        self.show("thumbs_up", "thumbs_up")
        self.until(lambda: self.screen.host.paused is None)

    def throw(self, *signs):
        """Hold these signs until the next round has been revealed."""
        host = self.screen.host
        last = host.last
        self.show(*signs)
        self.until(lambda: host.last is not last and host.last is not None)
        return host.last.showing
