"""How well the mat, a shadow on it, or a colour of clay explains each pixel.

Each answer is a cost: minus the log of a likelihood over the colour cube, so costs of any kind can be compared.
Shade scales all three channels alike, so a surface is a ray from black and what counts is the distance from it.
"""

import cv2
import numpy as np

from vision.figures.plan import Floats, Mask

ANYTHING = 14.5  # the cost of a colour drawn evenly from the whole cube, a little raised as strangers are rare
NOISE = 4.0  # levels of sensor noise and compression, in good light
SHEEN = 40.0  # levels of light that even black clay gives back
FULL = 248  # Compression leaves a clipped channel a little short of 255.
MOST_COLOURS = 4
LEAST_SHARE = 0.008


def dot(a: Floats, b: Floats) -> Floats:
    return np.asarray(np.einsum("...c,...c->...", a, b), np.float32)


def mat_cost(now: Floats, bare: Floats, edge: Floats, noise: float) -> Floats:
    """The cheaper of lit mat and shaded mat. `edge` is the print's local contrast, which never lines up exactly."""
    now_square, bare_square, across = dot(now, now), dot(bare, bare) + 1, dot(now, bare)
    spread = noise**2 + 0.012**2 * bare_square + (0.2 * edge) ** 2
    lit = (now_square - 2 * across + bare_square) / (2 * spread) + 1.5 * np.log(spread)
    shade = across / bare_square
    # The deeper a shadow, the more of its light is the room's or has bounced off clay, and is of another colour.
    spread = spread + 0.1**2 * now_square * np.clip(2 * (1 - shade), 0, 1) ** 2
    unlikely = (np.maximum(shade - 1.03, 0) / 0.05) ** 2 + (np.maximum(0.45 - shade, 0) / 0.12) ** 2
    shaded = (now_square - shade * across) / (2 * spread) + np.log(spread) + 0.5 * np.log(0.09 * bare_square)
    return np.asarray(np.minimum(lit, shaded + unlikely / 2), np.float32)


def clay_costs(now: Floats, colours: Floats) -> Floats:
    """A row for each colour, a column for each pixel."""
    now_square, lengths = dot(now, now) + 1, np.linalg.norm(colours, axis=1, keepdims=True) + np.float32(1e-3)
    along = np.maximum((colours / lengths) @ now.T, 1)
    off = now_square - along * along
    full = np.flatnonzero(np.maximum(np.maximum(now[:, 0], now[:, 1]), now[:, 2]) >= FULL)
    along[:, full], off[:, full] = _when_clipped(now[full], colours / lengths, along[:, full])
    shade = np.log((along + SHEEN) / (lengths + SHEEN))
    spread = (NOISE + along * (0.035 + 0.09 * np.minimum(np.abs(shade), 0.8))) ** 2
    unlikely = (shade / np.where(shade < 0, np.float32(0.33), np.float32(0.2))) ** 2
    return np.asarray(off / (2 * spread) + np.log(spread * 0.29 * (along + SHEEN)) + unlikely / 2, np.float32)


def _when_clipped(now: Floats, rays: Floats, along: Floats) -> tuple[Floats, Floats]:
    """A channel at full scale says only "at least this much", so the others must say how bright the clay is."""
    free = (now < FULL).astype(np.float32)
    along = np.clip((rays @ (now * free).T) / (np.square(rays) @ free.T + 1e-3), along, 1.4 * along)
    off = now - np.minimum(along[..., None] * rays[:, None], 255)
    return along, dot(off, off)


def resemble(pixels: Floats, colours: Floats) -> Mask:
    """Which pixels are so near one of the colours that nothing would tell them from it."""
    lengths = np.linalg.norm(colours, axis=1, keepdims=True) + 1e-3
    along = (colours / lengths) @ pixels.T
    near = dot(pixels, pixels) - along**2 < (NOISE + 0.075 * along) ** 2
    return np.asarray((near & (along > 0.4 * lengths) & (along < 1.4 * lengths + SHEEN)).any(axis=0))


def alike(a: Floats, b: Floats) -> bool:
    """Whether two colours could be the same clay in different places."""
    lengths = float(np.linalg.norm(a)) + 1, float(np.linalg.norm(b)) + 1
    off = np.linalg.norm(a / lengths[0] - b / lengths[1]) * min(lengths)
    # Only brightness tells black from white, but a vivid colour is the same clay in sun and in shadow.
    brighter = 1.7 + float(np.ptp(a) / (a.max() + 1))
    return bool(off < NOISE + 0.11 * min(lengths) and max(lengths) + SHEEN < brighter * (min(lengths) + SHEEN))


def palette_of(pixels: Floats, first: Floats) -> Floats:
    """The few colours that explain these pixels, starting from one that is known to be among them."""
    colours = first[None]
    while True:
        for _ in range(2):
            colours = recentred(pixels, colours)
        strange = pixels[clay_costs(pixels, colours).min(axis=0) > ANYTHING + 2]
        if len(colours) == MOST_COLOURS or len(strange) < max(20, LEAST_SHARE * len(pixels)):
            return colours
        trials = strange[:: -(-len(strange) // 24)]
        support = (clay_costs(strange, trials) < ANYTHING - 2).sum(axis=1)
        if support.max() < max(20, LEAST_SHARE * len(pixels)):
            return colours
        colours = np.vstack([colours, trials[support.argmax()]])


def recentred(pixels: Floats, colours: Floats) -> Floats:
    """Each colour moved to the middle of the pixels that it explains best."""
    costs = clay_costs(pixels, colours)
    best = np.where(costs.min(axis=0) < ANYTHING + 2, costs.argmin(axis=0), -1)
    own = (pixels[best == index] for index in range(len(colours)))
    middles = [np.median(some, axis=0) if len(some) > 8 else old for some, old in zip(own, colours, strict=True)]
    return np.array(middles, np.float32)


def areas_of(pixels: Floats, colours: Floats) -> Floats:
    """How many of the pixels each colour explains best."""
    return np.bincount(clay_costs(pixels, colours).argmin(axis=0), minlength=len(colours)).astype(np.float32)


def contrast(picture: Floats) -> Floats:
    """The range of each pixel's neighbours, in the channel where it is widest."""
    blue, green, red = cv2.split(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))
    return np.asarray(np.maximum(np.maximum(blue, green), red), np.float32)
