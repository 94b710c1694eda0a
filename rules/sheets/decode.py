"""From a file's bytes to text, however it was saved."""

import codecs
import re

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
# Western words never have four accented letters in a row; other alphabets' code pages do.
_OTHER_ALPHABET = re.compile(rb"[\xc0-\xff]{4}")
# An accented letter or a dash in UTF-8, in a file that has another encoding elsewhere.
_UTF8_LETTER = re.compile(rb"[\xc3-\xc5][\x80-\x90\xa1-\xba\xbc-\xbf]|\xe2\x80[\x80-\xbf]")


def check_size(size: int) -> None:
    if size > limits.SHEET_FILE:
        raise Refusal(
            f"A sheet's file may be {limits.SHEET_FILE // 1024} KiB at most; "
            f"this one has {size:,} bytes."
        )


def decode(data: bytes) -> str:
    check_size(len(data))
    if data.startswith(_DOCUMENTS):
        raise Refusal(_NOT_TEXT)
    for encoding in _candidates(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            if encoding == "cp1252":
                _check_western(data)
            return text
    raise Refusal(_NOT_TEXT)


def _check_western(data: bytes) -> None:
    """Any bytes pass for Windows-1252, so look for signs that it would garble a name."""
    if match := _OTHER_ALPHABET.search(data) or _UTF8_LETTER.search(data):
        raise Refusal(
            f"Line {len(data[: match.end()].splitlines())}: Longshot can't tell which letters "
            "these are. Save the file as UTF-8, and import that."
        )


def _candidates(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    if data.count(0) > len(data) // 16:
        # UTF-16 without its mark: the zero halves of Latin letters give the byte order away.
        return ("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be",)
    return "utf-8", "cp1252"
