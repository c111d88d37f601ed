"""How the camera and the tower are doing."""

from dataclasses import dataclass
from enum import StrEnum


class DeviceState(StrEnum):
    """Code compares members. The values are shown to people and printed in `play --json`."""

    NONE = "none"
    STARTING = "starting"
    READY = "ready"
    UNPLUGGED = "unplugged"
    FAILED = "failed"
    # Cameras
    NO_PICTURE = "no picture"
    STALLED = "stalled"
    FROZEN = "frozen"
    DARK = "dark"
    ENDED = "ended"
    HANDS_OUT = "hands out"
    SET_UP_AGAIN = "set up again"
    # Towers
    SEARCHING = "searching"
    NO_ACCESS = "no access"
    IN_USE = "in use"
    NOISY = "noisy"


@dataclass(frozen=True)
class Status:
    """Each device's state, and what they can do at this moment.

    An error is a sentence on how to mend a device. `camera_remark`, such as "only 640x480", qualifies a ready camera.
    """

    camera: DeviceState = DeviceState.NONE
    tower: DeviceState = DeviceState.NONE
    reads_dice: bool = False
    measures: bool = False
    camera_remark: str = ""
    camera_error: str | None = None
    tower_error: str | None = None

    @property
    def has_camera(self) -> bool:
        return self.camera != DeviceState.NONE

    @property
    def has_tower(self) -> bool:
        return self.tower != DeviceState.NONE

    @property
    def camera_label(self) -> str:
        """A word or two for the screen."""
        return self.camera_remark if self.camera == DeviceState.READY and self.camera_remark else self.camera.value

    @property
    def needs_attention(self) -> bool:
        return bool(self.camera_remark) or not {self.camera, self.tower} <= {DeviceState.NONE, DeviceState.READY}
