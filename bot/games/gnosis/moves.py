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
from bot.games.gnosis.judging import EDGE, REROLL, SACRIFICE, MoveKey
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
    settled = any(each.word == SACRIFICE for each in judging.moves_made(roll))
    return [each for each in found if not (settled and each.replaces)]


def _edges(setup: Setup[Choices], rule: Rule, roll: Roll) -> Iterator[Move]:
    held = edges.visible(setup)
    if not held or not roll.verdict:
        return
    boons = strategy.in_strategy(setup)
    used = {each.value for each in (*edges.chosen(setup), *_used_after_roll(setup, roll))}
    gains: dict[object, str] = {}  # Edges of one pattern and one Hero do the same
    choices, pain = setup.choices, terms.attribute_roll(rule).opposition.pain
    for edge in held[:_MOST_WEIGHED]:
        fits = edge.kind in _AFTER_THE_DICE and (pain or edge.kind != "pain total")
        if not fits or edge.value in used or edge.lacks_boon(boons):
            continue
        seen = {""}
        place = [each for each in held if each.seat == edge.seat].index(edge)
        for way in edges.with_points(edge, SCHEMA.pools[FAVOR].high + choices.waived):
            bend = terms.bend_of(way)
            key = str(MoveKey(EDGE, way.seat, place, way.kind, bend, choices.waived))
            alike = (way.seat, way.kind, bend)
            if way.kind and alike not in gains:
                after = roll.model_copy(update={"moves": [*roll.moves, key]})
                gains[alike] = _gain(roll.verdict, judging.verdict(setup, rule, after))
            gain = gains.get(alike, "the table applies it")
            if gain not in seen:  # more Favor for the same result is no offer
                seen.add(gain)
                yield Move(
                    key,
                    f"{way}: {gain}",
                    costs=way.costs(choices),
                    hint=way.detail(choices),
                    menu="An Edge",
                    seat=way.seat,
                    replaces=way.kind not in ("", "soak"),
                )


def _gain(now: Verdict, then: Verdict) -> str:
    if now.outcome != then.outcome:
        return f"{judging.outcome_name(now.outcome)} → {judging.outcome_name(then.outcome)}"
    before, after = (sum(e.by for e in judging.harm_in(each)) for each in (now, then))
    return f"{judging.harm_in(now)[0].pool} {before} → {after}" if before != after else ""


def _sacrifices(setup: Setup[Choices], roll: Roll) -> Iterator[Move]:
    for harm in judging.harm_in(roll.verdict) if roll.verdict else ():
        member = setup.members[harm.seat]
        props = member.sheet.entries(PROPS) if member.sheet and setup.may_list(member) else ()
        for place, prop in enumerate(props):
            key = str(MoveKey(SACRIFICE, harm.seat, place))
            if key in roll.moves:
                continue
            favor = Adjust(seat=harm.seat, pool=FAVOR, by=1)
            yield Move(
                key,
                f"Sacrifice {prop.name}",
                costs=[*strategy.use_up(harm.seat, prop.name), favor],
                hint=f"It is destroyed. {member.name} takes 1 less {harm.pool}, and gains 1 Favor.",
                button="Sacrifice",
                seat=harm.seat,
                replaces=False,
                warning=_SACRIFICE_WARNING.format(pool=harm.pool),
            )


def _used_after_roll(setup: Setup[Choices], roll: Roll) -> Iterator[Edge]:
    """Yield the Edges that were used after the dice fell, if their sheets are on record."""
    for made in (each for each in judging.moves_made(roll) if each.word == EDGE):
        own = [each for each in edges.held(setup) if each.seat == made.seat]
        for edge in own[made.place : made.place + 1]:
            yield replace(edge, points=made.bend.points if made.bend else 1)


def account(setup: Setup[Choices], roll: Roll) -> list[str]:
    lines = [
        f"Edge after the roll: {each} ({each.pattern})."
        if each.kind
        else f"Edge after the roll: {each}, which the table applies."
        for each in _used_after_roll(setup, roll)
    ]
    for move in judging.moves_made(roll):
        sheet = setup.members[move.seat].sheet if move.word == SACRIFICE else None
        if sheet:
            lines.append(f"{sheet.name} sacrificed {sheet.entries(PROPS)[move.place].name}.")
    return lines
