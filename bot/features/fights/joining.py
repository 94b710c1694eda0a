"""Starting a fight, and bringing characters into it."""

from bot.engine import Context, Item, Note, Press, Question, View, secrecy, wording
from bot.engine.forms import ask
from bot.engine.menus import MOST_ITEMS
from bot.features.fights import effects, initiative, roster, views
from bot.features.fights.records import Fight
from bot.features.sheets import characters, health
from bot.features.sheets import effects as sheet_effects
from bot.features.sheets.game_rules import HEALTH_NAMES
from bot.storage.records import Change, Character
from rules import Refusal, limits, words
from rules.fights import Order
from rules.sheets import stat_line
from rules.sheets.model import Sheet


def start(ctx: Context, order: Order | None) -> View:
    ctx.require_gm("start a fight")
    if (fight := roster.current(ctx)) is None:
        game = game_of_fight(ctx)
        order = order or health.fight_rules(ctx, game).order
        fight, changes = effects.begin(ctx, game, order, secret=False)
    elif fight.turn.round or not (fight.secret or order not in (None, fight.order)):
        raise Refusal(
            "A fight is on here. /fight show brings its card down, and /fight end ends it."
        )
    else:
        changes = effects.set_order(fight, order or fight.order)
        # That its order had to change would show that a secret fight was there before.
        changes = (secrecy.as_secret(changes) if fight.secret else changes) + effects.make_known(
            fight
        )
        changes += initiative.roll_for_all(ctx, fight)
    ctx.log("fight", changes=changes, veiled=True)
    return views.view(ctx, fight)


def game_of_fight(ctx: Context, stats: str = "", foes_game: str | None = None) -> str:
    """Return the channel's game, or else the foe's, the party's or the one that knows the stats."""
    if ctx.channel.game in ctx.games:
        return ctx.channel.game
    if foes_game:
        return foes_game
    played = [each.sheet.game for each in characters.party(ctx)]
    schemas = ctx.games.schemas_for(*played)
    keys = [*reversed(played)] or [*schemas]
    return max(keys, key=lambda key: (stat_line.fit(stats, schemas[key]), played.count(key)))


def with_stats(ctx: Context, sheet: Sheet, stats: str) -> Sheet:
    schema, rules = ctx.schema_of(sheet), health.fight_rules(ctx, sheet.game)
    unbounded = (name for name, each in schema.pools.items() if each.is_unbounded)
    names = (*filter(None, [rules.health]), *unbounded, *HEALTH_NAMES)
    return stat_line.read(stats, sheet, schema, rules.attacks, names)


def bring(
    ctx: Context,
    fight: Fight,
    character: Character,
    typed: str,
    remarks: list[str],
    *,
    hidden: bool = False,
) -> list[Change]:
    if (part := fight.combatant(character.id)) and not typed:
        raise Refusal(f"{character.sheet.name} is in the fight already.")
    rolled = initiative.roll(ctx, fight, character.sheet, typed, remarks)
    part = part or fight.newcomer(character, rolled).model_copy(update={"hidden": hidden})
    return effects.put(fight, character, part.model_copy(update={"initiative": rolled}))


def join(ctx: Context, press: Press) -> View:
    """Bring in the presser's character. A GM says whose, or brings the whole party."""
    fight, remarks, changes = roster.pressed(ctx, press.id), list[str](), list[Change]()
    coming = _picked_by_gm(ctx, press, fight) if ctx.is_gm else [_own(ctx, press, fight, changes)]
    for character in coming:
        characters.played(ctx, character)
        changes += bring(ctx, fight, character, "", remarks)
    entry = ctx.log("fight", changes=changes, character_ids=[each.id for each in coming])
    if remarks:
        ctx.post(Note(" ".join(remarks), wording.lines(ctx, entry.changes)))
    return views.view(ctx, fight)


def _picked_by_gm(ctx: Context, press: Press, fight: Fight) -> list[Character]:
    absent = [each for each in characters.party(ctx) if not fight.combatant(each.id)]
    if not absent:
        raise Refusal("The whole party is in the fight. /fight add brings anyone else.")
    items = [Item("The whole party", "all", True), *(Item(e.sheet.name, str(e.id)) for e in absent)]
    who = ask(
        press, "fight-join", "Join", [Question("who", "Who joins?", items=items[:MOST_ITEMS])]
    )
    if not (picked := [each for each in absent if who["who"] in ("all", str(each.id))]):
        raise Refusal("That character is in the fight already.")
    return picked


def _own(ctx: Context, press: Press, fight: Fight, changes: list[Change]) -> Character:
    """Return the presser's character. A newcomer gets a sheet from a name and a number."""
    if character := characters.active(ctx, ctx.actor.user_id, fight.game):
        return character
    if characters.in_play(ctx):
        return characters.meant(ctx, None, "change")
    pool = health.fight_rules(ctx, fight.game).health or "Health"
    questions = [
        Question("name", "Your character's name", default=ctx.actor.name, length=limits.NAME),
        Question(
            "stats", "Their numbers", f"As many as you like: {pool} 12, AC 14", required=False
        ),
    ]
    answers = ask(press, "fight-join", "Join", questions)
    sheet = with_stats(ctx, Sheet(words.name(answers["name"]), fight.game), answers["stats"])
    characters.check_room(ctx, ctx.actor.user_id, sheet.name)
    character = ctx.store.add(
        Character(owner_id=ctx.actor.user_id, home_id=ctx.channel.id, sheet=sheet)
    )
    changes.append(sheet_effects.existence(character))
    return character
