"""Draws tables and trains the network that finds clay on them."""
