"""Deciding what was thrown, over time."""
