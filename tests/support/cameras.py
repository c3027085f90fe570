"""What ordinary cameras and lamps do to a picture at a given time."""

import cv2
import numpy as np

from tools.variety import random_room

BUSY_ROOM = random_room(np.random.default_rng(0), 960, 540)


def flickering(picture, time_s):
    """Rolling bands, as from mains lamps."""
    gains = 1 + 0.08 * np.sin(np.arange(len(picture)) / 15 + 70 * time_s, dtype=np.float32)
    return cv2.convertScaleAbs(picture * gains[:, None, None])


def shaken(picture, time_s):
    """A laptop on a knee, whose exposure drifts."""
    moved = _moved(picture, 4 * np.sin(31 * time_s), 3 * np.sin(23 * time_s))
    return cv2.convertScaleAbs(moved, alpha=1 + 0.15 * np.sin(3 * time_s))


def panned(picture, time_s):
    """Turned aside, from 1.5 to 2 s."""
    return _moved(picture, np.interp(time_s, (1.5, 2), (-40, 30)), 0)


def _moved(picture, right, down):
    matrix = np.array(((1, 0, right), (0, 1, down)), np.float32)
    return cv2.warpAffine(picture, matrix, picture.shape[1::-1], borderMode=cv2.BORDER_REFLECT)
