"""The kiosk's sounds, synthesised. Each repeats something that the screen shows."""

import io
import wave

import numpy as np

_RATE = 22050

# Each note is a start and an end pitch in hertz, a length in seconds, and its share of noise.
_Note = tuple[float, float, float, float]
TUNES: dict[str, tuple[_Note, ...]] = {
    "tap": ((380, 620, 0.05, 0),),
    "dice": ((900, 700, 0.035, 0.5), (1100, 800, 0.035, 0.5), (800, 600, 0.05, 0.5)),
    "hit": ((220, 60, 0.22, 0.35),),
    "miss": ((700, 260, 0.28, 0.6),),
    "stun": ((600, 900, 0.1, 0), (900, 500, 0.1, 0), (500, 800, 0.1, 0), (800, 300, 0.2, 0)),
    "heal": ((440, 520, 0.1, 0), (560, 700, 0.2, 0)),
    "reveal": ((523, 523, 0.08, 0), (784, 784, 0.08, 0), (1047, 1100, 0.25, 0)),
    "chime": ((1319, 1319, 0.16, 0), (988, 988, 0.35, 0)),
    "refused": ((240, 220, 0.1, 0), (190, 170, 0.18, 0)),
    "splat": ((160, 35, 0.45, 0.7),),
    "fanfare": ((523, 523, 0.13, 0), (659, 659, 0.13, 0), (784, 784, 0.13, 0), (1047, 1047, 0.55, 0)),
}


def wav(name: str) -> bytes:
    samples = np.concatenate([_note(*note) for note in TUNES[name]])
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, _RATE, 0, "NONE", ""))
        writer.writeframes((samples * 14000).astype("<i2").tobytes())
    return file.getvalue()


def _note(start_hz: float, end_hz: float, seconds: float, noise: float) -> np.ndarray:
    along = np.linspace(0, 1, int(seconds * _RATE))
    phase = 2 * np.pi * np.cumsum(start_hz * (end_hz / start_hz) ** along) / _RATE
    hiss = np.convolve(np.random.default_rng(0).uniform(-1, 1, len(along)), np.ones(6) / 3, "same")
    tone = np.sin(phase) + 0.25 * np.sin(2 * phase)
    note: np.ndarray = ((1 - noise) * tone + noise * hiss) * np.minimum(along * 30, 1) * (1 - along) ** 1.5
    return note
