"""Lets the rules, the features and the solver also run on a trainer's PyTorch tensors."""

import sys
from typing import Any

from numpy.typing import ArrayLike, NDArray


def library_of(array: NDArray[Any]) -> Any:
    """NumPy or PyTorch. Use only what is spelled alike in both."""
    return sys.modules[type(array).__module__]


def beside(array: NDArray[Any], table: ArrayLike) -> NDArray[Any]:
    """`table` in the same library as `array`, and on the same device."""
    moved: NDArray[Any] = library_of(array).asarray(table, device=array.device)
    return moved


def floats(array: NDArray[Any], bits: int) -> NDArray[Any]:
    """`array` as floating-point numbers of that width."""
    xp = library_of(array)
    converted: NDArray[Any] = xp.asarray(array, dtype=getattr(xp, f"float{bits}"))
    return converted
