"""The failures that every part of calibration shares."""


class CalibrationError(Exception):
    """One sentence that says why the table cannot be calibrated and what to do about it."""


class NewerCalibration(CalibrationError):
    """A stored calibration that a later version wrote, and that must not be replaced."""
