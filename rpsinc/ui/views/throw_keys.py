"""The keys that throw: one row of four under each player's hand."""

import pygame

from game.throws import THROWS, Throw

_ROWS = (
    (pygame.K_a, pygame.K_s, pygame.K_d, pygame.K_f),
    (pygame.K_h, pygame.K_j, pygame.K_k, pygame.K_l),
)


def keys_of(side: int) -> dict[int, Throw]:
    """That side's keys, and the throw of each."""
    return dict(zip(_ROWS[side], THROWS, strict=True))
