"""A roll's inputs on its card: their options, their numbers, and the menus that ask for them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bot.engine import Item, Menu, Question
from bot.engine.menus import MOST_ITEMS
from bot.features.challenges.options import Choices, Option, whole
from bot.features.challenges.setup import Setup
from bot.storage.records import Challenge, Mark
from rules import Refusal, limits, words
from rules.game_files import stats
from rules.game_files.keys import SHEET, TARGET
from rules.game_files.model import GameFile
from rules.game_files.rolls import Input
from rules.sheets.model import Sheet

_SHORT_MENU = 11


def short_names(names: Iterable[str]) -> dict[str, str]:
    """Return names such as `Fighting (Brawl)` by the key of either half that no other shares."""
    halves = [(half, e) for e in names if e.endswith(")") for half in e[:-1].split(" (", 1)]
    shared = Counter(words.key(half) for half, _ in set(halves))
    return {words.key(half): name for half, name in halves if shared[words.key(half)] == 1}


class Taken(NamedTuple):
    number: int
    name: str = ""
    """The stat, the pool or the choice that it came from."""
    mark: Mark | None = None
    key: str = ""
    """The choice that gave the number, if that isn't the one that gave the name."""
    loose: bool = False
    """Neither the file nor a heading on the sheet says that the name belongs to this input."""
    unsaid: bool = False
    """The number is the game's usual one, or from a sheet that players may not read."""


