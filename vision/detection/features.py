"""What the networks are shown. Nothing here depends on which hand, its size or its turn."""

import numpy as np
from numpy.typing import NDArray

from models.network import Array
from vision.detection.hands import JOINT_COUNT, PALM, Points

_FIRST, _SECOND = np.triu_indices(JOINT_COUNT, 1)
_IN_PALM = np.isin(_FIRST, PALM) & np.isin(_SECOND, PALM)


def joint_distances(joints: Points) -> Array:
    """The distance between every two joints, against the size of the palm."""
    steps = joints[..., _FIRST, :] - joints[..., _SECOND, :]
    distances = np.sqrt(np.einsum("...i,...i->...", steps, steps))
    # The whole hand lends a little to the scale, lest a palm seen end-on blow it up.
    scale = distances[..., _IN_PALM].mean(axis=-1) + 0.25 * distances.mean(axis=-1) + 1e-9
    return np.asarray(distances / scale[..., None], np.float32)


def joint_features(points: Points, world: Points) -> Array:
    """Distances as seen, with depth, and in the world: for one hand or a batch."""
    forms = (points[..., :2], points, world)
    return np.concatenate([joint_distances(joints) for joints in forms], axis=-1) - 0.8


def patch_features(patches: NDArray[np.uint8]) -> Array:
    """Pixels with brightness, contrast and colour cast taken out."""
    pixels = patches.astype(np.float32)
    flat = pixels.reshape(*pixels.shape[:-3], -1, 3)
    pixels -= (np.ones(flat.shape[-2], np.float32) @ flat / flat.shape[-2])[..., None, None, :]
    return np.asarray(pixels / (pixels.std(axis=(-3, -2, -1), keepdims=True) + 4), np.float32)
