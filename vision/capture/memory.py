"""Hands freed memory back to the system."""

import ctypes
import gc
import sys


def give_back_memory() -> None:
    """For when a decoder or the networks have gone. glibc keeps what their threads freed."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
