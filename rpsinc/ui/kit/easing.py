"""How far along an animation is."""


def eased(elapsed_s: float, duration_s: float) -> float:
    """From 0 to 1, quickly at first and settling gently."""
    return 1 - (1 - min(max(elapsed_s / duration_s, 0), 1)) ** 3
