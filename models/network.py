"""Runs the small networks that we train, with NumPy alone."""

import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from models.errors import ModelError

Array = NDArray[np.float32]

WEIGHTS_FOLDER = Path(__file__).parent / "weights"


@dataclass(frozen=True, eq=False)
class Layer:
    """A dense layer (inputs, outputs), or a convolution (rows, columns, inputs, outputs)."""

    weights: Array
    bias: Array
    stride: int = 1

    def __call__(self, batch: Array) -> Array:
        """The layer's output, before any activation."""
        if self.weights.ndim == 2:
            return batch.reshape(len(batch), -1) @ self.weights + self.bias
        if len(self.weights) == 1:
            return np.asarray(batch @ self.weights[0, 0] + self.bias)
        count, rows, columns, channels = batch.shape
        padded = np.zeros((count, rows + 2, columns + 2, channels), np.float32)
        padded[:, 1:-1, 1:-1] = batch
        windows = sliding_window_view(padded, (3, 3), axis=(1, 2))
        windows = windows[:, :: self.stride, :: self.stride].transpose(0, 1, 2, 4, 5, 3)
        flat = windows.reshape(-1, 9 * channels) @ self.weights.reshape(9 * channels, -1)
        return np.reshape(flat + self.bias, (*windows.shape[:3], -1))


@dataclass(frozen=True, eq=False)
class Network:
    """Layers with a rectifier between each and the next, or if `smooth`, a tanh."""

    layers: Sequence[Layer]
    smooth: bool = False

    def __call__(self, batch: Array) -> Array:
        """The last layer's outputs, one row per row of `batch`."""
        for layer in self.layers[:-1]:
            batch = np.tanh(layer(batch)) if self.smooth else np.maximum(layer(batch), 0)
        return self.layers[-1](batch)

    @classmethod
    def load(cls, path: Path) -> "Network":
        """Read what `tools.weights.save` wrote."""
        try:
            with np.load(path, allow_pickle=False) as arrays:
                return cls(
                    [
                        Layer(arrays[f"weights{n}"].astype(np.float32), arrays[f"bias{n}"], stride)
                        for n, stride in enumerate(arrays["strides"].tolist())
                    ],
                    bool(arrays.get("smooth", False)),
                )
        except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile) as error:
            raise ModelError(f"{path} is missing or damaged. Install rpsinc again.") from error


@cache
def shipped(name: str) -> Network:
    """One of the networks that come with the game."""
    return Network.load(WEIGHTS_FOLDER / f"{name}.npz")


def softmax(scores: Array) -> Array:
    """Scores as chances, along the last axis."""
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))
