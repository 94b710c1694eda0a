"""Sorts a sheet's lines. Each is understood, kept as it was typed, or questioned."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from rules import limits, words
from rules.errors import Refusal
from rules.sheets import boxes, common, headings
from rules.sheets.collecting import Collected
from rules.sheets.entries import noted, read_noted, unlinked
from rules.sheets.labels import (
    HEADERS,
    VALUE,
    Header,
    is_label,
    is_sentence,
    label_and_value,
    label_of,
    misspelt,
)
from rules.sheets.lines import Line, bare
from rules.sheets.listed import Listed
from rules.sheets.model import NOTES, Entry, Field, Schema, Schemas, Section, schema_named
from rules.sheets.respelling import turned
from rules.sheets.several import fields_in
from rules.sheets.values import read_flag, read_own, read_value

_MOST_TITLE_LINES = 5
_MOST_DOUBTS = 5
_LINES_AHEAD = 30
_WITH_REMARK = re.compile(
    rf"({VALUE})(?: ?\(.*\)| [-–—] \D.*|[,;\t] ?[^\d\s].*| (?!of\b|out\b)[^\W\d][^\d]*)"
)
_WITH_MAXIMUM = re.compile(r"^(\d+),? \(?max(?:imum|\.)?:? ?(\d+)\)?$", re.IGNORECASE)
_TIER_HEADING = re.compile(r"(?:tier |t)(\d)", re.IGNORECASE)
_HAS_TIER = re.compile(r"\b(tier ?|t)\d", re.IGNORECASE)


class Doubt(NamedTuple):
    line: int
    why: str


class Sorter:
    """With `keeping`, what would be questioned is kept as it was typed."""

    def __init__(self, schema: Schema, schemas: Schemas, *, keeping: bool = False) -> None:
        self.schema, self.schemas, self.keeping = schema, schemas, keeping
        self.found = Collected(schema)
        self.titles: list[Line] = []
        self.doubts: list[Doubt] = []
        self.stated: set[Header] = set()
        """The headers that some line gives with a separator."""
        self.passed_over: set[int] = set()
        self.tight = False
        """Some list began right below its heading."""
        self._open(None)

    def _open(self, section: Section | None, heading: Line | None = None) -> None:
        self.section, self.depth = section, heading.depth if heading else 0
        self.group: Line | None = None
        """The smaller heading that the list's entries now stand under."""
        self.last: Line | None = None
        """The list's latest entry."""
        self.tier, self.in_prose, self.inline = "", False, False

    def look_over(self, lines: Sequence[Line]) -> None:
        self.passed_over = boxes.passed_over(lines)
        named = (words.key(name) for name, value in map(Line.split, lines) if value)
        self.stated = {HEADERS[each] for each in named if each in HEADERS}

    def sort(self, lines: Sequence[Line]) -> None:
        index = 0
        while index < len(lines) and len(self.doubts) < _MOST_DOUBTS:
            line, index = lines[index], index + 1
            rest = lines[index : index + _LINES_AHEAD]
            if self._is_group(line):
                self.group, self.last = line, None
                continue
            if joined := self._with_value_below(line, rest):
                line, index = joined, index + 1
            for piece in self._pieces(line):
                try:
                    self._take(piece, rest)
                except Refusal as fault:
                    if self.keeping:
                        self.found.keep(piece)
                    else:
                        self.doubts.append(Doubt(piece.number, str(fault)))

    def _question(self, why: str) -> None:
        """Stop at a doubtful line, unless such lines are to be kept."""
        if why and not self.keeping:
            raise Refusal(why)

    def _knows(self, label: str) -> bool:
        key = words.key(label)
        return key in HEADERS or key in common.FIELDS or self.schema.part(label) is not None

    def _is_group(self, line: Line) -> bool:
        """Whether it heads a part of a game's list, as `Combat` may right below `Skills`."""
        section, key = self.section, words.key(line.text)
        if not section or section.prose or section.passing or not line.heading or line.literal:
            return False
        named = isinstance(self.schema.part(key), Section) or key in common.LISTS | HEADERS.keys()
        if named or line.closes or self.inline or line.text[-1].isdecimal():
            return False
        if self.group:
            return line.depth == self.group.depth and (line.marked or not line.gap)
        return not self.last and (
            0 < self.depth < line.depth or not (line.marked or line.spaced or self._knows(key))
        )

    def _with_value_below(self, line: Line, rest: Sequence[Line]) -> Line | None:
        """`## Trouble` and then its text, as one line."""
        label = HEADERS.get(words.key(line.text)) or self.schema.part(line.text)
        if not rest or line.literal or isinstance(label, Section) or label in (None, Header.NPC):
            return None
        below = rest[0]
        if not (line.heading or self.section is None) or below.heading or below.literal:
            return None
        labelled = label_and_value(below) or label_of(below, self.schema, None)[0]
        takes_text = not isinstance(label, Field) or label.kind == "text"
        fits = takes_text or re.fullmatch(VALUE, below.text)
        if labelled or not fits or (below.gap and not line.marked):
            return None
        text = f"{line.text}: {below.text}"
        joined = Line(line.number, text, closes=line.marked, typed=text)
        return joined._replace(gap=line.gap, spaced=line.spaced)

    def _pieces(self, line: Line) -> list[Line]:
        if line.closes:
            self._open(None)
        if self.section is None:
            line = turned(line, lambda name: isinstance(self.schema.part(name), Field))
        pieces = fields_in(line, self._knows)
        if len(pieces) == 1 or not (section := self.section):
            return pieces
        label, _ = label_and_value(pieces[0]) or ("", "")
        if section.prose and not (line.spaced or isinstance(self.schema.part(label), Section)):
            return [line]
        apart = line.gap and not (section.levelled or section.prose)
        return pieces if apart or self._knows(label) else [line]

    def _take(self, line: Line, rest: Sequence[Line]) -> None:
        if line.literal:
            self._take_literal(line)
            return
        label, value = label_of(line, self.schema, self.section, self.stated)
        section, below = self.section, rest[0] if rest else None
        meant = label and label is not Header.STATS and self._is_meant(line, label, value)
        if meant and isinstance(label, Section):
            self._take_list(line, label, value)
        elif meant and isinstance(label, Field | Header):
            self._take_known_or_note(line, label, value)
        elif self._is_title(line, rest):
            self.titles.append(line)
        elif section and section.levelled and (tier := _TIER_HEADING.fullmatch(line.text)):
            self.tier, self.last = f"tier {tier[1]}", None
        elif label is Header.STATS or headings.is_heading(
            line, below, self.schema, section, self.depth
        ):
            self._take_heading(line, rest)
        elif self.section is None:
            self._take_loose(line)
        elif self.section.prose:
            self._take_kept(line, self.section)
        else:
            self._take_listed(line, self.section)

    def _take_literal(self, line: Line) -> None:
        """Its place alone says what it is."""
        name, value = line.text.partition(": ")[::2]
        part, header = self.schema.part(name.removesuffix(":")), HEADERS.get(words.key(name))
        if line.heading:
            self._open(part if isinstance(part, Section) else self.found.own_list(line.text[:-1]))
        elif self.section:
            text, _, note = (
                line.text.rpartition(" //") if " //" in line.text else (line.text, "", "")
            )
            self.found.add(self.section, noted([self.section.read(text)], note.strip())[0], line)
            self.last = line
        elif value and (known := header or (isinstance(part, Field) and part)):
            self._set_known(line, known, value)
        elif value and not part:
            self.found.set(words.name(name, "A label"), read_own(value), line)
        else:
            self.found.keep(line)

    def _is_meant(self, line: Line, label: Header | Field | Section, value: str) -> bool:
        """Whether a known label is one here, and not the start of an entry or of prose."""
        section, name = self.section, line.split()[0]
        prose = bool(value) and is_sentence(line.text) and not label_and_value(line)
        if section is None or prose:
            return not prose or isinstance(label, Header)
        if not section.prose:
            tiered = section.levelled and line.text.endswith(")") and "(tier" in value
            return isinstance(label, Section) or not tiered
        if isinstance(label, Section):
            if self._is_anothers(line, label, value):
                return False
            inline = words.key(name) != words.key(label.singular) and label_and_value(line)
            return bool(line.gap or not value or inline) or section is label is NOTES
        if label in (Header.NAME, Header.GAME) and str(label) not in self.found.headers:
            return not self.last or line.spaced or label is Header.GAME or section is NOTES
        return bool(line.marked or (line.spaced and self.last) or (section is NOTES and value))

    def _is_anothers(self, line: Line, label: Section, value: str) -> bool:
        """Whether a game's list stands under a heading such as `Horse`, and so is the horse's."""
        name = self.section.name if self.section else ""
        if self.schema.part(name) or words.key(name) in common.LISTS:
            return False
        given = bool(self.found.lists.get(label.name))
        if line.marked:
            return given and 0 < self.depth < line.depth
        if not self.last:
            return given or not line.gap
        return not line.gap and (given or bool(value and self.depth))

    def _take_list(self, line: Line, section: Section, value: str) -> None:
        text = value if section.prose else bare(value)
        entries = noted(read_noted(section, text, listed=True), line.note)
        # `Note: fragile` is one entry, after which the list above it goes on.
        singular = words.key(line.split()[0]) == words.key(section.singular)
        if not (value and self.section and singular):
            self._open(section, line)
            self.inline = bool(value)
            self.last = line._replace(text=value) if entries else None
            if value and not entries:  # `Conditions: none`
                self._open(None)
        for entry in entries:
            self.found.add(section, entry, line)

    def _take_known_or_note(self, line: Line, label: Header | Field, value: str) -> None:
        """Among the notes, `XP: lots` is one more."""
        try:
            self._take_known(line, label, value)
        except Refusal:
            if (
                self.section is not NOTES
                or line.gap
                or isinstance(label, Header)
                or label.default is not None
            ):
                raise
            self.found.keep(line)

    def _take_known(self, line: Line, label: Header | Field, value: str) -> None:
        # An empty `Facets` above the name was a title.
        empty = isinstance(label, Header) and self.last is None and label is not Header.COLUMNS
        apart = line.gap or (line.spaced and self.section and self.section.prose)
        if line.marked or empty or (self.last and apart):
            self._open(None)
        if label is Header.COLUMNS:
            self.titles.append(line)
        elif label is Header.NPC and not value and not line.heading:
            raise Refusal("Write NPC: yes or NPC: no.")
        elif value:  # without one, it is a line of the template that was left blank
            numeric = isinstance(label, Field) and label.kind != "text"
            value = _WITH_MAXIMUM.sub(r"\1/\2", value) if numeric else value
            remarked = _WITH_REMARK.fullmatch(value) if numeric else None
            self._set_known(line, label, remarked[1] if remarked else unlinked(value))
            if remarked or line.note:
                self.found.keep(line)

    def _set_known(self, line: Line, label: Header | Field, value: str) -> None:
        if isinstance(label, Field):
            for name, read_as in read_value(label, value).items():
                self.found.set(name, read_as, line)
        elif label is Header.NPC:
            self.found.set("NPC", "yes" if read_flag(value, "NPC") else "no", line, header=True)
        elif label is Header.GAME:
            self.found.set("Game", schema_named(value, self.schemas).title, line, header=True)
        else:
            self.found.set("Name", words.name(value), line, header=True)

    def _is_title(self, line: Line, rest: Sequence[Line]) -> bool:
        """Whether it stands above everything else, and says nothing of the character but a name."""
        found, key = self.found, words.key(line.text)
        if line.marked and key == words.key(str(found.headers.get("Name", ""))):
            self._open(None)
            return True
        unnamed = Header.NAME not in self.stated and "Name" not in found.headers
        if unnamed and line.depth == 1 and line.closes:  # the title below front matter
            self._set_known(line, Header.NAME, unlinked(line.text))
            return True
        begun = self.section or found.values or found.lists or found.headers.keys() - {"Game"}
        if line.closes and line.heading and not line.marked:  # a list in front matter
            return False
        if begun or len(self.titles) >= _MOST_TITLE_LINES or is_sentence(line.text):
            return False
        labelled = line.split()[1] and label_and_value(line) and not line.marked
        usual = key in common.LISTS | common.FIELD_HEADINGS
        if labelled or usual or (line.bullet and not line.set_off):
            return False
        if Header.NAME not in self.stated and "sheet" not in key:
            self._set_known(line, Header.NAME, unlinked(headings.name_of(line)))
            return True
        below = rest[0] if rest else line
        field_below = label_of(fields_in(below, self._knows)[0], self.schema, None)[0]
        starts_list = line.heading and not (below.heading or is_sentence(below.text) or field_below)
        names = (e.split()[1] for e in rest if HEADERS.get(words.key(e.split()[0])) is Header.NAME)
        return not starts_list or any(words.key(e) in words.key(line.text) for e in names)

    def _take_heading(self, line: Line, rest: Sequence[Line]) -> None:
        name = headings.name_of(line)
        if self.section and self.group and not line.marked and words.key(name) not in common.LISTS:
            where = self.section.name
            self._question(
                f"Is {words.quoted(name)} a part of {where}, or a list of its own? "
                f"If it is a part of {where}, remove the blank line above it."
            )
        if headings.is_over_fields(
            line, rest, self.schema, str(self.found.headers.get("Name", ""))
        ):
            self._open(None)
        elif len(name) > limits.NAME or self.schema.part(name) or words.key(name) in HEADERS:
            self._open(NOTES, line)
            self.found.keep(line._replace(typed=name))
        else:
            self._open(self.found.own_list(name), line)
            if isinstance(near := misspelt(name, self.schema), Section) and near is not NOTES:
                self._question(f"{words.quoted(name)} is no heading. Did you mean {near.name}?")

    def _take_loose(self, line: Line) -> None:
        """A line in no list is a field of the sheet's own, or else a note."""
        if pair := label_and_value(line):
            self._take_own(line, *pair)
        elif not (line.heading and is_label(line.text)):  # a field that was left blank
            self.found.keep(line)

    def _take_own(self, line: Line, name: str, text: str) -> None:
        if self.schema.part(name) or words.key(name) in HEADERS or len(text) > limits.PROSE:
            self.found.keep(line)
            return
        value = read_own(text)
        near = misspelt(name, self.schema) or self._abbreviated(name)
        numeric = isinstance(near, Field) and near.kind != "text"
        if near and near is not NOTES and (not numeric or re.match(VALUE, text)):
            game = self.schema.title
            self._question(f"{game} has no {words.quoted(name)}. Did you mean {near.name}?")
        if isinstance(value, str) and self.found.has(name):
            self.found.keep(line)  # a second `Contact:`
            return
        self.found.set(words.name(name, "A label"), value, line)
        if line.note:
            self.found.keep(line)

    def _abbreviated(self, name: str) -> Field | None:
        key = words.key(name)
        fields = (each for each in self.schema.fields if len(key) == 3 and key not in common.FIELDS)
        return next((each for each in fields if words.key(each.name).startswith(key)), None)

    def _take_kept(self, line: Line, section: Section) -> None:
        """In a list of free lines, only a field that a blank line sets apart is anything else."""
        pair = label_and_value(line)
        apart = line.gap and line.split()[1] and not (line.bullet or is_sentence(line.text))
        if pair and apart and self.last:
            unlike = not (self.depth or section is NOTES or self.last.split()[1])
            if unlike or words.key(pair[0]) in common.FIELDS:
                self._open(None)
                self._take_own(line, *pair)
                return
        self.found.keep(line, section)
        self.last = line

    def _take_listed(self, line: Line, section: Section) -> None:
        """A line under one of the game's headings."""
        last, pair = self.last, label_and_value(line)
        ended = line.gap and (last is not None or (self.tight and not self.depth))
        listed = Listed(line, last, section, self.schema, self.inline, ended)
        text = line.text if _HAS_TIER.search(line.text) else f"{self.tier}: {line.text}"
        entries, fault, group = list[Entry](), None, self.group.text if self.group else ""
        try:
            entries = noted(read_noted(section, text.removeprefix(": ")), line.note, group)
        except Refusal as refusal:
            fault = refusal
        ranked = section.tagged and any(each.tags for each in entries)
        nested = last and last.bullet and line.indent > last.indent
        if nested and (fault or not section.levelled) and self.found.lists.get(section.name):
            self.found.annotate(section, line)
        elif self._is_prose(line, section, entries) or self._is_ruled_out(line, section):
            self.found.keep(line._replace(typed=line.source) if not self.in_prose else line)
        elif not (entries or fault or last):  # `none`
            self._open(None)
        elif pair and not ranked and (why := listed.as_field(*pair)) is not None:
            if line.gap or self.inline:
                self._open(None)
            self._question(why)
            self._take_own(line, *pair)
        elif fault:
            self._take_faulty(line, section, fault)
        elif not section.levelled and (why := listed.as_heading()):
            self._question(why)
            usual = words.key(line.text) in common.LISTS
            self._open(self.found.own_list(line.text) if usual else NOTES)
            if not usual:
                self.found.keep(line)
        else:
            for entry in entries:
                self.found.add(section, entry, line)
            self.tight = self.tight or not (last or line.spaced)
            self.last, self.inline = line, False

    def _is_prose(self, line: Line, section: Section, entries: list[Entry]) -> bool:
        """A paragraph goes on until a blank line."""
        described = bool(entries) and bool(section.levelled or entries[-1].note)
        apart = not entries or line.spaced or bool(self.depth and section.splits)
        starts = is_sentence(line.text) and apart and not described
        self.in_prose = not line.bullet and (starts or (self.in_prose and not line.spaced))
        return self.in_prose

    def _is_ruled_out(self, line: Line, section: Section) -> bool:
        struck = line.text.startswith(("~~", "<!--", "%%"))
        unticked = section.passing and boxes.is_ticked(line) is False
        return struck or unticked or line.number in self.passed_over

    def _take_faulty(self, line: Line, section: Section, fault: Refusal) -> None:
        if not self.keeping:
            raise fault
        head, bracket, rest = line.text.partition(" (")
        with suppress(Refusal):
            for entry in noted(read_noted(section, head), (bracket + rest).strip()):
                self.found.add(section, entry, line)
            return
        self.found.keep(line)
