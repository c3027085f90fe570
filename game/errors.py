"""The errors that this package shows to people."""


class GameError(Exception):
    """A move or a file breaks the rules. The message says how."""


class GameOverError(GameError):
    """A move was made after the end."""


class BannedThrowError(GameError):
    """A throw that the rules do not allow just now."""

    def __init__(self, message: str, player: int) -> None:
        super().__init__(message)
        self.player = player


class FileError(GameError):
    """A typed game, rules file or party file cannot be read."""
