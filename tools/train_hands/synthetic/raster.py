"""Fills triangles, the nearest in front."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from tools.train_hands.synthetic.mesh import Triangles, Vectors

FAR = 1e3


@njit(fastmath=True)
def rasterise(
    places: Vectors, triangles: Triangles, values: Vectors, size: int
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Each pixel's depth, and its blend of `values`. `places` are (column, row, depth)."""
    depths = np.full((size, size), FAR, np.float32)
    blends = np.zeros((size, size, values.shape[1]), np.float32)
    for a, b, c in triangles:
        (ax, ay, az), (bx, by, bz), (cx, cy, cz) = places[a], places[b], places[c]
        area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay)
        if abs(area) < 1e-9:
            continue
        for y in range(max(0, int(min(ay, by, cy))), min(size, int(max(ay, by, cy)) + 1)):
            for x in range(max(0, int(min(ax, bx, cx))), min(size, int(max(ax, bx, cx)) + 1)):
                of_a = ((bx - x) * (cy - y) - (cx - x) * (by - y)) / area
                of_b = ((cx - x) * (ay - y) - (ax - x) * (cy - y)) / area
                of_c = 1 - of_a - of_b
                depth = of_a * az + of_b * bz + of_c * cz
                if min(of_a, of_b, of_c) >= 0 and depth < depths[y, x]:
                    depths[y, x] = depth
                    for n in range(values.shape[1]):
                        blend = of_a * values[a, n] + of_b * values[b, n] + of_c * values[c, n]
                        blends[y, x, n] = blend
    return depths, blends
