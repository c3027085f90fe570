"""The settings, and the way back to the camera check."""

from functools import partial

import pygame
from pygame import FRect

from assets.sounds import Sound
from rpsinc.config.settings import Pace
from rpsinc.ui.app import Screen
from rpsinc.ui.kit import Button, Canvas, Chooser, Widget, column, footer, keyboard, switch
from rpsinc.ui.screens.common.camera_check import CameraCheckScreen
from rpsinc.ui.screens.common.keys import KeysScreen
from rpsinc.ui.screens.common.readiness import with_camera
from rpsinc.ui.screens.common.shortcut import add_to_applications

_PACES = {
    Pace.BRISK: "Brisk: 2.4 s a round",
    Pace.STEADY: "Steady: 2.9 s a round",
    Pace.RELAXED: "Relaxed: 4.5 s a round",
    Pace.THINKING: "Thinking: waits for fists",
}
_LABELS = {  # by the field of the settings, in the order of the screen
    "pace": "Pace",
    "forgiving": "Forgiving timing",
    "show_chances": "Chance to win",
    "streaming": "Stream layout",
    "show_camera": "Camera picture",
    "fullscreen": "Full screen",
    "reduced_motion": "Reduced motion",
    "large_text": "Larger text",
    "high_contrast": "High contrast",
    "volume": "Volume",
    "voice_volume": "Voice",
    "music_volume": "Music",
    "effects_volume": "Effects",
    "muted": "Mute",
}
_ABOUT = {
    "pace": "How quickly rounds follow each other. “Thinking” waits for a fist from everybody.",
    "forgiving": "Anybody may land a second late. A player's card has it for one alone.",
    "show_chances": "Shows each player's chance of winning, if both play well from here.",
    "streaming": "For a stream or a projector: no hints, and no buttons until you move the mouse.",
    "show_camera": "With this off, hands are still read, but the window shows nobody's picture.",
    "Keys": "Choose the key for each throw and command.",
    "reduced_motion": "Nothing flies, slides or swings.",
    "fullscreen": "F11 does this on any screen.",
    "voice_volume": "The caller counts you in and calls each round. Her words are on the sign too.",
    "effects_volume": "The bells, the clashes and the ticks of the countdown.",
    "muted": "{mute} does this on any screen.",
    "Camera check": "See the picture, change the camera, and try a throw.",
    "Add to applications": "Lists the game with your other programs, so that a click opens it.",
}
_TENTHS = {tenths: f"{10 * tenths}%" if tenths else "Off" for tenths in range(11)}
_LEFT, _RIGHT = FRect(40, 106, 594, 56), FRect(646, 106, 594, 56)


class SettingsScreen(Screen):
    """The settings. Each change is saved at once."""

    title = "Settings"

    @property
    def is_moving(self) -> bool:
        return self.app.caller.caption(self.app.now) is not None

    def widgets(self) -> list[Widget]:
        fields = list(map(self._field, _LABELS))
        half, keys = len(fields) // 2, Button("Keys", lambda: self.app.push(KeysScreen(self.app)))
        check = None if self.app.hands.video.is_scripted else Button("Camera check", self._check)
        add = Button("Add to applications", partial(add_to_applications, self.app))
        buttons = footer(self.back, keys, check, add)
        return column(fields[:half], _LEFT) + column(fields[half:], _RIGHT) + buttons

    def draw(self, canvas: Canvas) -> None:
        buttons = [each.label for each in self.widgets()[len(_LABELS) :]]
        about = _ABOUT.get([*_LABELS, *buttons][self.form.focus], "")
        about = about.format(mute=keyboard.label(pygame.K_m))
        said = self.app.caller.caption(self.app.now)
        canvas.text(f"“{said}”" if said else about, (640, 596), 24, width=1200)

    def _field(self, key: str) -> Widget:
        label, value = _LABELS[key], getattr(self.app.settings, key)
        if key.endswith("volume"):
            return Chooser(label, _TENTHS, round(10 * value), partial(self._set_volume, key))
        if isinstance(value, Pace):
            return Chooser(label, _PACES, value, lambda pace: self.app.change(pace=pace))
        return switch(label, value, lambda on: self.app.change(**{key: on}))

    def _check(self) -> None:
        with_camera(self.app, lambda: self.app.push(CameraCheckScreen(self.app)))

    def _set_volume(self, key: str, tenths: int) -> None:
        self.app.change(**{key: tenths / 10}, muted=False)
        if key == "voice_volume":
            self.app.caller.say(("begin",), self.app.now)
        elif key != "music_volume":
            self.app.speaker.play(Sound.CHIPS)
