"""Time is passed in, so that a test or a replay can supply its own."""

from collections.abc import Callable

Clock = Callable[[], float]
"""Seconds since any fixed moment, never going back, as `time.monotonic` gives them."""
