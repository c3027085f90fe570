"""Keeps glibc from holding on to freed memory. Other systems need no help."""

import ctypes
import gc
import sys

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call before any thread starts. With a heap each, they would hoard about 45 MB of frames."""
    _glibc("mallopt", _M_ARENA_MAX, 1)


def give_back_memory() -> None:
    """For when a decoder or the networks have gone."""
    gc.collect()
    _glibc("malloc_trim", 0)


def _glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
