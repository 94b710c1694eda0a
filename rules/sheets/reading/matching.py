"""Matches a sheet's lines to its game's words. Each is understood, kept as typed, or questioned."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from rules import limits, words
from rules.errors import Refusal
from rules.sheets.attacks import UnclearDamage
from rules.sheets.model import NOTES, Field, Gauge, Schema, Section
from rules.sheets.reading import common, headings, tables
from rules.sheets.reading.collected import Collected
from rules.sheets.reading.doubts import KEEP, MINE, Doubt, Doubter
from rules.sheets.reading.entries import noted, read_noted, unlinked
from rules.sheets.reading.fields import (
    fields_in,
    first_label,
    open_stat,
    rung,
    turned,
    with_dots_last,
)
from rules.sheets.reading.labels import (
    HEADERS,
    Header,
    Listed,
    is_text,
    labelled,
    meaning,
    misspelt,
)
from rules.sheets.reading.lines import Line, bare, measured, pair_in
from rules.sheets.reading.outline import TIER, Heading, Item, outline
from rules.sheets.reading.owners import Owners
from rules.sheets.values import (
    BOX_MARKS,
    may_be_score,
    read_own,
    without_remark,
)

_TICKS = re.compile(rf"\[[xX]\]|[✓✔☑☒]|[{BOX_MARKS}]{{2}}")
_MAYBE_MAXIMUM = re.compile(r"(?i)\((\d+)\)|.*\b(?:max|of|total|cur)[a-z.:]* ?\+?(\d+).*")
_PART = re.compile(r"([^:\d]{1,40}): ([^:\d]+\d[^:]*[,;] [^:]+)")
_NEXT_ENTRY = re.compile(r"(?<=\d)[,;] (?=[^\W\d])(?![^(]*\))")
_UNSIGNED = re.compile(r"\d{1,9}(\.0)?")


class Matcher(Doubter):
    """Reads lines into `found` and `doubts`."""

    def __init__(
        self, lines: Sequence[Line], schema: Schema, answers: Collection[str] = ()
    ) -> None:
        super().__init__(Collected(schema), answers)
        self.schema = schema
        lines = [with_dots_last(each, schema) for each in lines]
        # Tables can make many lines of one, and repeat a title at every row.
        self.lines = headings.with_name_apart(list(measured(tables.spread(lines, schema))), schema)
        self.titles = headings.titles(self.lines, schema)
        self.title = next(filter(None, self.titles.values()), "")
        items = list(outline([e for e in self.lines if e.number not in self.titles], schema))
        self._owners = Owners(items, schema, self.title, all_mine=MINE in answers)
        for item in items:
            with self._doubting(item.line):
                self._take(item)
        self._settle()
        self._check(items)

    def _check(self, items: Sequence[Item]) -> None:
        """See that no line is lost, and that no default stands in for what a line gives."""
        found, doubted = self.found, {each.line for each in self.doubts}
        lists = (each for name, each in found.lists.items() if not self.schema.section(name).prose)
        given = {*found.values, *(entry.name for each in lists for entry in each.values())}
        given |= {field.name for each in self._unsigned.values() for _, field, _ in each}
        for item in (each for each in items if each.line.number not in doubted):
            line, section = item.line, item.section
            if line.number not in found.became and not self._says_nothing(line):
                found.keep(line, text=line.text)
            worded = section and not (section.prose or section.levelled)  # as in `Ring (Vigor +1)`
            if not (worded or line.struck or KEEP in self.answers):
                self.doubts += self._passed_over(item, given)
        self.doubts.sort()

    def _passed_over(self, item: Item, given: set[str]) -> Iterator[Doubt]:
        """Yield a question if a line gives one of the game's stats or pools, and wasn't used."""
        line, section, schema = item.line, item.section, self.schema
        closed = item.stats and any(e.open and e.name in self.found.lists for e in schema.sections)
        if missed := {each for each in item.stats - given if schema.part(each) or not closed}:
            keeper = self._owners.keeper(item)
            where = f"under {words.quoted(keeper.line.name)}" if keeper else "here"
            why = f"Is {words.comma_list(sorted(missed))} {where} this character's own?"
            why += "" if keeper else " If so, give it a line of its own, among the fields."
            yield Doubt(line.number, why, (MINE,) if keeper else ())
            return
        # `Trauma: Cold, Soft`, or that as a heading and its lines.
        over = item.under[-1].line if item.under else line
        pool = item.label if line.value else schema.part(over.name)
        entry = section and not (section.prose or section.scale)
        kept = self.found.became.get(line.number) and not entry and line.ticked is not False
        if kept and isinstance(pool, Field) and pool.kind == "pool" and pool.default is not None:
            name = pool.name
            if name not in given:
                given.add(name)
                why = f"{name} is given in words. Add a line with its number, such as {name}: 1."
                yield Doubt(line.number, why)

    def _says_nothing(self, line: Line) -> bool:
        """Return True for a blank field, or a heading that only arranges the sheet."""
        usual = common.is_list(line.name) or self._owners.is_general(line.name)
        return usual or (line.heading and not line.value and (bool(line.closes) or not line.depth))

    def _take(self, item: Item) -> None:
        line, section, keeper = item.line, item.section, self._owners.keeper(item)
        heads = item.under and line is item.under[-1].line
        self._question(item.doubt)
        if line.literal:
            self._take_by_place(item)
        elif item.label is Header.GAME and line.value and "Game" not in self.found.headers:
            self._take_fields(item)
        elif line.titles or (heads and not (keeper or first_label(line, self.schema)[1])):
            says_more = not (line.titles or section or item.under[-1].kind != "own")
            if says_more and re.search(r"\d", line.text):
                self.found.keep(line, text=line.name)
            self.found.understand(line)
        elif keeper:
            self._keep_under(line, keeper)
        elif section is None or item.under[-1].kind == "own":
            self._take_fields(item)
        else:
            self._take_entry(item, section)

    def _keep_under(self, line: Line, heading: Heading) -> None:
        name, section = heading.line.name, self.found.own_list(heading.line.name)
        if line.ticked is False and words.key(name) == "conditions":
            self.found.keep(line, text=line.source)
        elif line is not heading.line:
            if not section and heading.line.number not in self.found.became:
                self.found.keep(heading.line, text=name)
            box = "[ ] " * (line.struck and line.ticked is False)
            text = line.text if line.depth else box + line.typed
            self.found.keep(line, section or NOTES, text=text)
            self.found.understand(heading.line)
        elif section and not self._owners.is_general(name):
            near = misspelt(name, self.schema)
            if isinstance(near, Section) and near is not NOTES:
                self._question(f"{words.quoted(name)} is no heading. Did you mean {near.name}?")

    def _take_by_place(self, item: Item) -> None:
        line, section = item.line, item.section
        name, _, value = line.text.rpartition(": ")  # a game's file may put a colon in a name
        if not self.schema.part(name):
            name, _, value = line.text.partition(": ")
        known = HEADERS.get(words.key(name)) or self.schema.part(name)
        if line.heading:
            self.found.understand(line)
        elif section:
            text, *note = line.text.rsplit(" //", 1)
            self.found.add(section, noted(section.read(text), *map(str.strip, note)), line)
            self.found.understand(item.under[-1].line)
        elif value and isinstance(known, Header | Field):
            self.found.give(known, value, line)
        elif value and not known:
            self.found.set(words.name(name, "A label"), read_own(value), line)
        else:
            self.found.keep(line)

    def _take_fields(self, item: Item) -> None:
        over, label = item.under[-1].line.name if item.under else "", item.line.label
        fields = fields_in(item.line, self.schema)
        if re.search(r"\(.*\d", label) and fields and item.line.value.startswith(fields[0].text):
            self.found.keep(item.line, text=label)  # `Insight (XP 3/6): Hunt 2, Study 1`
        for line in fields:
            found, value = labelled(line, self.schema, None)
            name, text = pair_in(line.text) or ("", "")
            if name and not found and isinstance(self.schema.part(over), Field):  # `Max: 14`
                either = (meaning(e, self.schema) for e in (f"{name} {over}", f"{over} {name}"))
                found, value = next(filter(None, either), None), text
            with self._doubting(line):
                if isinstance(found, Section) and found.damage and not re.search(r"\d", value):
                    self.found.keep(line)
                elif isinstance(found, Section):
                    self._take_entries(line, found, value, listed=True)
                elif isinstance(found, Listed) and may_be_score(self.schema, value):
                    raise Refusal(
                        f"Is {found.name} {value} a passive score? Write Passive {found.name}: "
                        f"{value} if so, and {found.name}: +{value} if it is the modifier."
                    )
                elif found:
                    self._take_known(line, found, value)
                elif name:
                    self._take_own(line, name, text, headed=bool(item.under))
                elif not line.heading:
                    self.found.keep(line)

    def _take_known(self, line: Line, found: Header | Field | Listed, value: str) -> None:
        self.found.understand(line)
        if found is Header.NPC and not value and not line.heading:
            raise Refusal("Write NPC: yes or NPC: no.")
        if not value and (bracketed := re.search(r"\((.+)\)$", line.text)):
            value = bracketed[1]
        if not value.strip("-–—_"):  # a line of the template that was left blank
            if not isinstance(found, Header) and _TICKS.search(line.source):
                raise Refusal(
                    f"{found.name} is marked, but has no number. Write it as {found.name}: 1."
                )
            return
        scale, remark = None if isinstance(found, Header) else found.scale, ""
        if not (isinstance(found, Header) or is_text(found)):
            value, remark = without_remark(value, scale)
        if isinstance(found, Field) and found.may_differ and words.as_number(value) is not None:
            if (other := _MAYBE_MAXIMUM.fullmatch(remark)) and value not in other.groups():
                raise Refusal(
                    f"{found.name} has a second number. If that is its maximum, write it as 9/14; "
                    "if not, give it a line of its own."
                )
            self._tracks += [(line, found)] if found.fills and found.is_unbounded else []
        if isinstance(found, Field) and scale and scale.score and _UNSIGNED.fullmatch(value):
            self._unsigned.setdefault(scale, []).append((line, found, int(float(value))))
        else:
            self.found.give(found, unlinked(value), line)
        if line.note or (remark and meaning(remark, self.schema) != found):
            self.found.keep(line)

    def _take_own(self, line: Line, name: str, text: str, *, headed: bool) -> None:
        if meaning(name, self.schema) or len(text) > limits.PROSE:
            self.found.keep(line)
            return
        figure, remark = without_remark(text, None)
        value = pool if isinstance(pool := read_own(figure), Gauge) else read_own(text)
        if figure.endswith("%") and any(each.open for each in self.schema.sections):
            value = pool = read_own(figure[:-1])  # a chance, which can then be rolled
        near = misspelt(name, self.schema)
        numeric = isinstance(near, Field) and not is_text(near)
        worded = isinstance(read_own(figure.lstrip("d")), str)
        if near and near is not NOTES and not (numeric and worded):
            title = self.schema.title
            self._question(f"{title} has no {words.quoted(name)}. Did you mean {near.name}?")
        if stat := open_stat(name, text, self.schema):
            self.found.add(stat[0], stat[0].read(f"{name} {stat[1]}"), line)
        elif self.found.has(name) and (headed or isinstance(value, str)):
            self.found.keep(line)  # a second `Contact:`, or each attribute's `XP`
        else:
            self.found.set(words.name(name, "A label"), value, line)
        if line.note or (value is pool and remark and words.key(remark) not in common.NUMBERS):
            self.found.keep(line)

    def _take_entry(self, item: Item, section: Section) -> None:
        """Take a line under one of the game's headings, which may be a remark on the one above."""
        line, top, above = item.line, item.under[-1], item.above
        text, part = line.text, top.line.name * (top.kind == "part")
        if TIER.fullmatch(part) and not re.search(r"(?i)\b(tier ?|t)\d", text):
            text, part = f"tier {part[-1]}: {text}", ""
        elif part and rung(part, self.schema):
            text, part = text if rung(line.label, self.schema) else f"{part}: {text}", ""
        indented = above and above.bullet and line.indent > above.indent
        nested = indented and section.name in self.found.lists
        unticked = line.ticked is False
        sentence = line.prose and (line.spaced or section.splits or not line.value)
        if (line.struck and not (section.scale and unticked)) or (section.passing and unticked):
            self.found.keep(line, text=line.source)
        elif nested and not section.levelled and section is not NOTES:
            self.found.annotate(section, line)
        elif section.prose:
            self.found.keep(line, section)
        elif sentence and not section.levelled:
            self.found.keep(line)
        else:
            try:
                self._take_entries(line, section, text, part)
            except UnclearDamage:
                raise
            except Refusal:
                # A list that began on its heading's line may have ended there.
                ended = section.scale and first_label(top.line, self.schema)[1]
                if not (nested or line.prose or section.damage or ended):
                    raise
                self.found.annotate(section, line) if nested else self.found.keep(line)

    def _take_entries(
        self, line: Line, section: Section, text: str, part: str = "", *, listed: bool = False
    ) -> None:
        """Take the entries in `text`. `part` is the smaller heading above them, kept as a note."""
        text = text if section.prose else bare(text)
        pieces = re.split(r"(?<=\d\))[,;] (?=[A-Z])", text) if section.damage else [text]
        if section.scale and not section.damage:
            if (headed := _PART.fullmatch(text)) and not meaning(headed[1], self.schema):
                part, text = headed.groups()  # `Physical: Strength 3, Dexterity 2`
            text = turned(Line(0, text), self.schema).text.removeprefix(f"{section.name}: ")
            pieces = [each.text for each in fields_in(Line(0, text), self.schema)]
        try:
            for piece in pieces:
                self._take_piece(line, section, piece, part, listed=listed)
        except Refusal:
            # The line will be kept as typed, and its other stats should still be rolled.
            for piece in _NEXT_ENTRY.split(text) if KEEP in self.answers and section.scale else ():
                with suppress(Refusal):
                    self._take_piece(line, section, piece, part, listed=listed)
            raise
        self.found.understand(line)

    def _take_piece(
        self, line: Line, section: Section, text: str, part: str, *, listed: bool
    ) -> None:
        rated = section.scale and not section.damage
        found, value = labelled(Line(0, text), self.schema, section) if rated else (None, "")
        if isinstance(found, Field | Listed) and (value or line.heading):
            self._take_known(line, found, value)
            return
        for entry in read_noted(section, text, line.note, part, listed=listed):
            field = self.schema.part(entry.name)
            if section.scale and isinstance(field, Field) and entry.name not in section.usual:
                self.found.give(field, f"{entry.level:+}", line)
            else:
                self.found.add(section, entry, line)
