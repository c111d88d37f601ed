"""The failure that every part of calibration shares."""


class CalibrationError(Exception):
    """One sentence that says why the table cannot be calibrated and what to do about it."""
