"""The error that this package shows to people."""


class VisionError(Exception):
    """A picture, clip or camera cannot be used. The message says why."""
