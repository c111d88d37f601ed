"""Films for the browser to take for its camera. It plays a file of JPEGs at 30 a second, over and over."""

import cv2
import numpy as np

from hardware.simulated.tumbling import tumbling
from vision.synthetic.dice import DrawnDie, paint_dice

RATE = 30


def jpeg(picture):
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()


def drawn_mat(size):
    cloth = cv2.resize(np.random.default_rng(0).normal(0, 5, (size[1] // 6, size[0] // 6)), size)
    return (cloth[..., None] + (70, 110, 40)).clip(0, 255).astype(np.uint8)


def drawn_throw(faces, size=(960, 540), empty_s=1.5, rest_s=2.5):
    """The bare mat, dice that tumble in for half a second, and the dice at rest: a JPEG for each frame."""
    mat = drawn_mat(size)
    dice = [DrawnDie(face, size[0] / 2 + 70 * place, size[1] / 2 + 40 * place, 30) for place, face in enumerate(faces)]
    frames = [jpeg(mat)] * round(empty_s * RATE)
    for step in range(RATE // 2 + 1):
        picture = mat.copy()
        paint_dice(picture, [tumbling(die, step / (RATE // 2), 0.3) for die in dice])
        frames.append(jpeg(picture))
    return frames + frames[-1:] * round(rest_s * RATE)


def filmed(video, lead_s=3.0):
    """A real video at its own pace, no longer than a phone's 1080p, after its first frame has stood for a while."""
    capture, frames = cv2.VideoCapture(str(video)), []
    rate = capture.get(cv2.CAP_PROP_FPS)
    while (read := capture.read())[0]:
        height, width = read[1].shape[:2]
        scale = min(1, 1920 / max(width, height))
        size = round(width * scale / 16) * 16, round(height * scale / 16) * 16
        frames.append(jpeg(cv2.resize(read[1], size, interpolation=cv2.INTER_AREA)))
    paced = [frames[int(frame * rate / RATE)] for frame in range(int(len(frames) * RATE / rate))]
    return paced[:1] * round(lead_s * RATE) + paced
