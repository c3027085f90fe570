"""Plays the sounds, or stays silent where there is no audio device."""

import numpy as np
import pygame

from assets.sounds import SAMPLE_RATE, Sound, synthesise

_BUFFER_SAMPLES = 512  # 12 ms, so that the beat is heard when it is seen


class Speaker:
    """The sound output. `trouble` says why there is no sound, if there is none."""

    def __init__(self) -> None:
        self.volume = 1.0
        self.trouble: str | None = None
        self._sounds: dict[Sound, pygame.mixer.Sound] = {}
        try:
            pygame.mixer.init(SAMPLE_RATE, -16, 2, _BUFFER_SAMPLES, allowedchanges=0)
        except (pygame.error, NotImplementedError) as error:
            self.trouble = str(error)

    def play(self, sound: Sound) -> None:
        """Start a sound."""
        if self.trouble or self.volume == 0:
            return
        if sound not in self._sounds:
            samples = np.repeat((synthesise(sound) * 32767).astype(np.int16), 2)
            self._sounds[sound] = pygame.mixer.Sound(buffer=samples.tobytes())
        self._sounds[sound].set_volume(self.volume)
        self._sounds[sound].play()
