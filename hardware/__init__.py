"""Devices, the disk and every thread."""
