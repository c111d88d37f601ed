"""Claydonia on the kiosk."""
