"""A dark panel, which reads alike in Discord's light and dark themes, and what is stamped on it.

A picture has one byte a pixel, an index into one palette, since that makes its PNG several times
quicker and smaller. Smooth edges come from ramps in the palette between each pair of colours.
"""

from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from threading import Lock

from PIL import Image, ImageColor, ImageDraw, ImageFont

WIDTH, MARGIN = 640, 16
"""A phone shows this at a little under half its size."""
OVERSAMPLE = 3  # Pillow doesn't smooth a shape's edges, so it is drawn large and reduced

PANEL, INK, FAINT, DULL = "#1e1f22", "#f2f3f5", "#a3a9b3", "#41444b"
BLUE, RED, GOLD, VIOLET, TEAL = HUES = ("#8ab4ff", "#ff8f87", "#ffd166", "#c9a7ff", "#6fe0e0")
GREEN, ORANGE, DEEP_GREEN, DEEP_ORANGE = "#3ddc97", "#ff7a45", "#23805a", "#9c4d2e"

_STEPS = 12
_RAMPS = [
    *((PANEL, e) for e in (INK, FAINT, DULL, *HUES, GREEN, ORANGE, DEEP_GREEN, DEEP_ORANGE)),
    (DULL, FAINT),
]
_PALETTE = bytes(
    round(low + (high - low) * step / (_STEPS - 1))
    for ramp in _RAMPS
    for step in range(_STEPS)
    for low, high in zip(*map(ImageColor.getrgb, ramp), strict=True)
)
_COVERED = [255 * (shade > 10) for shade in range(256)]
_FONT_IN_USE = Lock()  # large pictures are drawn in threads


def panel(width: int, height: int) -> Image.Image:
    return Image.new("L", (width, height))


@cache
def _ramp(under: str, over: str) -> list[int]:
    if (under, over) not in _RAMPS:
        return _ramp(over, under)[::-1]
    first = _RAMPS.index((under, over)) * _STEPS
    return [first + round(shade * (_STEPS - 1) / 255) for shade in range(256)]


def stamp(
    image: Image.Image, mask: Image.Image, middle: tuple[int, int], over: str, under: str = PANEL
) -> None:
    """Paint a shape in one colour, where the image has another."""
    corner = (middle[0] - mask.width // 2, middle[1] - mask.height // 2)
    image.paste(mask.point(_ramp(under, over)), corner, mask.point(_COVERED))


def png(image: Image.Image) -> bytes:
    image, buffer = image.copy(), BytesIO()
    image.putpalette(_PALETTE)
    image.save(buffer, "PNG", compress_level=2)
    return buffer.getvalue()


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    file = Path(__file__).with_name("Inter-SemiBold.otf")
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=256)
def lettering(text: str, size: int) -> Image.Image:
    """Return one line as a mask, with its capitals and figures in the middle."""
    mask = Image.new("L", (length(text, size) + 2, size * 4 // 3))
    foot = (mask.height + size * 0.727) / 2
    with _FONT_IN_USE:
        ImageDraw.Draw(mask).text((1, round(foot)), text, 255, _font(size), anchor="ls")
    return mask


@lru_cache(maxsize=256)
def length(text: str, size: int) -> int:
    with _FONT_IN_USE:
        return round(_font(size).getlength(text))


@lru_cache(maxsize=2_048)
def _has(letter: str) -> bool:
    return lettering.__wrapped__(letter, 16) != lettering("\uffff", 16)  # the font's empty box


def can_write(text: str) -> bool:
    return all(map(_has, text))


@lru_cache(maxsize=256)
def fitted(text: str, size: int, room: int) -> str:
    """Return as much of a line as there is room for."""
    if (whole := length(text, size)) <= room:
        return text
    cuts = (f"{text[:end].rstrip()}…" for end in range(len(text) * room // whole + 1, 0, -1))
    return next((each for each in cuts if length(each, size) <= room), "…")
