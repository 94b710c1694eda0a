"""The moves of a roll from a file: what the card offers, and what comes of a press."""

from collections import Counter

from bot.engine import Item, Menu
from bot.engine.menus import MOST_ITEMS
from bot.features.challenges.kind import Move
from bot.features.challenges.options import Choices
from bot.features.challenges.setup import Setup
from bot.games.from_file.dice_text import RollText, label, odds_text
from bot.games.from_file.pools import Pools, price
from bot.games.from_file.report import Counted, Rule
from bot.storage.records import Roll
from rules import words
from rules.dice import Dice
from rules.game_files import rolls
from rules.game_files.expressions import Expression
from rules.game_files.judging import Pick


def offered(
    text: RollText, pools: Pools, setup: Setup[Choices], rule: Rule, roll: Roll
) -> list[Move]:
    now = roll.model_copy(update={"drift": setup.drift})
    judged, rules, sheet = text.report.judged(rule, now), text.report.rules, setup.lead.sheet

    def is_secret(*expressions: Expression | None) -> bool:
        return not rules.needed_for(*expressions).isdisjoint(rule.secret)

    # A button that came and went with a foe's number would give that number away.
    barred = [each for each in judged.barred if is_secret(each[0].when)] if rule.secret else []
    in_order = sorted([*judged.moves, *barred], key=lambda each: rules.moves.index(each[0]))
    open_moves = [each for each in in_order if each[0].after or not roll.paid_after]
    found = []
    judging = [move for move, _ in open_moves if not move.after]
    gains = dict(
        zip((e.key for e in judging), text.report.counted(rule, now, judging), strict=True)
    )
    # A cost can be made of a pool's level.
    is_foes = bool(sheet) and not setup.may_list(setup.lead)
    for move, changes in open_moves:
        costs, gain = pools.steps(changes, dict(rule.picked)), gains.get(move.key, Counted())
        hides_cost = is_foes or is_secret(*move.cost.values())
        if hides_cost and sheet and not pools.are_on(sheet, move.cost):
            continue
        said = move.name + ("" if hides_cost else price(costs))
        said += f" takes {_named(text, rule, roll, move, gain.pick)}" if gain.pick else ""
        said += f": {odds}" if (odds := odds_text(gain)) else ""
        found.append(
            Move(
                move.key,
                move.name,
                costs=costs,
                hint="" if said == move.name else f"{said}.",
                explains=True,
                hides_cost=hides_cost,
                barred=(move, changes) in barred,
                replaces=not move.after,
                after=move.after,
                dice=_menu(text, rule, roll, move) if move.choose else None,
                picked=[_value(roll, *each) for each in gain.pick],
            )
        )
    return found


def _value(roll: Roll, group: str, place: int) -> str:
    """Return a die's value in a menu, which means nothing once another move has been made."""
    return f"{len(roll.moves)} {group} {place}"


def _die(text: RollText, rule: Rule, roll: Roll, move: rolls.Move, group: str, place: int) -> str:
    lying = text.report.judged(rule, roll).dice
    face = text.face_text(group, lying[group][place][0].face)
    several = sum(bool(lying[key]) for key in move.reroll) > 1
    return f"{label(group)} {face}" if several else face


def _named(text: RollText, rule: Rule, roll: Roll, move: rolls.Move, pick: Pick) -> str:
    return words.comma_list(_die(text, rule, roll, move, *each) for each in pick)


def _menu(text: RollText, rule: Rule, roll: Roll, move: rolls.Move) -> Menu:
    most, seen, items = move.choose or 0, Counter[str](), []
    allowed = text.report.terms(rule).allowed(move, roll.faces)
    for group, place in allowed:
        seen[name := _die(text, rule, roll, move, group, place)] += 1
        if len(allowed) <= MOST_ITEMS or seen[name] <= most:
            items.append((seen[name], Item(name, _value(roll, group, place))))
    if len(items) > MOST_ITEMS:  # one of each kind comes before the second of any
        items.sort(key=lambda each: each[0])
    prompt = f"{move.name}: pick up to {words.counted(most, 'die', 'dice')}"
    listed = [item for _, item in items[:MOST_ITEMS]]
    return Menu(move.key, prompt, listed, many=True, action="move-dice", most=most)


def make(text: RollText, chosen: Move, rule: Rule, roll: Roll, dice: Dice) -> None:
    """Throw a move's dice, and put them on the roll."""
    report = text.report
    move = next(each for each in report.rules.moves if each.key == chosen.key)
    terms = report.terms(rule, roll)
    allowed = terms.allowed(move, roll.faces)
    pick = tuple(e for e in allowed if _value(roll, *e) in chosen.picked) if move.choose else None
    roll.faces, roll.latest, roll.stood = terms.play(move, roll.faces, roll.moves, dice, pick)


def account(text: RollText, rule: Rule, roll: Roll) -> list[str]:
    """Return the card's lines on the moves that were made."""
    uses = ((each.name, roll.moves.count(each.key)) for each in text.report.rules.moves)
    made = [name + (f" ×{count}" if count > 1 else "") for name, count in uses if count]
    if not roll.stood:
        return [f"After the roll: {', '.join(made)}."] if made else []
    groups = (each for each in text.thrown(rule, roll.latest) if each.faces)
    threw = "; ".join(f"{label(e.name)} {', '.join(map(str, e.shown or e.faces))}" for e in groups)
    return [f"After the roll: {', '.join(made)}. It threw {threw}, so the earlier dice stand."]
