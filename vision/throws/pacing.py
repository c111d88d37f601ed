"""Ten frames a second are examined, however many the camera sends, so every camera is judged as the slowest is."""

import math

FRAME_S = 0.1
EARLY_S = 0.03  # A camera that sends ten a second does not send them evenly.


class FramePacer:
    def __init__(self) -> None:
        self._due_s = -math.inf

    def takes(self, time_s: float) -> bool:
        """Whether the frame captured at this time is one to examine. Ask once of each frame, in order."""
        if time_s < self._due_s - EARLY_S:
            return False
        self._due_s = max(self._due_s, time_s - FRAME_S / 2 + EARLY_S) + FRAME_S
        return True
