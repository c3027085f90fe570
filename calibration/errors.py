"""The error that this package shows to people."""


class CalibrationError(Exception):
    """A profile cannot be made from these takes. The message says why."""
