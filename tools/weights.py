"""Writes a trained network where the game loads it from."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from models.network import Network


def save(network: Network, path: Path, precision: type[np.floating] = np.float16) -> None:
    """Write plain arrays, which load without pickle."""
    arrays: dict[str, NDArray[np.generic]] = {
        "strides": np.array([layer.stride for layer in network.layers]),
        "smooth": np.array(network.smooth),
    }
    for number, layer in enumerate(network.layers):
        arrays[f"weights{number}"] = layer.weights.astype(precision)
        arrays[f"bias{number}"] = layer.bias
    np.savez_compressed(path, allow_pickle=False, **arrays)
