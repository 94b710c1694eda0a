"""Act: a private menu of attacks and one of targets, and the roll that picking both makes."""

from bot.engine import Context, Item, Menu, Note, Press, View, drafts, menus
from bot.features.challenges import opening
from bot.features.challenges.kind import ChallengeKind
from bot.features.dice import actions as dice
from bot.features.fights import roster
from bot.features.fights.records import Fight
from bot.features.fights.roster import Standing
from bot.features.fights.views import Acting
from bot.storage.records import Draft, Request, SavedDice
from rules import Refusal, words
from rules.sheets import stat_line

_DRAFT = "attack"
_MOST_ATTACKS = 25
Attack = Request | SavedDice


def act(ctx: Context, press: Press) -> View:
    fight = roster.pressed(ctx, press.id)
    standing = roster.everyone(ctx, fight)
    if press.arg:
        ctx.require_gm("act for another")
        actors = [each for each in standing if str(each.id) == press.arg]
    elif ctx.is_gm:
        waiting = roster.waiting(ctx, fight, standing)
        able = [e for e in standing if e.foe and not (e.is_down or e.combatant.hidden)]
        actors = [each for each in waiting if each.foe] or waiting or able
    else:
        actors = [e for e in standing if e.combatant.owner_id == ctx.actor.user_id and not e.foe]
    if not actors:
        raise Refusal("You have nobody in this fight. Press Join first.")
    if not _attacks(ctx, actors):
        raise Refusal(
            f"I find no attack on {actors[0].name}'s sheet. Roll as usual, and then press Apply "
            "on a /roll, or use /fight damage."
        )
    ids = " ".join(str(each.id) for each in actors)
    return _menus(ctx, fight, drafts.keep(ctx, _DRAFT, ids, fight=fight.id))


def _attacks(ctx: Context, actors: list[Standing]) -> dict[str, tuple[Standing, str, Attack]]:
    """Return what these can attack with: by their games' rolls, or else by dice on their sheets."""
    found: dict[str, tuple[Standing, str, Attack]] = {}
    for each in actors:
        sheet, own = each.character.sheet, dict[str, Attack]()
        for kind in ctx.games[sheet.game].all(ChallengeKind):
            own |= {name: e for name, e in kind.attacks(sheet).items() if name not in own}
        # Plain dice would pass by the roll that a game has for hitting.
        for name, thrown in stat_line.attacks_on(sheet, stat_line.SURE_HITS if own else ""):
            own[name] = SavedDice(dice=thrown, label=words.name_and_number(name)[0] or name)
        found |= {
            f"{each.id} {name}": (each, name, e) for name, e in [*own.items()][:_MOST_ATTACKS]
        }
    return found


def _actors(draft: Draft, standing: list[Standing]) -> list[Standing]:
    return [each for each in standing if str(each.id) in draft.text.split()]


def _menus(ctx: Context, fight: Fight, draft: Draft) -> Acting:
    standing = roster.everyone(ctx, fight)
    actors, picked = _actors(draft, standing), draft.details
    attacks = [
        Item(f"{who.name}: {name}" if len(actors) > 1 else name, key, key == picked.get("attack"))
        for key, (who, name, _) in _attacks(ctx, actors).items()
    ]
    seen = [e for e in standing if (ctx.is_gm or not e.combatant.hidden) and [e] != actors]
    seen.sort(key=lambda each: (each.foe == any(e.foe for e in actors), each.is_down))
    whom = [
        Item(
            e.name, str(e.id), str(e.id) == picked.get("target"), e.health.state if e.health else ""
        )
        for e in seen
    ]
    if not (attacks and whom):
        raise Refusal("There is nobody in the fight to attack.")
    whose = f"{actors[0].name}'s attack" if len(actors) == 1 else "Attack"
    offered = [
        Menu("attack", whose, attacks, action="fight-aim"),
        Menu("target", "Target", whom, action="fight-aim"),
    ]
    return Acting(draft.id, offered, private=True)


def aim(ctx: Context, press: Press) -> View:
    """Note a pick, and roll once there are both an attack and a target."""
    draft = drafts.own(ctx, press.id, _DRAFT)
    fight, key = roster.pressed(ctx, int(str(draft.details["fight"]))), menus.pressed(press)[0]
    menu = next(each for each in _menus(ctx, fight, draft).menus if each.key == key)
    draft.details[key] = next(iter(menus.selection(menu, press) or ()), None)
    standing = roster.everyone(ctx, fight)
    attack = _attacks(ctx, _actors(draft, standing)).get(str(draft.details.get("attack")))
    target = next((e for e in standing if str(e.id) == draft.details.get("target")), None)
    if not (attack and target) or menus.MORE in press.values:
        shown = _menus(ctx, fight, draft)
        shown.menu_pages = menus.next_pages(press)
        return shown
    ctx.store.remove(draft)
    who, name, command = attack
    command = command.model_copy(
        update={"character": f"{who.name} #{who.id}", "at": f"{target.name} #{target.id}"}
    )
    ctx.post(
        dice.roll(ctx, command)
        if isinstance(command, SavedDice)
        else opening.start(ctx, command, at_once=True)
    )
    return Note(f"{who.name}: {words.shorten(name, 100)}, at {target.name}.")
