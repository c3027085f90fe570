"""The keys that throw: one row of four under each player's hand."""

import pygame

from game.throws import THROWS

_ROWS = (
    (pygame.K_a, pygame.K_s, pygame.K_d, pygame.K_f),
    (pygame.K_h, pygame.K_j, pygame.K_k, pygame.K_l),
)
THROW_KEYS = [dict(zip(row, THROWS, strict=True)) for row in _ROWS]  # for each side
