"""The `with` option: a roll's inputs as people type them, such as `Bold, effort 1`."""

import re
from collections.abc import Sequence

from bot.games.from_file.inputs import Field, short_names
from bot.games.from_file.pools import level_key
from bot.games.from_file.roll import FileRoll
from rules import Refusal, words
from rules.game_files.keys import SHEET
from rules.sheets.model import Sheet

_PIECES = re.compile(r"[,;=:]|\+(?!\d)|\+?[^\s,;=:+]+")
_SHORT_FORM = re.compile(r"([^\W\d]+)(-?\d+%?)")
_ONE_DIE = re.compile(r"(?i)\+?(-?)1?(d\d+)")
_SEPARATORS = ",;+"
_LONGEST_NAME = 32  # in pieces
_DICE = ("die", "dice", "d")
_FILLERS = ("with", "and", "a", "check", "roll", "test", *_DICE)
_AGAINST = ("vs", "vs.", "versus", "against", "dc", "tn", "difficulty", "target")


class Unread(Refusal):
    """A text that one roll can't take, and how many of its pieces were left when that showed."""

    def __init__(self, refusal: Refusal, left: int) -> None:
        super().__init__(str(refusal))
        self.left = left


class _Parser:
    def __init__(
        self, roll: FileRoll, sheets: list[Sheet], clocks: Sequence[str], text: str, *, strict: bool
    ) -> None:
        self.roll, self.sheets, self.given, self.strict = roll, sheets, dict[str, str](), strict
        self.pieces = _PIECES.findall(words.prose(text, "The with option"))
        self.values = {
            each.key: [*each.names, *(name for sheet in sheets for name in each.held(sheet, {}))]
            for each in roll.fields
        }
        for each in roll.fields:
            self.values[each.key] += clocks if each.reads_clock else ()
        self.known = [name for names in self.values.values() for name in names]
        self.known += [*(each.name for each in roll.fields), *roll.schema.pools]
        self.spelt = {"": self._by_spelling(self.known)}
        signed = [e for e in roll.fields if e.rules.default == 0 and e.rules.span[0] < 0]
        usual = signed[0] if len(signed) == 1 else None
        self.bonus = next((each for each in roll.fields if each.name == roll.rules.scene), usual)
        self.loose: list[tuple[str, str, list[Field]]] = []
        """Names that stand under no heading on the sheet, and would do for several inputs."""

    def _by_spelling(self, names: list[str]) -> dict[str, str]:
        aliases = {word: name for word, name in self.roll.file.aliases.items() if name in names}
        spellings = short_names(names) | aliases | {name: name for name in names[::-1]}
        return {_spelling(_PIECES.findall(word)): name for word, name in spellings.items()}

    def _take_name(self, key: str = "") -> str | None:
        """Remove and return the longest name that comes next: of one input's values, or any."""
        if key not in self.spelt:
            self.spelt[key] = self._by_spelling(self.values[key])
        spelt = self.spelt[key]
        for length in range(min(len(self.pieces), _LONGEST_NAME), 0, -1):
            if found := spelt.get(_spelling(self.pieces[:length])):
                del self.pieces[:length]
                return found
        return None

    def _skip(self, marks: Sequence[str]) -> bool:
        found = bool(self.pieces) and self.pieces[0].lower() in marks
        del self.pieces[: int(found)]
        return found

    def _number(self) -> str:
        text = self.pieces[0].removesuffix("%").removeprefix("d") if self.pieces else ""
        text = text.removesuffix("d") if text[:1] in ("+", "-") else text  # `+1d`
        found = words.as_number(text) is not None
        del self.pieces[: int(found)]
        return text if found else ""

    def _set(self, field: Field, value: str) -> None:
        """Give an input a value. Opposite choices, such as advantage and its reverse, cancel."""
        choices, earlier = field.rules.choices, self.given.setdefault(field.key, value)
        if earlier == value:
            return
        opposite = choices.get(earlier, 1) + choices.get(value, 1) == 0
        if not (opposite and choices.get(str(field.rules.default)) == 0):
            raise Refusal(f"{field.label} is given twice: {earlier}, and {value}. Keep one.")
        self.given[field.key] = str(field.rules.default)

    def read(self) -> dict[str, str]:
        fields, pools = self.roll.fields, [*self.roll.schema.pools]
        while self.pieces:
            if self._skip(_SEPARATORS):
                continue
            before = list(self.pieces)
            if (name := self._take_name()) is None:
                self._read_unknown()
                continue
            typed = " ".join(before[: len(before) - len(self.pieces)])
            alike = [each for each in fields if _spelling([each.name]) == _spelling([typed])]
            field = min(alike, key=lambda each: each.name != typed, default=None)
            pool = next((e for e in pools if _spelling([e]) == _spelling([typed])), None)
            if field and not (pool == typed or self._is_only_a_value(field, name)):
                self._read_input(field)
            else:
                self._read_value(name, pool)
        self._place_loose()
        return self.given

    def _place_loose(self) -> None:
        """Give names to inputs in the order of the sheet, if there is one for each. Else ask."""
        order = [name for sheet in self.sheets for name in sheet.values]
        self.loose.sort(key=lambda each: order.index(each[0]))
        for done, (name, number, fields) in enumerate(self.loose):
            free = [each for each in fields if each.key not in self.given] or fields
            if len(free) > len(self.loose) - done:
                keys = words.comma_list((f"{each.name}={name}" for each in free), "or")
                groups = dict.fromkeys(group for each in free for group in each.groups)
                headings = words.comma_list(groups, "or")
                raise Refusal(f"Write {keys}, or list {name} on the sheet under {headings}.")
            self._set(free[0], f"{name} {number}".strip())

    def _is_only_a_value(self, field: Field, name: str) -> bool:
        """Return True if a word that is an input and a value, like `Advantage`, is alone."""
        alone = not self.pieces or self.pieces[0] in _SEPARATORS or field.key in self.given
        return alone and any(words.find(name, each) for each in self.values.values())

    def _read_input(self, field: Field) -> None:
        separated = self._skip("=:")
        name = self._take_name(field.key) or ""
        number = "" if name and field.rules.choices else self._number()
        others = _besides_default(field)
        if not (name or number or separated) and len(others) == 1:
            if self._names_another_switch(field):
                return
            name = others[0]  # a switch needs only naming
        if not (name or number or field.rules.choices) and self._skip(_DICE):
            number = "1"  # `bonus die`
        stray = not (name or number) and self.pieces and self.pieces[0] not in _SEPARATORS
        if stray and (separated or field.rules.choices or field.is_open):
            # The field's own reader says what is wrong with the word.
            word = self.pieces.pop(0)
            name, number = words.completed(word, self.values[field.key]) or word, self._number()
        if not (name or number):
            raise Refusal(f"Give {field.name} a value, as in “{field.name} {_example(field)}”.")
        self._set(field, f"{name} {number}".strip())

    def _names_another_switch(self, field: Field) -> bool:
        """Take `push for effect` as `push_effect` alone, and refuse it if the names are unalike."""
        for other in (e for e in self.roll.fields if e is not field and e.rules.choices):
            if len(_besides_default(other)) == 1 and (value := self._take_name(other.key)):
                if _spelling([field.name]) not in _spelling([other.name]).split():
                    raise Refusal(
                        f"Is “{field.name} {value}” one thing or two? For both, put a comma "
                        f"between them. For {other.name} alone, leave out {field.name}."
                    )
                self._set(other, value)
                return True
        return False

    def _read_value(self, name: str, pool: str | None) -> None:
        fitting = [e for e in self.roll.fields if words.find(name, self.values[e.key])]
        free = [each for each in fitting if each.key not in self.given] or fitting
        if len(free) > 1 and free[0].rules.choices:
            keys = words.comma_list((f"{each.name}={name}" for each in free), "or")
            raise Refusal(f"{name} could mean more than one thing. Write {keys}.")
        separated = self._skip("=:")
        number = "" if free and free[0].rules.choices else self._number()
        if free and not separated and number[:1] in ("+", "-"):
            number = self._signed_after(free[0], name, number)
        unheaded = self.sheets and all(
            e.is_open and name not in e.grouped(self.sheets[0]) for e in free
        )
        if len(free) > 1 and unheaded and name in self.sheets[0].values:
            self.loose.append((name, number, free))
            return
        if pool and number and self.given.setdefault(level_key(pool), number) != number:
            raise Refusal(f"{pool} is given twice. Keep one.")
        if free and not (pool and number and free[0].key in self.given):
            self._set(free[0], name if pool else f"{name} {number}".strip())
        elif not number:
            raise Refusal(f"Give {name} a number, as in “{name} 2”.")

    def _signed_after(self, field: Field, name: str, number: str) -> str:
        """Return a signed number that follows a stat if it is that stat's, and not a bonus."""
        own = field.held(self.sheets[0], {}).get(name) if self.sheets else None
        signed = any(self.roll.file.stats[each].shown == "signed" for each in field.groups)
        if own is None or (own == int(number) and (signed or not self.bonus)):
            return number
        if self.bonus and self.bonus is not field and not signed:
            self._set(self.bonus, number)
            return ""
        add = f"{name}, {number} to add it" if self.bonus else "the name of a bonus"
        raise Refusal(
            f"Does {number} replace the sheet's {name}, or add to it? Write {name}={number} "
            f"to replace it, or {add}."
        )

    def _read_new_name(self, fields: list[Field]) -> bool:
        """Give a name that nothing lists, with any number, to the first input that takes such."""
        word = self.pieces[0]
        if self.strict or not fields or not word[0].isalpha() or word[1:].isdecimal():
            return False
        if any(words.is_slip(word, each) for each in self.known):
            return False
        del self.pieces[0]
        self._skip("=:")
        self.given[fields[0].key] = f"{word} {self._number()}".strip()
        return True

    def _starting(self, start: str) -> list[Field]:
        """Return the inputs whose names start so, or the one that is called so."""
        start, fields = words.key(start), self.roll.fields
        fitting = [each for each in fields if words.key(each.name).startswith(start)]
        fitting = [each for each in fitting if words.key(each.name) == start] or fitting
        return [each for each in fitting if not each.rules.choices] or fitting

    def _read_short_form(self) -> bool:
        """Read `a2` or `b-1` as a number for the only input whose name starts so."""
        found = _SHORT_FORM.fullmatch(self.pieces[0])
        sized = any(each.sides and each.sides.names for each in self.roll.rules.dice.values())
        if not found or (found[1].lower() == "d" and sized):  # d8 is a die there
            return False
        if len(fitting := self._starting(found[1])) > 1:
            meant = words.comma_list((f"{each.name} {found[2]}" for each in fitting), "or")
            raise Refusal(
                f"{words.quoted(found[0])} could mean more than one thing. Write {meant}."
            )
        if fitting:
            del self.pieces[0]
            self._set(fitting[0], found[2].removesuffix("%"))
        return bool(fitting)

    def _read_number(self, free: list[Field]) -> bool:
        """Read a number with no name before it: `2 boosts`, a signed bonus, or the one needed."""
        word, following = self.pieces[0], "".join(self.pieces[1:2])
        named = self._starting(following) if len(following) > 2 else []
        lone = len(self.pieces) < 3 or not re.match(r"[=:]|[+-]?\d", self.pieces[2])
        if word.isdecimal() and len(named) == 1 and lone and named[0] in free:
            del self.pieces[:2]
            self._set(named[0], word)
            return True
        spoken_for = [field for *_, fields in self.loose for field in fields]
        usable = [e for e in free if not e.rules.reads.startswith(SHEET) and e not in spoken_for]
        needed = [each for each in usable if not isinstance(each.rules.default, int)]
        lacks_stat = any(e.groups and not e.has_default for e in needed)
        if word[0] in "+-" and self.bonus in free and not lacks_stat:
            needed = [self.bonus]
        chosen = needed or (usable if len(usable) == 1 else [])
        if chosen and (number := self._number()):
            self.given[chosen[0].key] = number
            return True
        return False

    def _read_table_talk(self, free: list[Field]) -> bool:
        """Read what people say round the inputs: `vs 15`, `with advantage`, `+1d4`."""
        word = self.pieces[0]
        if (die := _ONE_DIE.fullmatch(word)) and word != (plain := die[1] + die[2].lower()):
            self.pieces[0] = plain
            return True
        opposed = [e for e in free if e.rules.optional or e.rules.gm or e.name.lower() in _AGAINST]
        if opposed and word.lower() in _AGAINST:
            del self.pieces[0]
            self._skip(_AGAINST)
            self._read_input(opposed[0])
            return True
        return self._skip(_FILLERS)

    def _read_unknown(self) -> None:
        """Read a piece that is no known name."""
        free = [e for e in self.roll.fields if not (e.rules.choices or e.key in self.given)]
        if self._read_short_form() or self._read_number(free) or self._read_table_talk(free):
            return
        word = self.pieces[0]
        joined = _SHORT_FORM.fullmatch(word)
        whole = words.completed(joined[1] if joined else word, self.known)
        if whole and _PIECES.findall(whole)[0] != word:
            self.pieces[:1] = [*_PIECES.findall(whole), *([joined[2]] if joined else ())]
            return
        if self._read_new_name([each for each in free if each.is_open]):
            return
        inputs = words.comma_list(each.name for each in self.roll.fields) or "none"
        advice = words.suggestion(word, self.known) or f" It takes {inputs}."
        groups = [group for each in self.roll.fields for group in each.groups]
        if groups and any(words.find(word, sheet.values) for sheet in self.sheets[:1]):
            advice = f" To roll it, list it on the sheet under the heading {groups[0]}."
        raise Refusal(f"I don't know what {words.quoted(word)} is in {self.roll.title}.{advice}")


def _besides_default(field: Field) -> list[str]:
    return [each for each in field.names or field.numbers if each != str(field.rules.default)]


def _spelling(pieces: list[str]) -> str:
    return words.key(" ".join(pieces).replace("_", " "))


def _example(field: Field) -> str:
    return next(iter(field.names), str(field.rules.span[-1]))


def read(
    roll: FileRoll,
    sheets: list[Sheet],
    text: str,
    clocks: Sequence[str] = (),
    *,
    strict: bool = False,
) -> dict[str, str]:
    """Return the values that a text gives for a roll's options. `sheets` may add stats.

    If `strict`, no input takes a name that nothing lists.
    """
    parser = _Parser(roll, sheets, clocks, text, strict=strict)
    try:
        return parser.read()
    except Refusal as refusal:
        raise Unread(refusal, len(parser.pieces)) from None
