"""The keys that throw: one row of four under each player's hand."""

from game.throws import THROWS
from rpsinc.ui.kit.keyboard import THROW_ROWS

THROW_KEYS = [dict(zip(map(ord, row), THROWS, strict=True)) for row in THROW_ROWS]  # by side
