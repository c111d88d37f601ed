"""Keeps freed pictures from piling up in glibc's heap. On other systems these do nothing."""

import ctypes
import sys

_M_ARENA_MAX = -8
_LIBRARY = ctypes.CDLL(None) if sys.platform == "linux" else None
_GLIBC = _LIBRARY if hasattr(_LIBRARY, "gnu_get_libc_version") else None


def share_one_heap() -> None:
    """Each new thread would get a heap of its own, which keeps the room of the most pictures it ever held."""
    if _GLIBC is not None:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def trim_heap() -> None:
    """Give back the working room of a survey or a dice reading, which is not needed again for a while."""
    if _GLIBC is not None:
        _GLIBC.malloc_trim(0)
