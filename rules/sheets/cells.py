"""The quotation marks that a spreadsheet puts around its cells."""

import csv
import re

_CELL = re.compile(r'(?<![^,;\t\n])"((?:[^"]++|"")*+)"(?![^,;\t\n])')
_OPENING = re.compile(r'(?:^|[,;\t])"|[,;] "[^",;]*+(?:[,;]|"")')
_LEFT_OPEN = re.compile(r'(?:^|[,;\t])"(?:[^"]++|"")*+$')


def open_tall_cells(text: str) -> str:
    """A cell that holds several lines becomes those lines."""
    return _CELL.sub(lambda cell: cell[1].replace('""', '"') if "\n" in cell[0] else cell[0], text)


def unquoted(line: str) -> str:
    """The cells of a quoted row, with tabs between. Quotes that a person typed stay."""
    if '"' not in line or not _OPENING.search(line):
        return line
    for delimiter in ",;\t":
        try:
            cells = next(
                csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True)
            )
        except csv.Error:
            continue
        if line.startswith('"') or (len(cells) > 1 and '"' not in cells[0]):
            return "\t".join(cell.strip() for cell in cells if cell.strip())
    return line


def protected(line: str) -> str:
    """Quote a line whose own quotation marks would be taken for a spreadsheet's."""
    if '"' in line and (unquoted(line) != line or _LEFT_OPEN.search(line)):
        return '"' + line.replace('"', '""') + '"'
    return line
