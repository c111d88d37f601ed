"""Drawn scenes with known answers, shared by the demo, the tests and training."""
