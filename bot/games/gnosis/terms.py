"""The terms of an Attribute Roll, as its strategy and its Edges make them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.challenges.setup import SCENE, Setup
from bot.games.gnosis import marks
from bot.games.gnosis.choices import Choices
from bot.games.gnosis.edges import Edge
from bot.games.gnosis.strategy import Boon
from rules.games.gnosis import challenge, effects
from rules.games.gnosis.challenge import Attribute, Bend, Challenge, Maneuver
from rules.games.gnosis.opposition import PAIN_KEPT, RECOVERY_TARGET, Opposition, read_opposition
from rules.games.gnosis.sheet import ATTRIBUTES, LASTING_HARM, USUAL_DICE

Rule = Challenge | Maneuver
Boons = Sequence[Boon | None]
PAIN_DIE = "pain die"


def attribute_roll(rule: Rule) -> Challenge:
    return rule.roll if isinstance(rule, Maneuver) else rule


def recovering(setup: Setup[Choices], edges: Sequence[Edge]) -> str:
    """Return the harm that the roll is to remove, if it is a recovery."""
    by_edge = (each.pattern.harm for each in edges if each.kind == "recover")
    return setup.choices.recover or next(by_edge, "")


def risk(setup: Setup[Choices], edges: Sequence[Edge]) -> str:
    return "Safe" if recovering(setup, edges) else setup.choices.usual_risk


def opposition(setup: Setup[Choices], edges: Sequence[Edge]) -> Opposition:
    if harm := recovering(setup, edges):
        return Opposition(static=RECOVERY_TARGET[harm])
    if setup.choices.maneuver:
        return challenge.MANEUVER_TARGET
    against = read_opposition(setup.choices.opposition or str(PAIN_KEPT))
    fewer = PAIN_DIE in (*setup.context.inherited, *(each.kind for each in edges))
    if fewer and against.pain > PAIN_KEPT:
        return replace(against, pain=against.pain - 1)
    return against


def rally(setup: Setup[Choices]) -> int:
    """Return the levels that the roller has from a rally that is already under way."""
    return setup.lead.marks.get(marks.RALLY + setup.context.part_of, 0)


def ignores(setup: Setup[Choices], edges: Sequence[Edge], harm: str) -> bool:
    now = any(each.kind == "ignore" and each.pattern.harm == harm for each in edges)
    return now or marks.ignoring(harm) in setup.lead.marks


def disadvantages(setup: Setup[Choices], edges: Sequence[Edge]) -> list[tuple[str, int, str]]:
    """Return each source of disadvantage, its levels, and the option that it came from."""
    sheet = setup.lead.sheet
    sources = [("Disadvantage", setup.choices.disadvantage or 0, "disadvantage")]
    felt = (harm for harm in LASTING_HARM if not ignores(setup, edges, harm))
    sources += [(harm, sheet.number(harm), "") for harm in felt if sheet]
    sources += [(each.name, -each.amount, SCENE) for each in setup.applied if each.trouble]
    return [each for each in sources if each[1]]


def is_taken_out(rule: Rule) -> bool:
    return challenge.taken_out(attribute_roll(rule).attributes)


def tiers(boons: Boons, edges: Sequence[Edge]) -> list[int]:
    doubled = {each.place_of_boon(boons) for each in edges if each.kind == "double"}
    return [each.tier * (2 if n in doubled else 1) if each else 0 for n, each in enumerate(boons)]


def bend_of(edge: Edge) -> Bend | None:
    """Return how an Edge changes the reading of the dice, if it also works after the roll."""
    if edge.kind == "floor":
        return Bend("floor", ATTRIBUTES.index(edge.pattern.attribute))
    if edge.kind == "pain total":
        return Bend("pain total", points=edge.points)
    return {"upgrade": Bend("upgrade"), "soften": Bend("soften")}.get(edge.kind)


def rule_of(setup: Setup[Choices], boons: Boons, edges: Sequence[Edge]) -> Rule:
    sheet, choices = setup.lead.sheet, setup.choices
    sides = [sheet.number(name) for name in ATTRIBUTES] if sheet else USUAL_DICE
    on_each = rally(setup) + sum(each.kind in ("all +1", "rally") for each in edges)
    own = [Attribute(die, n + on_each) for die, n in zip(sides, tiers(boons, edges), strict=True)]
    against = sum(levels for _, levels, _ in disadvantages(setup, edges))
    attributes = list(challenge.with_disadvantage(own, against))
    bends = [bend for each in edges if (bend := bend_of(each))]
    for each in edges:
        if each.kind == "trade" and (place := each.place_of_boon(boons)) is not None:
            attributes[place] = Attribute(sides[place], attributes[place].advantage - each.points)
            bends.append(Bend("trade", place, each.points))
    critical = int(challenge.CRITICAL_MARGIN.of(setup.settings))
    scale = choices.scale or effects.USUAL_SCALE
    rule = Challenge(tuple(attributes), opposition(setup, edges), scale, critical, tuple(bends))
    return Maneuver(rule) if choices.maneuver else rule
