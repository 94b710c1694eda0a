"""Reading what people type, and small pieces of English."""

from rules.words.english import comma_list, counted, quoted
from rules.words.matching import choose, completed, find, is_slip, nearest, numbered, suggestion
from rules.words.text import clean, composed, key, length, shorten, visible
from rules.words.typed import as_number, is_nothing, name, name_and_number, names, number, prose
