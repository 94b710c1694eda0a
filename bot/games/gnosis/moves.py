"""What may follow the dice: a re-roll, an Edge, or a Prop's sacrifice.

A move's key is its word, then a seat and a place on that seat's sheet as it was at the roll.
"""

from collections.abc import Iterator
from dataclasses import replace

from bot.features.challenges.kind import Move
from bot.features.challenges.setup import Setup
from bot.games.gnosis import edges, judging, strategy, terms
from bot.games.gnosis.choices import Choices
from bot.games.gnosis.edges import Edge
from bot.games.gnosis.judging import EDGE, REROLL, SACRIFICE, Made
from bot.games.gnosis.terms import Rule
from bot.storage.records import Adjust, Roll, Verdict
from rules.games.gnosis import SCHEMA, effects
from rules.games.gnosis.sheet import FAVOR, PROPS

_MOST_WEIGHED = 100
_SACRIFICE_WARNING = (
    "The Prop is destroyed, for 1 less {pool} and 1 Favor, and the roll can't be re-rolled after "
    "that. Only a GM can take it back, by voiding the roll."
)
_AFTER_THE_DICE = ("", "floor", "upgrade", "soften", "soak", "pain total")


def moves(setup: Setup[Choices], rule: Rule, roll: Roll) -> list[Move]:
    cost = Adjust(seat=0, pool=FAVOR, by=-effects.REROLL_COST)
    hint = f"Re-roll costs {effects.REROLL_COST} Favor, and the new result stands."
    reroll = [] if REROLL in roll.moves else [Move(REROLL, "Re-roll", costs=[cost], hint=hint)]
    found = [*reroll, *_edges(setup, rule, roll), *_sacrifices(setup, roll)]
    settled = any(each.word == SACRIFICE for each in judging.made(roll))
    return [each for each in found if not (settled and each.replaces)]


def _with(setup: Setup[Choices], rule: Rule, roll: Roll, key: str) -> Verdict:
    return judging.verdict(setup, rule, roll.model_copy(update={"moves": [*roll.moves, key]}))


def _edges(setup: Setup[Choices], rule: Rule, roll: Roll) -> Iterator[Move]:
    held = [each for each in edges.held(setup) if setup.may_list(setup.members[each.seat])]
    if not held or not roll.verdict:
        return
    boons = strategy.in_strategy(setup)
    used = {each.value for each in (*edges.chosen(setup), *used_since(setup, roll))}
    gains: dict[object, str] = {}  # Edges of one pattern and one Hero do the same
    for edge in held[:_MOST_WEIGHED]:
        eased = edge.kind == "pain total" and not terms.attribute_roll(rule).opposition.pain
        if (
            edge.kind not in _AFTER_THE_DICE
            or edge.value in used
            or edge.lacks_boon(boons)
            or eased
        ):
            continue
        seen = {""}
        place = [each for each in held if each.seat == edge.seat].index(edge)
        for way in edges.with_points(edge, SCHEMA.pools[FAVOR].high + setup.choices.waived):
            key = str(
                Made(EDGE, way.seat, place, way.kind, terms.bend_of(way), setup.choices.waived)
            )
            alike = (way.seat, way.kind, terms.bend_of(way))
            if way.kind and alike not in gains:
                gains[alike] = _gain(setup, roll.verdict, _with(setup, rule, roll, key))
            gain = gains.get(alike, "the table applies it")
            if gain not in seen:  # more Favor for the same result is no offer
                seen.add(gain)
                costs, replaces = way.costs(setup.choices), way.kind not in ("", "soak")
                hint = " · ".join(
                    filter(None, (str(way.pattern), f"{way.price(setup.choices) or 'No'} Favor"))
                )
                yield Move(
                    key,
                    f"{way}: {gain}",
                    "plain",
                    costs,
                    hint,
                    menu="An Edge",
                    seat=way.seat,
                    replaces=replaces,
                )


def _gain(setup: Setup[Choices], now: Verdict, then: Verdict) -> str:
    if now.outcome != then.outcome:
        return f"{judging.outcome_name(now.outcome)} → {judging.outcome_name(then.outcome)}"
    before, after = (sum(e.by for e in judging.harm_in(each)) for each in (now, then))
    return f"{judging.harm_in(now)[0].pool} {before} → {after}" if before != after else ""


def _sacrifices(setup: Setup[Choices], roll: Roll) -> Iterator[Move]:
    for harm in judging.harm_in(roll.verdict) if roll.verdict else ():
        member = setup.members[harm.seat]
        props = member.sheet.entries(PROPS) if member.sheet and setup.may_list(member) else ()
        for place, prop in enumerate(props):
            if (key := str(Made(SACRIFICE, harm.seat, place))) not in roll.moves:
                costs = (
                    *strategy.use_up(harm.seat, prop.name),
                    Adjust(seat=harm.seat, pool=FAVOR, by=1),
                )
                hint = (
                    f"It is destroyed. {member.name} takes 1 less {harm.pool}, and gains 1 Favor."
                )
                yield Move(
                    key,
                    f"Sacrifice {prop.name}",
                    "plain",
                    costs,
                    hint,
                    "Sacrifice",
                    seat=harm.seat,
                    replaces=False,
                    warning=_SACRIFICE_WARNING.format(pool=harm.pool),
                )


def used_since(setup: Setup[Choices], roll: Roll) -> Iterator[Edge]:
    """The Edges that were used after the dice fell, as far as their sheets are on record."""
    for made in (each for each in judging.made(roll) if each.word == EDGE):
        own = [each for each in edges.held(setup) if each.seat == made.seat]
        for edge in own[made.place : made.place + 1]:
            yield replace(edge, points=made.bend.points if made.bend else 1)


def account(setup: Setup[Choices], roll: Roll) -> list[str]:
    lines = [
        f"Edge after the roll: {each} ({each.pattern})."
        if each.kind
        else f"Edge after the roll: {each}, which the table applies."
        for each in used_since(setup, roll)
    ]
    given_up = ((e, setup.members[e.seat].sheet) for e in judging.made(roll) if e.word == SACRIFICE)
    return lines + [
        f"{s.name} sacrificed {s.entries(PROPS)[e.place].name}." for e, s in given_up if s
    ]
