"""The error that this package shows to people."""


class ModelError(Exception):
    """Weights are missing, damaged or cannot be fetched. The message says what to do."""
