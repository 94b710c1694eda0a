"""One die, in the outline that its kind is known by."""

from functools import lru_cache
from math import cos, radians, sin
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.cards.pictures import canvas
from bot.cards.pictures.canvas import DULL, FAINT, OVERSAMPLE, PANEL
from bot.cards.pictures.faces import Face


class _Shape(NamedTuple):
    """A die's outline, in halves of a tile from its middle. With no corners, it is round."""

    corners: tuple[tuple[float, float], ...]
    room: float
    """The width that its number may take."""
    drop: float = 0
    """How far below the middle its number stands."""


def _regular(count: int, radius: float, drop: float = 0) -> tuple[tuple[float, float], ...]:
    angles = (radians(360 * corner / count) for corner in range(count))
    return tuple((radius * sin(each), drop - radius * cos(each)) for each in angles)


_SHAPES = {
    4: _Shape(((0, -0.92), (1, 0.86), (-1, 0.86)), 0.8, 0.3),
    6: _Shape(((-0.84, -0.84), (0.84, -0.84), (0.84, 0.84), (-0.84, 0.84)), 1.4),
    8: _Shape(_regular(4, 1), 1.05),
    10: _Shape(((0, -1), (1, -0.1), (1, 0.5), (0, 0.92), (-1, 0.5), (-1, -0.1)), 1.3, 0.1),
    12: _Shape(_regular(5, 1.05, 0.08), 1.25, 0.08),
    20: _Shape(_regular(6, 1), 1.35),
    100: _Shape(_regular(10, 1), 1.6),
}
_ROUND = _Shape((), 1.55)
_LONGEST = 3
"""A number of more figures gets a long tile, since no die's shape has room for it."""


@lru_cache(maxsize=128)
def _mask(shape: _Shape, width: int, height: int) -> Image.Image:
    mask = Image.new("L", (width * OVERSAMPLE, height * OVERSAMPLE))
    pen, half = ImageDraw.Draw(mask), mask.height / 2
    if shape.corners:
        # A smaller shape in a thick line has round corners.
        corners = [(half * (1 + 0.88 * x), half * (1 + 0.88 * y)) for x, y in shape.corners]
        pen.polygon(corners, 255)
        pen.line([*corners, *corners[:2]], 255, round(half * 0.2), joint="curve")
    else:
        inset = half * 0.06
        box = (inset, inset, mask.width - inset, mask.height - inset)
        pen.rounded_rectangle(box, half - inset, 255)
    return mask.reduce(OVERSAMPLE)


def _letters(size: int) -> int:
    return round(size * (0.48 if size > 50 else 0.56))


def width(face: Face, size: int) -> int:
    if len(face.text) <= _LONGEST:
        return size
    return canvas.length(face.text, _letters(size)) + size // 2


@lru_cache(maxsize=256)
def tile(face: Face, size: int, colour: str) -> Image.Image:
    image, letters = canvas.panel(width(face, size), size), _letters(size)
    shape = _SHAPES.get(face.sides, _ROUND) if image.width == size else _ROUND
    if image.width == size:
        needed = canvas.length(face.text, letters) or 1
        letters = min(letters, int(letters * shape.room * size / 2 / needed))
    body, ink = (colour, PANEL) if face.kept else (DULL, FAINT)
    x, y = image.width // 2, size // 2
    canvas.stamp(image, _mask(shape, *image.size), (x, y), body)
    if face.text:
        number = canvas.lettering(face.text, letters)
        canvas.stamp(image, number, (x, y + round(shape.drop * y)), ink, body)
    return image
