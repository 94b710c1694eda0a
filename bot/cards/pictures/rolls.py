"""A roll: its dice in rows, and beside them the clocks that it moved."""

from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from bot.cards.pictures import canvas, dials, shapes
from bot.cards.pictures.canvas import MARGIN, WIDTH
from bot.cards.pictures.dials import Dial
from bot.cards.pictures.faces import DiceRow, Face

MOST_DICE = 200
"""More can't be read on a phone."""

_SIZES = {84: 120, 68: 210, 56: 260, 44: 0}
"""Each size of die, and the height past which the next is tried."""
_CAPTION, _CAPTION_LINE = 22, 30
_GAP, _ROW_GAP = 4, 22
_DIAL, _DIAL_CELL = 96, 150


class _Layout(NamedTuple):
    size: int
    height: int
    dice: list[tuple[Face, str, int, int]]
    captions: list[tuple[str, str, int, int]]


@dataclass(frozen=True)
class Thrown:
    rows: tuple[DiceRow, ...]
    clocks: tuple[tuple[str, Dial], ...] = ()

    @property
    def count(self) -> int:
        return sum(len(each.faces) for each in self.rows)

    @property
    def is_large(self) -> bool:
        return self.count > 24 or len(self.clocks) > 2

    def png(self) -> bytes:
        columns = min(len(self.clocks), 1 if self.count > 12 else 2)
        room = WIDTH - MARGIN - max(MARGIN, columns * _DIAL_CELL + _GAP)
        layouts = (_laid_out(self.rows, size, room) for size in _SIZES)
        layout = next(e for e in layouts if e.height <= (_SIZES[e.size] or e.height))
        clocks = self._clocks(columns)
        image = canvas.panel(WIDTH, max(layout.height, clocks.height) + 2 * MARGIN)
        image.paste(clocks, (WIDTH - _GAP - clocks.width, (image.height - clocks.height) // 2))
        top = (image.height - layout.height) // 2
        for face, colour, x, y in layout.dice:
            image.paste(shapes.tile(face, layout.size, colour), (MARGIN + x, top + y))
        for caption, colour, x, y in layout.captions:
            mask = canvas.lettering(caption, _CAPTION)
            canvas.stamp(image, mask, (MARGIN + x + mask.width // 2, top + y + 11), colour)
        return canvas.png(image)

    def _clocks(self, columns: int) -> Image.Image:
        cells = [
            dials.named(dial, name if canvas.can_write(name) else "", _DIAL, _DIAL_CELL)
            for name, dial in self.clocks
        ]
        height = max((each.height for each in cells), default=0)
        image = canvas.panel(columns * _DIAL_CELL, height * -(-len(cells) // (columns or 1)))
        for number, cell in enumerate(cells):
            image.paste(cell, (number % columns * _DIAL_CELL, number // columns * height))
        return image


def _laid_out(rows: tuple[DiceRow, ...], size: int, room: int) -> _Layout:
    """Place rows of dice like words: one that doesn't fit starts a line, and a long one wraps."""
    captions = [
        canvas.fitted(e.caption, _CAPTION, room // 2) if canvas.can_write(e.caption) else ""
        for e in rows
    ]
    above = _CAPTION_LINE if any(captions) else 0
    dice, written, x, y = [], [], 0, above
    for row, caption in zip(rows, captions, strict=True):
        colour = canvas.HUES[row.hue % len(canvas.HUES)]
        widths = [shapes.width(face, size) for face in row.faces]
        needed = max(sum(widths) + _GAP * (len(widths) - 1), canvas.length(caption, _CAPTION))
        if x and x + needed > room:
            x, y = 0, y + size + 2 * _GAP + above
        written += [(caption, colour, x, y - above)] if caption else []
        end = x + needed
        for face, width in zip(row.faces, widths, strict=True):
            if x and x + width > room:
                x, y = 0, y + size + _GAP
            dice.append((face, canvas.RED if face.bad else colour, x, y))
            x += width + _GAP
        x = end + _ROW_GAP
    return _Layout(size, y + size, dice, written)
