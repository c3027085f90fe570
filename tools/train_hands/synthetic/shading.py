"""Skin, sleeves and lamps."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tools.train_hands.synthetic.mesh import Mesh, Triangles, Vectors, all_triangles, model, unit
from tools.train_hands.synthetic.raster import FAR, rasterise

_PALE, _DARK = np.array((0.85, 0.6, 0.5)), np.array((0.13, 0.065, 0.04))
_SHADOW_SIZE, _SHADOW_REACH = 128, 2.6
_GAMMA = 2.2


def _random_skin(rng: Generator, *, is_hard: bool) -> Vectors:
    """Each vertex's colour: any tone, a paler palm, creases, nails, and perhaps a sleeve."""
    rest = model()
    darkness, along = rng.uniform() ** (0.5 if is_hard else 1.3), rest.mesh.vertices[:, 1]
    back = _PALE * (_DARK / _PALE) ** darkness * rng.uniform(0.92, 1.08, 3)
    palm = _PALE * (_DARK / _PALE) ** (darkness * rng.uniform(0.35, 0.8)) * (1, 0.93, 0.93)
    is_palm = ((rest.normals[:, 2] * 2 + 0.3).clip(0, 1) * (along * 5 + 0.5).clip(0, 1))[:, None]
    colours = back + (palm - back) * is_palm
    colours *= 1 - _creases()[:, None] * np.array((0.75, 1, 1)) * rng.uniform(0.1, 0.5)
    colours *= rng.normal(1, rng.uniform(0.01, 0.07), (len(colours), 1))
    nail = rng.uniform(0, 0.9, 3) if rng.random() < 0.12 else (palm + _PALE) / 2 * (1.05, 1, 1.1)
    colours += (nail - colours) * rest.nails[:, None]
    cuff = -rng.uniform(0.05, 1.2) if rng.random() < 0.55 else -FAR
    sleeve = (along < cuff).astype(float)[:, None]
    cloth = rng.uniform() ** 3 * rng.uniform(0.5, 1, 3) * rng.normal(1, 0.15, (len(colours), 1))
    return np.asarray((colours + (cloth - colours) * sleeve).clip(0, 1))


@cache
def _creases() -> Vectors:
    """Near 1 where two bones share a vertex equally."""
    shared = (2 - 2 * model().weights[:, 1:].max(axis=1)).clip(0, 1) ** 3
    return np.asarray(shared * (model().mesh.vertices[:, 1] > 0.6))


def shaded(
    meshes: list[Mesh], places: Vectors, size: int, rng: Generator, *, is_hard: bool
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """One person's hands in random light, and how much of each pixel they cover.

    The camera is at the origin and looks along z. `places` has each vertex's pixel and depth.
    """
    vertices = np.vstack([mesh.vertices for mesh in meshes])
    normals = np.vstack([mesh.normals() for mesh in meshes])
    triangles = all_triangles(meshes)
    colours = np.tile(_random_skin(rng, is_hard=is_hard), (len(meshes), 1))
    centred = vertices - meshes[0].joints.mean(axis=0)
    lit, gloss = np.zeros_like(colours), np.zeros_like(colours)
    # A few lamps stand in for the room's light, so that hollows are dark. One or two are strong.
    is_soft = rng.random() < (0.4 if is_hard else 0.7)
    key = rng.uniform(0.5, 4) * rng.uniform(0.3, 1) if is_soft else rng.uniform(4, 25)
    lamps = [
        (rng.normal(size=3) - (0, 0, -0.2 if is_hard else 0.4), key),
        (rng.normal(size=3), rng.uniform(0, 0.7)),
    ]
    lamps += [(rng.normal(size=3) - (0, 0, 1.2), 0.25) for _ in range(3)]
    shine, tightness = rng.uniform(0, 0.12), rng.uniform(6, 40)
    for direction, power in lamps:
        towards, tint = unit(direction), power * rng.normal(1, 0.1, 3)
        reached = _reached(centred + 0.03 * normals, centred, triangles, towards)[:, None]
        # Light spreads a little under the skin, red the furthest.
        wrapped = ((normals @ towards)[:, None] + (0.22, 0.12, 0.1)).clip(0)
        lit += tint * wrapped * reached
        mirror = (normals @ unit(towards - (0, 0, 1))).clip(0)[:, None]
        gloss += tint * shine * mirror**tightness * reached
    light = colours * (lit + rng.uniform(0.08, 0.6) * np.array((1.1, 0.95, 0.9))) + gloss
    light *= rng.uniform(0.2, 0.75) / np.percentile(light[:, 0], 75)
    if is_hard:  # the camera exposes for the wall behind
        light *= rng.uniform(0.2, 1) ** 2
    depths, pixels = rasterise(places, triangles, light.clip(0, 1.3) ** (1 / _GAMMA), size)
    cover = (depths < FAR).astype(np.float32)
    return pixels * 255 * _hollows(depths, cover, rng)[..., None], cover


def _reached(probes: Vectors, vertices: Vectors, triangles: Triangles, towards: Vectors) -> Vectors:
    """1 for each probe that the lamp can see."""
    across = unit(np.cross(towards, (0.3, 0.5, 0.8)))
    scale = _SHADOW_SIZE / 2 / _SHADOW_REACH
    frame = np.array((across * scale, np.cross(towards, across) * scale, -towards)).T
    middle = np.array((_SHADOW_SIZE / 2, _SHADOW_SIZE / 2, 0))
    nothing = np.zeros((len(vertices), 0))
    depths, _ = rasterise(vertices @ frame + middle, triangles, nothing, _SHADOW_SIZE)
    seen = probes @ frame + middle
    columns, rows = seen[:, :2].round().astype(int).clip(0, _SHADOW_SIZE - 1).T
    return np.asarray((1.3 - (seen[:, 2] - depths[rows, columns]) / 0.1).clip(0, 1))


def _hollows(
    depths: NDArray[np.float32], cover: NDArray[np.float32], rng: Generator
) -> NDArray[np.float32]:
    """Darker where the skin lies behind its neighbours, as between two fingers."""
    depths = depths * cover
    around = cv2.blur(depths, (7, 7)) / (cv2.blur(cover, (7, 7)) + 1e-6)
    behind = ((depths - around) * 25).clip(0, 1)
    return np.asarray(1 - np.float32(rng.uniform(0.05, 0.4)) * behind, np.float32)
