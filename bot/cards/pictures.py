"""Drawn clocks. They hold figures only, so no user's text and no script needs a font."""

from functools import lru_cache
from io import BytesIO
from math import cos, radians, sin

from PIL import Image, ImageDraw, ImageFont

Dial = tuple[str, tuple[int, int] | None]
"""A clock's kind, and how full it is of how many segments. A veiled clock has no figure."""

_SIZE = 192
_OVERSAMPLE = 3  # Pillow doesn't smooth edges, so draw large and reduce
_COLUMNS = 4
_CELL = (132, 164)

# A dark face in a pale rim stands out from Discord's light and dark themes alike.
_FACE, _RIM, _EMPTY, _INK = "#1e1f22", "#b5bac1", "#4e5058", "#ffffff"
_FILLS = {"effort": "#3ddc97", "countdown": "#ff7a45"}


@lru_cache(maxsize=8)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _dial(dial: Dial, size: int) -> Image.Image:
    kind, figure = dial
    side = size * _OVERSAMPLE
    middle = side / 2
    image = Image.new("RGBA", (side, side), f"{_RIM}00")
    pen = ImageDraw.Draw(image)
    pen.circle((middle, middle), middle - 1, fill=_FACE, outline=_RIM, width=side // 48)
    filled, segments = figure or (0, 1)
    ring = (side * 0.06, side * 0.06, side * 0.94, side * 0.94)
    pen.ellipse(ring, fill=_EMPTY)
    if filled:
        pen.pieslice(ring, -90, -90 + 360 * filled / segments, fill=_FILLS[kind])
    for spoke in range(segments if figure else 0):
        angle = radians(360 * spoke / segments)
        tip = (middle + side * 0.45 * sin(angle), middle - side * 0.45 * cos(angle))
        pen.line(((middle, middle), tip), fill=_FACE, width=side // (32 if segments <= 12 else 48))
    pen.circle((middle, middle), side * 0.25, fill=_FACE)
    label = f"{filled}/{segments}" if figure else "?"
    font = _font(side // {4: 6, 5: 7}.get(len(label), 4))
    pen.text((middle, middle), label, fill=_INK, font=font, anchor="mm", stroke_width=side // 256)
    return image.reduce(_OVERSAMPLE)


def _png(image: Image.Image) -> bytes:
    buffer = BytesIO()
    image.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()


@lru_cache(maxsize=256)
def clock(dial: Dial) -> bytes:
    return _png(_dial(dial, _SIZE))


@lru_cache(maxsize=64)
def _small_dial(dial: Dial) -> Image.Image:
    return _dial(dial, _CELL[0] - 16)


def board(dials: tuple[Dial, ...]) -> bytes:
    """The dials in rows, numbered as the list beside them is."""
    width, height = _CELL
    columns = min(len(dials), _COLUMNS)
    image = Image.new(
        "RGB", (max(columns, 3) * width + 16, -(-len(dials) // columns) * height + 12), _FACE
    )
    pen, margin = ImageDraw.Draw(image), (image.width - columns * width) // 2
    for index, dial in enumerate(dials):
        x, y = margin + index % columns * width, index // columns * height
        face = _small_dial(dial)
        image.paste(face, (x + 8, y + 12), face)
        pen.text((x + width / 2, y + height - 14), str(index + 1), _INK, _font(28), anchor="mm")
    return _png(image)
