"""A student's picture without its metadata, which may hold their name, device and position."""

import io
from base64 import b64decode, b64encode

from PIL import Image, ImageOps

_LONGEST_SIDE = 2400  # pixels: enough for a handwritten page
_JPEG_QUALITY = 88


def without_metadata(data_uri: str) -> str:
    """The same picture, made anew from its pixels. What is no picture gives an empty string."""
    try:
        picture = Image.open(io.BytesIO(b64decode(data_uri.partition(",")[2])))
        picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        is_photo = picture.format in ("JPEG", "MPO", "WEBP")
        pixels = ImageOps.exif_transpose(picture).convert("RGB" if is_photo else "RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return ""
    pixels.info.clear()
    kind, saved = "jpeg" if is_photo else "png", io.BytesIO()
    pixels.save(saved, kind, quality=_JPEG_QUALITY)
    return f"data:image/{kind};base64,{b64encode(saved.getvalue()).decode()}"