@dataclass(frozen=True)
class Field:
    """One input. A card keeps it as `Risky`, `2`, `Bold` or `Bold 2`."""

    file: GameFile
    name: str
    rules: Input

    @property
    def key(self) -> str:
        """The mark keeps it apart from the card's own keys, such as `scene`."""
        return f"{self.name}_"

    @property
    def number_key(self) -> str:
        """For the number of a stat that the sheet doesn't give."""
        return f"{self.name}#"

    @property
    def label(self) -> str:
        spaced = self.name.removeprefix(SHEET).replace(TARGET, "target's ").replace(".max", " max")
        spaced = spaced.replace("_", " ").strip() or self.name
        return spaced[0].upper() + spaced[1:]

    @cached_property
    def names(self) -> list[str]:
        """The choices, or the stats and pools, that the file gives it."""
        named = isinstance(self.rules.default, str) and not self.rules.reads
        default = [str(self.rules.default)] if named else []
        listed = (*self.rules.choices, *self.rules.ladder, *self.file.stats_for(self.rules))
        return [*dict.fromkeys([*listed, *default])]

    @property
    def has_default(self) -> bool:
        return self.rules.default is not None or self.rules.optional

    @property
    def reads_clock(self) -> bool:
        return self.file.reads_clock(self.rules)

    @property
    def groups(self) -> list[str]:
        return [each for each in self.rules.sources if each in self.file.stats]

    @property
    def numbers(self) -> list[str]:
        """Those that it takes, if one menu holds them."""
        few = not self.rules.choices and len(self.rules.span) <= MOST_ITEMS
        return [*map(str, self.rules.span)] if few else []

    @property
    def _span(self) -> str:
        return f"{self.rules.span[0]:,} to {self.rules.span[-1]:,}"

    def options(self) -> dict[str, Option[str | None] | Option[int | None]]:
        rules, offers = self.rules, self.names or ([] if self._is_seldom_set else self.numbers)
        main = Option[str | None](
            self.label,
            self.read,
            "" if not self.groups and 0 < len(offers) <= MOST_ITEMS else self._hint(),
            offers,
            usual=str(rules.default)
            if rules.gm and rules.default is not None and not rules.reads
            else "",
            stakes=self.name != rules.reads,
            players_own=not rules.gm,
            gm_only=rules.gm,
            may_wait=rules.optional,
        )
        found: dict[str, Option[str | None] | Option[int | None]] = {self.key: main}
        found[self.number_key] = whole(self.label, rules.span[0], rules.span[-1])
        for key, option in found.items():
            option.key = key
        return found

    @property
    def _is_seldom_set(self) -> bool:
        """Return True for a number with a default, for which Edit is quicker than a long menu."""
        return self.has_default and len(self.rules.span) > _SHORT_MENU

    def _hint(self) -> str:
        if self.rules.choices:
            return ", ".join(self.names)
        source = "a clock's" if self.reads_clock else "a stat's"
        return self._span + (f", or {source} name" if self.rules.sources else "")

    def read(self, typed: str) -> str:
        typed = words.prose(typed, self.label, 2 * limits.NAME)
        if found := words.find(typed, self.names):
            return found
        typed = re.sub(r"\bd(?=\d+$)", "", typed.removesuffix("%"))
        if self.rules.choices:
            same = [k for k, v in self.rules.choices.items() if v == words.as_number(typed)]
            return same[0] if len(same) == 1 else words.choose(typed, self.names, self.label)
        name, number = words.name_and_number(typed)
        if name and not (self.groups or self.reads_clock or words.find(name, self.names)):
            advice = words.suggestion(name, self.names)
            raise Refusal(f"{self.label} takes {self._hint()}, not {words.quoted(typed)}.{advice}")
        if number is not None and self.rules.gm:
            self._require_in_range(number)
        return f"{words.find(name, self.names) or name} {'' if number is None else number}".strip()

    def _require_in_range(self, number: int) -> None:
        limits.within(number, self.rules.span[0], self.rules.span[-1], self.label)

    def held(self, sheet: Sheet | None, pools: Mapping[str, int]) -> dict[str, int]:
        """Return the numbers that it could be picked from."""
        own = self.grouped(sheet)
        if sheet and self.is_open and not (own and self._shares_loose):
            loose = stats.loose(self.file, sheet).items()
            own |= {name: n for name, n in loose if n in self.rules.span and name not in own}
        return own | self.rules.ladder | {k: level for k, level in pools.items() if k in self.names}

    def grouped(self, sheet: Sheet | None) -> dict[str, int]:
        """Return the stats of its groups, each from the last group that has it."""
        if sheet is None:
            return {}
        found = {name: sheet.number(name) for name in self.names if name in sheet.values}
        for group in self.groups:
            found |= stats.of_group(self.file, sheet, group)
        return found

    def _written(self, number: int) -> str:
        shown = self.file.stats[self.groups[0]].shown if self.groups else None
        return (
            f"{number:+}" if shown == "signed" else f"d{number}" if shown == "die" else str(number)
        )

    @property
    def is_open(self) -> bool:
        """Return True if it takes names that neither the file nor a heading lists."""
        return any(self.file.stats[each].open for each in self.groups)

    @property
    def _shares_loose(self) -> bool:
        return sum(each.open for each in self.file.stats.values()) > 1

    def take(self, setup: Setup[Choices], pools: Mapping[str, int]) -> Taken | None:
        """Its number. Whatever is left to choose is offered, and what is lacking asked for."""
        chosen, default = setup.card.choices.get(self.key), self.rules.default
        if self.rules.reads:
            if found_on_sheet := self._take_from_sheet(setup):
                return found_on_sheet
            default = None
        held = self.held(setup.lead.sheet, pools)
        if self.reads_clock:
            held |= setup.context.clocks
            default = setup.context.own_clock or default
        text = str(next((each for each in (chosen, default) if each is not None), ""))
        left_out = self.rules.optional and not text
        if self.rules.choices:
            return self._take_choice(setup, words.find(text, self.rules.choices), left_out)
        name, number = (text, None) if words.find(text, held) else words.name_and_number(text)
        name = words.find(name, held) or short_names(held).get(words.key(name), name)
        if name and number is None and name not in held:
            self._check_name(setup, name, held)
        found = self._in_range(setup, name, number, held.get(name))
        asked = bool(name) and found is None
        if asked:
            found = self._take_number_of(setup, name, held)
        else:
            self._offer(setup, held, name, found)
            if found is None and not left_out:
                setup.questions.append(Question(self.key, self.label, self._hint()))
        if found is None:
            return None
        overrules = bool(self.rules.sources and chosen) and found != held.get(name)
        typed = setup.lead.sheet and (overrules or self._on_sheet(setup) not in (None, found))
        loose = self.is_open and name not in (*self.names, *self.grouped(setup.lead.sheet))
        loose |= name in self.rules.ladder
        return Taken(found, name, "typed" if typed else None, self.number_key * asked, loose)

    def _take_from_sheet(self, setup: Setup[Choices]) -> Taken | None:
        """Return the number on a sheet that is its default, unless one was given in its place."""
        card, read, aim = setup.card, self._on_sheet(setup), setup.context.aim
        aimed = self.rules.reads.startswith(TARGET)
        if (
            aimed
            and aim
            and read is not None
            and self.key in card.choices
            and not self._is_gms(card)
        ):
            setup.drop(
                self.key,
                f"{aim.sheet.name}'s own {self.label} counts. A GM can change it in Terms.",
            )
        if read is None or self.key in card.choices:
            return None
        usual = stats.constant(self.file, self.file.number_named(self.rules.reads) or "")
        return Taken(read, unsaid=read == usual or not (aimed or setup.may_list(setup.lead)))

    def _is_gms(self, card: Challenge) -> bool:
        return self.key in card.locked or (card.cleared and self.key in card.given)

    def is_secret(self, setup: Setup[Choices]) -> bool:
        """Return True if its number is a foe's, unless a player has had to type it."""
        aim, typed = setup.context.aim, self.key in setup.card.choices
        aimed = self.rules.reads.startswith(TARGET) and aim and aim.secret
        return bool(aimed and (not typed or self._is_gms(setup.card)))

    def damage(self, sheet: Sheet | None, name: str) -> str:
        """Return the damage dice of the entry that it was picked from, if that has any."""
        groups = (each for each in self.groups if self.file.stats[each].damage)
        entries = (sheet.entry(each, name) for each in groups) if sheet and name else ()
        return next((each.tags[0] for each in entries if each and each.tags), "")

    def _on_sheet(self, setup: Setup[Choices]) -> int | None:
        """Return the number that is its default, if the sheet that it reads gives one in range."""
        if not (name := self.file.number_named(self.rules.reads)):
            return None
        aim = setup.context.aim
        sheet = setup.lead.sheet if self.rules.reads.startswith(SHEET) else aim and aim.sheet
        number = stats.number(self.file, sheet, name) if sheet else stats.constant(self.file, name)
        return number if number is not None and number in self.rules.span else None

    def _take_choice(self, setup: Setup[Choices], name: str | None, left_out: bool) -> Taken | None:
        items = [self._item(key, n, key == name) for key, n in self.rules.choices.items()]
        if self._is_unchosen(setup, name is not None):
            setup.menus.append(Menu(self.key, self.label, items))
        if name is None and not left_out:
            few = items if len(items) <= MOST_ITEMS else ()
            setup.questions.append(Question(self.key, self.label, self._hint(), items=few))
        return None if name is None else Taken(self.rules.choices[name], name)

    def _take_number_of(
        self, setup: Setup[Choices], name: str, held: Mapping[str, int]
    ) -> int | None:
        """For a stat that the sheet doesn't give: the name stays, and its number is asked for."""
        given = setup.card.choices.get(self.number_key)
        number = given if isinstance(given, int) and given in self.rules.span else None
        if self._lists(setup, held) and self._is_unchosen(setup, number is not None):
            self._offer(setup, held, name, number)
        elif self.numbers:
            levels = [Item(f"{name} {n}", n, n == str(number)) for n in self.numbers]
            setup.menus.append(Menu(self.number_key, f"{name}'s number", levels))
        if number is None:
            setup.questions.append(Question(self.number_key, f"The number of {name}", self._span))
        return number

    def _in_range(
        self, setup: Setup[Choices], name: str, typed: int | None, held: int | None
    ) -> int | None:
        number, card = held if typed is None else typed, setup.card
        if number is None or number in self.rules.span:
            return number
        if card.roll or (typed is not None and (card.call or self.key in card.locked)):
            self._require_in_range(number)
        secret = setup.lead.npc and typed is None
        shown = "" if secret else f", and {name or 'it'} is {number:,}"
        setup.note(f"{self.label} goes from {self._span}{shown}.")
        return None

    def _check_name(self, setup: Setup[Choices], name: str, held: Mapping[str, int]) -> None:
        near = words.suggestion(name, [*self.names, *held])
        if near and name not in self.names and self.key not in setup.card.locked:
            setup.drop(self.key, f"{setup.lead.name} has no {words.quoted(name)}.{near}")

    def _is_unchosen(self, setup: Setup[Choices], answered: bool) -> bool:
        """Whether the player is still to choose it."""
        card = setup.card
        return not (
            self.rules.gm or self.key in card.locked or (self.key in card.given and answered)
        )

    def _lists(self, setup: Setup[Choices], held: Mapping[str, int]) -> bool:
        if not (self.groups or self.file.pools_for(self.rules)):
            return bool(held and (self.reads_clock or self.rules.ladder))
        return bool(held and setup.may_list(setup.lead))

    def _offer(
        self, setup: Setup[Choices], held: Mapping[str, int], name: str, number: int | None
    ) -> None:
        """Add one menu at most, of the stats or the numbers that it can be."""
        rules = self.rules
        # What helpers pay for is theirs to give.
        needless = self._is_seldom_set or (bool(rules.helper) and self.has_default)
        items = [] if needless else [self._item("", int(n), n == str(number)) for n in self.numbers]
        if self._lists(setup, held):
            items = [self._item(k, n, k == name and number is not None) for k, n in held.items()]
            items += [self._item("", int(n), not name and n == str(number)) for n in self._extra()]
        if (
            items
            and self._is_unchosen(setup, number is not None)
            and (self.rules.sources or self.rules.ladder or not name)
        ):
            setup.menus.append(Menu(self.key, self.label, items))

    def _extra(self) -> list[str]:
        """Beside the stats, the way back to a default that is a number."""
        return [str(self.rules.default)] if isinstance(self.rules.default, int) else []

    def _item(self, name: str, number: int, chosen: bool) -> Item:
        label = f"{self.label}: {name or number}" if self.rules.choices or not name else ""
        label = f"{self.label}: {name} {number}" if name in self.rules.ladder else label
        cost = ", ".join(
            f"{pool} {by * number:+}" for pool, by in self.rules.each.items() if number
        )
        return Item(label or f"{name} {self._written(number)}", name or str(number), chosen, cost)

    def term(self, taken: Taken) -> str:
        """What the card says of it. Nothing, of a default that adds nothing."""
        rules = self.rules
        if taken.unsaid or (
            not taken.number
            and rules.default in (0, taken.name)
            and not (rules.gm or rules.sources)
        ):
            return ""
        if rules.choices:
            return f"{self.label}: {taken.name}"
        if taken.name and taken.loose:
            return f"{self.label}: {taken.name} {self._written(taken.number)}"
        return f"{taken.name or self.label} {self._written(taken.number)}"
