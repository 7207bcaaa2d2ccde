"""A student's photo, rebuilt from its first layers. Pixels travel as RGBA in base64."""

import base64
from functools import lru_cache
from typing import Any

import numpy as np

_WHITE = 255


def compressed(pixels: str, width: int, layers: int) -> dict[str, Any]:
    """The photo with that many layers in each colour, and what that costs and keeps."""
    factors = _factors(pixels, width)
    height = len(factors[0][0])
    image = np.full((height, width, 4), _WHITE, np.uint8)
    for colour, (U, s, Vt) in enumerate(factors):
        channel = (U[:, :layers] * s[:layers]) @ Vt[:layers]
        image[:, :, colour] = channel.round().clip(0, _WHITE)
    energies = np.sum([s**2 for _, s, _ in factors], axis=0)
    left_out = energies[layers:].sum() / (energies.sum() or 1)
    return {
        "pixels": base64.b64encode(image.tobytes()).decode(),
        "numbers": len(factors) * layers * (height + width + 1),
        "originalNumbers": len(factors) * height * width,
        "error": float(np.sqrt(left_out)),
    }


@lru_cache(maxsize=1)
def _factors(pixels: str, width: int) -> list[Any]:
    """The SVD of the red, the green and the blue."""
    image = np.frombuffer(base64.b64decode(pixels), np.uint8).reshape(-1, width, 4)
    channels = (image[:, :, colour].astype(float) for colour in range(3))
    return [np.linalg.svd(channel, full_matrices=False) for channel in channels]
