"""The sound of a countdown."""

import math

from assets.sounds import Sound
from rpsinc.play.countdown import COUNT_WORDS
from rpsinc.ui.app import App


class Metronome:
    """Plays each word in the frame that first shows it."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._word = -1

    def follow(self, count: float | None) -> None:
        """Take in the countdown's progress."""
        word = -1 if count is None else min(math.floor(count), len(COUNT_WORDS) - 1)
        if word > self._word and word >= 0:
            self._app.speaker.play(Sound.SHOOT if word == len(COUNT_WORDS) - 1 else Sound.TICK)
        self._word = word
