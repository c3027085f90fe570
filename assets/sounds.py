"""Every sound, synthesised."""

from enum import Enum

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 44100


class Sound(Enum):
    """A sound: notes as (start in seconds, semitones above concert A, seconds to fade)."""

    TICK = ((0.0, -2, 0.05),)
    SHOOT = ((0.0, 10, 0.13), (0.0, 3, 0.13))
    CHIPS = ((0.0, 22, 0.05), (0.07, 27, 0.12))
    LOSS = ((0.0, -7, 0.08), (0.1, -13, 0.14))
    RISE = ((0.0, 3, 0.07), (0.07, 10, 0.12))
    BELL = ((0.0, 15, 0.1), (0.08, 19, 0.1), (0.16, 22, 0.1), (0.24, 27, 0.22))
    DOOM = ((0.0, -21, 0.25), (0.0, -14, 0.2))
    VOID = ((0.0, -11, 0.07), (0.13, -11, 0.09))
    HEARTBEAT = ((0.0, -26, 0.08), (0.16, -28, 0.1))
    CLICK = ((0.0, 14, 0.015),)
    FANFARE = ((0.0, 3, 0.12), (0.14, 7, 0.12), (0.28, 10, 0.12), (0.42, 15, 0.4), (0.42, 7, 0.4))


def synthesise(sound: Sound, sample_rate: int = SAMPLE_RATE) -> NDArray[np.float64]:
    """The sound as samples from -1 to 1: struck bars, with a quick attack and no click."""
    length_s = max(start + 6 * fade for start, _, fade in sound.value)
    time = np.arange(int(length_s * sample_rate)) / sample_rate
    wave = np.zeros_like(time)
    for start, semitones, fade in sound.value:
        since = (time - start).clip(0)
        phase = 2 * np.pi * 440 * 2 ** (semitones / 12) * since
        tone = np.sin(phase) + (0.4 * np.sin(2 * phase) + 0.25 * np.sin(4 * phase)) * np.exp(
            -30 * since
        )
        wave += tone * np.exp(-since / fade) * (since / 0.002).clip(0, 1)
    return np.asarray(0.7 * wave / np.abs(wave).max())
