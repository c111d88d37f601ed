"""Whether a camera's pictures can be trusted, judged from the pictures themselves and when they came."""

from typing import TYPE_CHECKING, Literal

from hardware.sensors.status import DeviceState

if TYPE_CHECKING:
    from hardware.camera.noise import NoiseDetector
    from vision.pictures import Picture

STALLED_S = 1.5
FROZEN_S = 1.5
DARK_S = 0.5
DARK_LEVEL = 40  # Of 255. Dice and corner tags are brighter than this on any mat that people can play on.
HUNG_S = 5.0

Noise = Literal["always", "never", "unknown"]


class Health:
    """One thread reports what the source does; any thread may ask for the `status`.

    `take` goes up when pictures resume after a gap, a freeze, a change of size or darkness. Only a source with `noise`
    can be called frozen: one without repeats its picture whenever the table is still.
    """

    def __init__(self, now: float, noise: Noise) -> None:
        self.take = 0
        self._noise = noise
        self._detector: NoiseDetector | None = None
        self._last: Picture | None = None
        self._lost = False
        self._opened = self._arrived = self._changed = self._lit = now

    def status(self, now: float) -> DeviceState:
        if self._frozen and (self._lost or now - self._arrived <= STALLED_S):
            return DeviceState.FROZEN
        if self._lost:
            return DeviceState.UNPLUGGED
        if now - self._arrived > STALLED_S:
            return DeviceState.NO_PICTURE if self._last is None else DeviceState.STALLED
        if self._last is None:
            return DeviceState.STARTING
        return DeviceState.DARK if self._dark else DeviceState.READY

    def hung(self, now: float) -> bool:
        """Whether the picture has been frozen for so long that reopening the source is worth a try."""
        return self._frozen and now - max(self._changed, self._opened) > HUNG_S

    def opened(self, now: float) -> None:
        self._opened = now

    def lost(self) -> None:
        if not self.hung(self._arrived) or self._lost:
            self._changed = self._arrived
        self._lost = True

    def see(self, picture: "Picture", now: float) -> None:
        last, lit = self._last, _is_lit(picture)
        gap = self._lost or now - self._arrived > STALLED_S or last is None or last.shape != picture.shape
        changed = last is None or self._noise == "never" or not _same(last, picture)
        if gap or (self._dark and lit) or (self._frozen and changed):
            self.take += 1
        if changed or not lit or (gap and not self._frozen):
            self._changed = now
        if self._noise == "unknown":
            self._look_for_noise(picture, now, changed=changed)
        if lit:
            self._lit = now
        self._last, self._arrived, self._lost = picture, now, False

    def _look_for_noise(self, picture: "Picture", now: float, *, changed: bool) -> None:
        from hardware.camera.noise import NoiseDetector  # It loads OpenCV, which must wait for the camera's own thread.

        self._detector = self._detector or NoiseDetector()
        if not changed:
            self._detector.repeated(now)
        elif self._detector.see(picture, now):
            self._noise, self._detector = "always", None

    @property
    def _frozen(self) -> bool:
        return self._noise == "always" and self._arrived - self._changed > FROZEN_S

    @property
    def _dark(self) -> bool:
        return self._arrived - self._lit > DARK_S


def _is_lit(picture: "Picture") -> bool:
    """A few bright pixels may be a power lamp or noise; one in a thousand is more than that."""
    step = max(1, picture.shape[1] // 96)
    sample = picture[::step, ::step]
    return int((sample > DARK_LEVEL).sum()) * 1000 > sample.size


def _same(a: "Picture", b: "Picture") -> bool:
    # A few rows settle it for nearly every frame of a working camera.
    return a is b or (a.shape == b.shape and bool((a[::64] == b[::64]).all() and (a == b).all()))
