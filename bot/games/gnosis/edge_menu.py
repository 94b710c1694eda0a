"""Edges before the roll: which could apply, what each would do, and paying for the chosen."""

from collections.abc import Sequence

from bot.engine import Item, Menu
from bot.features.challenges.setup import Setup
from bot.games.gnosis import dice_text, edges, marks, recovery, strategy, terms
from bot.games.gnosis.choices import Choices
from bot.games.gnosis.edges import Edge
from bot.games.gnosis.terms import PAIN_DIE, Boons
from bot.storage.records import Adjust
from rules import words
from rules.games.gnosis import effects
from rules.games.gnosis.opposition import PAIN_KEPT
from rules.games.gnosis.sheet import TOP_TIER

_MOST_POINTS = 2 * TOP_TIER
_MOST_WEIGHED = 40
"""Each Edge on offer takes a count of its odds."""


def take(setup: Setup[Choices], boons: Boons) -> list[Edge]:
    """Return the chosen Edges that can be used, and put them and their costs on the card."""
    taken, idle = list[Edge](), list[Edge]()
    # A trade gives up dice that other Edges may have brought.
    for text, edge in sorted(edges.typed(setup), key=lambda e: bool(e[1] and e[1].kind == "trade")):
        why = _why_not(setup, boons, taken, edge) if edge else _unknown(setup, text)
        if why or edge is None:
            setup.dropped.append(why)
            # A soak comes back if terms that were mended to Safe are mended again.
            idle += [edge] if edge and edge.kind == "soak" and setup.card.roll else []
            continue
        taken.append(edge)
        _pay(setup, edge)
    setup.choices.edge = "\n".join(each.choice for each in (*taken, *idle)) or None
    return taken


def _unknown(setup: Setup[Choices], text: str) -> str:
    if " @" in text:
        return "An Edge has left the card with its Hero."
    near = words.suggestion(text, (each.name for each in edges.held(setup)))
    return f"{setup.lead.name} has no Edge {words.quoted(text)}.{near}"


def _pay(setup: Setup[Choices], edge: Edge) -> None:
    price, plan = edge.price(setup.choices), setup.plan
    facts = (str(edge.pattern), f"{price} Favor" if price else "Favor waived")
    setup.term(f"Edge: {edge} ({', '.join(filter(None, facts))})")
    plan.costs += edge.costs(setup.choices)
    if edge.kind == "rally":
        plan.costs.append(Adjust(seat=0, pool=marks.RALLY + setup.context.part_of, by=1))
    elif edge.kind == "ignore":
        plan.costs.append(Adjust(seat=0, pool=marks.ignoring(edge.pattern.harm), by=1))
        setup.note(f"When the scene ends, {setup.lead.name} takes 1 more of {edge.pattern.harm}.")
    elif edge.kind == PAIN_DIE:
        plan.lasting.append(PAIN_DIE)
    elif not edge.kind:
        setup.note(f"The table applies {edge.name}.")


def _why_not(setup: Setup[Choices], boons: Boons, taken: Sequence[Edge], edge: Edge) -> str:
    if any(each.value == edge.value for each in taken):
        return f"{edge.name} works once on a roll. Pick one way to use it."
    if edge.lacks_boon(boons):
        return f"{edge.name} works only when {edge.pattern.boon} is in the strategy."
    if need := _lacking(setup, boons, taken, edge):
        return f"{edge.name} needs {need}."
    if (price := edge.price(setup.choices)) > strategy.favor_left(setup, edge.seat):
        name = setup.members[edge.seat].name
        return f"{edge.name} takes {price} Favor, and {name} hasn't that much left."
    return ""


def _lacking(setup: Setup[Choices], boons: Boons, taken: Sequence[Edge], edge: Edge) -> str:
    """Return what an Edge's pattern needs and this roll doesn't have, or ""."""
    lead, harm, kinds = setup.lead, edge.pattern.harm, [each.kind for each in taken]
    match edge.kind:
        case "rally":
            failed = marks.FAILED + setup.context.part_of in lead.marks
            fits = failed and not (edge.seat or terms.rally(setup) or edge.kind in kinds)
            return "" if fits else "its Hero to have just failed at this clock or standing call"
        case "trade":
            place = edge.place_of_boon(boons) or 0
            left = terms.attribute_roll(terms.rule_of(setup, boons, taken)).attributes[place]
            fits = edge.points <= min(terms.tiers(boons, taken)[place], left.advantage)
            dice = words.counted(edge.points, "die", "dice")
            return "" if fits else f"{dice} of that Boon to give up"
        case "soak":
            return "" if effects.RISKS[terms.risk(setup, taken)] else "a roll that can do harm"
        case "ignore":
            hurt = not lead.sheet or lead.sheet.number(harm) > 0
            fits = hurt and not (edge.seat or terms.ignores(setup, taken, harm))
            return "" if fits else f"its Hero to roll with {harm} that they don't ignore yet"
        case "recover":
            return recovery.lacking(setup, edge, again=edge.kind in kinds)
        case "pain die":
            fresh = PAIN_DIE not in (*kinds, *setup.context.inherited)
            fits = fresh and terms.opposition(setup, taken).pain > PAIN_KEPT
            return "" if fits else f"more than {PAIN_KEPT} Pain dice, and works once in a challenge"
        case "pain total":
            return "" if terms.opposition(setup, taken).pain else "a Pain Pool"
    return ""


def offer(setup: Setup[Choices], boons: Boons, taken: list[Edge]) -> None:
    """Add a menu of the Edges that would do something."""
    if setup.unsealed or "edge" in setup.card.locked:
        return
    values = {each.value for each in taken}
    unused = [edge for edge in edges.visible(setup) if edge.value not in values]
    ways = [way for edge in unused for way in edges.with_points(edge, _MOST_POINTS)]
    usable = [each for each in ways if not _why_not(setup, boons, taken, each)][:_MOST_WEIGHED]
    items = []
    for edge in (*taken, *usable):
        others = [each for each in taken if each is not edge]
        gain = _gain(setup, boons, others, edge)
        if gain or edge in taken:
            label, detail = f"{edge}: {gain or 'no use here'}", edge.detail(setup.choices)
            items.append(Item(label, edge.choice, edge in taken, detail, seat=edge.seat))
    if items:
        setup.menus.append(Menu("edge", "An Edge", items, many=True))


def _gain(setup: Setup[Choices], boons: Boons, others: list[Edge], edge: Edge) -> str:
    if edge.kind == "soak":
        return f"1 less {effects.RISKS[terms.risk(setup, others)]}"
    if edge.kind == "recover":
        return f"a roll to recover from {edge.pattern.harm}"
    if not edge.kind:
        return "the table applies it"
    without, used = (terms.rule_of(setup, boons, each) for each in (others, [*others, edge]))
    if terms.is_taken_out(without):
        return "" if terms.is_taken_out(used) else "not taken out"
    return dice_text.odds_change(without, used)
