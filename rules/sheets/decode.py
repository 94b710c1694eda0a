"""From a file's bytes to text, however it was saved."""

import codecs

from rules import limits
from rules.errors import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")
_NOT_TEXT = "That file isn't plain text. Save it as .txt or .csv, and import that."


def check_size(size: int) -> None:
    if size > limits.SHEET_FILE:
        raise Refusal(
            f"A sheet's file may be {limits.SHEET_FILE // 1024} KiB at most; "
            f"this one has {size:,} bytes."
        )


def decode(data: bytes) -> str:
    if data.startswith(_DOCUMENTS):
        raise Refusal(_NOT_TEXT)
    for encoding in _candidates(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise Refusal(_NOT_TEXT)


def _candidates(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    if b"\0" in data:
        # UTF-16 without its mark: the zero halves of Latin letters give the byte order away.
        return ("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be",)
    return "utf-8", "cp1252"
