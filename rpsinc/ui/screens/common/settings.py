"""The settings, and the way back to the camera check."""

import pygame
from pygame import FRect

from assets.sounds import Sound
from rpsinc.config.settings import Pace
from rpsinc.ui.app import Screen
from rpsinc.ui.kit import Button, Canvas, Chooser, Widget, column, footer, keyboard, switch, theme
from rpsinc.ui.screens.common.camera_check import CameraCheckScreen
from rpsinc.ui.screens.common.readiness import with_camera

_PACES = {
    Pace.BRISK: "Brisk: 2.4 s a round",
    Pace.STEADY: "Steady: 2.9 s a round",
    Pace.RELAXED: "Relaxed: 4.5 s a round",
    Pace.THINKING: "Thinking: waits for fists",
}
_ABOUT = {
    "Pace": "At the thinking pace, each countdown waits until every player raises a fist.",
    "Forgiving timing": "For children: a throw may land a second late, and open slowly.",
    "Chance bar": "Shows each player's chance of winning, if both play well from here.",
    "Reduced motion": "Nothing flies, slides or throbs.",
    "Camera check": "See the picture, change the camera, and try a throw.",
    "Mute": "{mute} does this on any screen.",
    "Full screen": "F11 does this on any screen.",
}


class SettingsScreen(Screen):
    """The settings. Each change is saved at once."""

    title = "Settings"

    def widgets(self) -> list[Widget]:
        now, change = self.app.settings, self.app.change
        volumes = {tenths: f"{10 * tenths}%" for tenths in range(1, 11)}
        rows: list[Widget] = [
            Chooser("Pace", _PACES, now.pace, lambda pace: change(pace=pace)),
            switch("Forgiving timing", now.forgiving, lambda on: change(forgiving=on)),
            switch("Chance bar", now.show_chances, lambda on: change(show_chances=on)),
            switch("Reduced motion", now.reduced_motion, lambda on: change(reduced_motion=on)),
            Chooser("Volume", volumes, max(1, round(10 * now.volume)), self._set_volume),
            switch("Mute", now.muted, lambda on: change(muted=on)),
            switch("Full screen", now.fullscreen, lambda on: change(fullscreen=on)),
        ]
        check = None if self.app.lobby.video.is_scripted else Button("Camera check", self._check)
        return column(rows, FRect(300, 118, 680, 54)) + footer(self.back, check)

    def draw(self, canvas: Canvas) -> None:
        about = _ABOUT.get(self.widgets()[self.form.focus].label, "")
        about = about.format(mute=keyboard.label(pygame.K_m))
        canvas.text(about, (640, 596), 23, theme.MUTED, width=1200)

    def _check(self) -> None:
        with_camera(self.app, lambda: self.app.push(CameraCheckScreen(self.app)))

    def _set_volume(self, tenths: int) -> None:
        self.app.change(volume=tenths / 10, muted=False)
        self.app.speaker.play(Sound.CHIPS)
