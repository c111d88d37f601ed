"""Geometry: printed targets, the lens and table fit, and the players' own units."""
