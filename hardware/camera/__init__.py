"""Cameras: their sources, their health, and the threads that watch them."""
