"""Clocks as dials: alone on a clock's card, beside the dice that moved them, and on the board."""

from dataclasses import dataclass
from functools import lru_cache
from math import cos, radians, sin

from PIL import Image, ImageChops, ImageDraw

from bot.cards.pictures import canvas
from bot.cards.pictures.canvas import DULL, FAINT, INK, MARGIN, OVERSAMPLE, WIDTH

_BRIGHT = {"effort": canvas.GREEN, "countdown": canvas.ORANGE}
_DEEP = {"effort": canvas.DEEP_GREEN, "countdown": canvas.DEEP_ORANGE}
_NAME, _LINE = 23, 28


@dataclass(frozen=True)
class Dial:
    kind: str
    figure: tuple[int, int] | None
    """How full it is of how many segments. A veiled clock has no figure."""
    was: int | None = None
    """How full it was before the move that is shown."""

    is_large = False

    def png(self) -> bytes:
        return _thumbnail(self)


@lru_cache(maxsize=256)
def _thumbnail(dial: Dial) -> bytes:
    image = canvas.panel(192, 192)
    image.paste(face(dial, 176), (8, 8))
    return canvas.png(image)


@lru_cache(maxsize=64)
def _ring(segments: int, size: int, reach: float) -> Image.Image:
    side = size * OVERSAMPLE
    mask, middle = Image.new("L", (side, side)), side / 2
    pen = ImageDraw.Draw(mask)
    pen.circle((middle, middle), middle * reach - 1, 255)
    pen.circle((middle, middle), middle * 0.54, 0)
    for spoke in range(segments):
        angle = radians(360 * spoke / segments)
        tip = (middle + middle * sin(angle), middle - middle * cos(angle))
        pen.line(((middle, middle), tip), 0, side // (26 if segments <= 12 else 44))
    return mask.reduce(OVERSAMPLE)


@lru_cache(maxsize=32)  # up to 30 KB each
def face(dial: Dial, size: int) -> Image.Image:
    """Draw a dial. New segments are brighter than the old ones, and reach further out."""
    filled, segments = dial.figure or (0, 1)
    was = filled if dial.was is None else min(dial.was, segments)
    image, middle = canvas.panel(size, size), (size // 2, size // 2)
    usual = 1 if dial.was is None else 0.88
    for start, end, colour, reach in (
        (0, min(was, filled), (_BRIGHT if dial.was is None else _DEEP)[dial.kind], usual),
        (was, filled, _BRIGHT[dial.kind], 1),
        (filled, was, FAINT, usual),
        (max(was, filled), segments, DULL, usual),
    ):
        if start < end:
            part, step = canvas.panel(size, size), 360 / segments
            around = (-size, -size, 2 * size, 2 * size)
            ImageDraw.Draw(part).pieslice(around, start * step - 90, end * step - 90, 255)
            ring = _ring(segments if dial.figure else 0, size, reach)
            canvas.stamp(image, ImageChops.darker(part, ring), middle, colour)
    label = f"{filled}/{segments}" if dial.figure else "?"
    letters = round(size / {4: 5.2, 5: 6.4}.get(len(label), 4.1))
    canvas.stamp(image, canvas.lettering(label, letters), middle, INK)
    return image


@lru_cache(maxsize=64)
def named(dial: Dial, name: str, size: int, width: int) -> Image.Image:
    """Draw a dial above its name, which may take two lines."""
    first, rest, room = name, "", width - 8
    while canvas.length(first, _NAME) > room and " " in first:
        first, _, word = first.rpartition(" ")
        rest = f"{word} {rest}".rstrip()
    lines = [canvas.fitted(each, _NAME, room) for each in (first, rest) if each]
    image = canvas.panel(width, size + 4 + _LINE * len(lines))
    image.paste(face(dial, size), ((width - size) // 2, 0))
    for number, line in enumerate(lines):
        middle = (width // 2, size + 4 + _LINE * number + _LINE // 2)
        canvas.stamp(image, canvas.lettering(line, _NAME), middle, INK)
    return image


@dataclass(frozen=True)
class Dials:
    """The board of clocks. A name that the font can't write gives way to the clock's number."""

    clocks: tuple[tuple[str, Dial], ...]

    is_large = True

    def png(self) -> bytes:
        columns = 3 if len(self.clocks) in (1, 2, 3, 5, 6, 9) else 4
        width = (WIDTH - MARGIN) // columns
        cells = [
            named(dial, name if canvas.can_write(name) else str(number), 116, width)
            for number, (name, dial) in enumerate(self.clocks, start=1)
        ]
        rows = [cells[start : start + columns] for start in range(0, len(cells), columns)]
        heights = [max(cell.height for cell in row) + MARGIN for row in rows]
        image, top = canvas.panel(WIDTH, sum(heights) + MARGIN), MARGIN
        left = (WIDTH - len(rows[0]) * width) // 2
        for row, height in zip(rows, heights, strict=True):
            for column, cell in enumerate(row):
                image.paste(cell, (left + column * width, top))
            top += height
        return canvas.png(image)


def described(name: str, dial: Dial) -> str:
    """Return a clock's name and state, for a picture's alt text."""
    return f"{name}: " + ("{} of {}".format(*dial.figure) if dial.figure else "veiled")
