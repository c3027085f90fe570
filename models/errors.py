"""The error that this package shows to people."""


class ModelError(Exception):
    """Weights are missing, damaged or cannot be fetched. The message says what to do."""


class DownloadError(ModelError):
    """The hand weights could not be fetched. `reason` says why, and what to do."""

    def __init__(self, cause: str) -> None:
        self.reason = f"Could not download the hand weights: {cause}."
        by_hand = "Or get Google's hand_landmarker.task yourself, and pass it with --model."
        super().__init__(f"{self.reason} {by_hand}")
