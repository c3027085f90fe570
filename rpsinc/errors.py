"""Errors whose message is meant for the player."""

from calibration.errors import CalibrationError
from game.errors import GameError
from models.errors import ModelError
from vision.errors import VisionError


class AppError(Exception):
    """The program cannot do what was asked. The message says why."""


PLAIN_ERRORS = (AppError, CalibrationError, GameError, ModelError, VisionError)
