"""Cutting a creature out of a picture."""

import cv2
import numpy as np

from calibration.camera import Points
from vision.figures.masks import Blob
from vision.pictures import Picture, encode_png

PORTRAIT_PX = 256
PORTRAIT_FILL = 0.94
FEATHER_PX = 2.5
OPAQUE = 0.55, 0.8  # The feathered edge fades in between these, which leaves out the fringe of table.


def portrait(picture: Picture, silhouette: Blob, corners_px: Points) -> bytes:
    """A square PNG of the creature on a clear ground. `corners_px` are those of its silhouette's window."""
    height, width = silhouette.mask.shape
    low, high = corners_px.min(axis=0), corners_px.max(axis=0)
    scale = PORTRAIT_FILL * PORTRAIT_PX / float((high - low).max())
    shift = PORTRAIT_PX / 2 - scale * (low + high) / 2
    size = PORTRAIT_PX, PORTRAIT_PX
    colour = cv2.warpAffine(picture, np.column_stack([np.eye(2) * scale, shift]), size, flags=cv2.INTER_CUBIC)
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    placing = cv2.getPerspectiveTransform(corners, (corners_px * scale + shift).astype(np.float32))
    soft = cv2.GaussianBlur(cv2.warpPerspective(silhouette.mask.astype(np.float32), placing, size), (0, 0), FEATHER_PX)
    return encode_png(
        np.dstack([colour, np.clip((soft - OPAQUE[0]) / (OPAQUE[1] - OPAQUE[0]) * 255, 0, 255)]).astype(np.uint8)
    )
