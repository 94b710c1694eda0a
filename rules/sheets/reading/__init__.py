"""The stages of reading a sheet.

Parsers give structure: `lines`, `tables` and `outline` make each line a label, a value and the
headings above it. The game gives the vocabulary, and `matching` puts the two together.
"""
