"""A server's settings: its GMs and its rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.engine import Context, Item, Note, Ref, View, wording
from bot.engine.entry_kinds import stored_text
from bot.engine.suggestions import matching, named_items
from bot.features.settings.house_rules import HouseRules
from bot.storage.records import Entry, Event, Invited, Naming, Place
from rules import Refusal, limits, words
from rules.settings import Setting


def naming_text(named: Naming) -> str:
    where = "that channel" if named.for_channel else "the server"
    return f"{named.name} is {'now' if named.adding else 'no longer'} named a GM of {where}."


def suggest_value(ctx: Context, typed: str, key: str | None) -> list[Item]:
    setting = ctx.parts.by_key(Setting).get(key or "")
    examples = setting.examples if setting else ()
    return matching(typed, named_items([*examples, "default"]), keep_typed=True)


@dataclass
class SettingsView(View):
    server: Place
    channel: Place
    rules: list[str]
    additions: list[str]
    notice: str = ""
    sees_roles: bool = True
    direct: bool = False


def show(ctx: Context, _: int = 0, notice: str = "", channel: Place | None = None) -> SettingsView:
    server, channel = ctx.server, channel or ctx.channel
    rules, whole = [], "set here" if ctx.actor.direct else "server"
    for key, setting in ctx.parts.by_key(Setting).items():
        source = whole if key in server.settings else "default"
        source = "this channel" if key in channel.settings else source
        value = setting.of(server.settings | channel.settings)
        rules.append(f"{setting.title}: {value} ({source})")
    lists = ctx.parts.all(HouseRules)
    additions = [each.describe(item) for each in lists for item in each.all(server.house)]
    shown = SettingsView(server, channel, rules, additions, notice, ctx.actor.has_bot_user)
    shown.private, shown.ref, shown.direct = True, Ref("settings", 0), ctx.actor.direct
    return shown


def set_gm(ctx: Context, who: Invited, adding: bool, channel_id: int | None) -> View:
    if ctx.actor.direct:
        raise Refusal("In a direct message everyone is a GM. Only a server can name its own.")
    ctx.require_manager("change who is a GM")
    place = ctx.place_of(channel_id) if channel_id else ctx.server
    named = place.gm_roles if who.is_role else place.gm_users
    where = "that channel" if channel_id else "the server"
    if adding == (who.id in named):
        raise Refusal(f"{who.name} is {'already' if adding else 'not'} named a GM of {where}.")
    if adding and len(named) >= limits.CONTRIBUTORS:
        raise Refusal(f"Name {limits.CONTRIBUTORS} GMs at most. A role can stand for more.")
    (named.append if adding else named.remove)(who.id)
    naming = Naming(name=who.name, adding=adding, for_channel=bool(channel_id))
    ctx.log("settings", naming=naming, player_ids=[] if who.is_role else [who.id])
    return show(ctx, notice=naming_text(naming), channel=place if channel_id else None)


def set_rule(ctx: Context, key: str, value: str, channel_id: int | None) -> View:
    place = ctx.place_of(channel_id) if channel_id else ctx.server
    where = _scope(ctx, of_channel=bool(channel_id))
    if not ctx.is_gm_of(place):
        advice = " Give channel to change it for your own." if ctx.is_gm and not channel_id else ""
        raise Refusal(f"Only a GM of {where} may change its rules.{advice}")
    setting = ctx.parts.by_key(Setting)[key]
    place.settings.pop(key, None)
    if words.key(value) != "default":
        place.settings[key] = setting.read(words.prose(value, "A value"))
    event = Event.of("rule set", rule=key, value=place.settings.get(key), channel=bool(channel_id))
    ctx.log("settings", event=event)
    return show(ctx, notice=wording.event(ctx, event), channel=place if channel_id else None)


def _scope(ctx: Context, *, of_channel: bool) -> str:
    return "this table" if ctx.actor.direct else "that channel" if of_channel else "the server"


def rule_text(ctx: Context, facts: Mapping[str, Any]) -> str:
    title = ctx.parts.by_key(Setting)[facts["rule"]].title
    where = _scope(ctx, of_channel=facts["channel"])
    return f"{title}, for {where}: {facts['value'] or 'back to the default'}."


def log_text(ctx: Context, entry: Entry) -> str:
    return naming_text(entry.naming) if entry.naming else stored_text(ctx, entry)


def set_alerts(ctx: Context, *, wanted: bool) -> View:
    """Let a GM ask for a direct message whenever a player's roll fills their secret clock."""
    if wanted:
        ctx.require_gm("ask for messages about secret clocks")
    others = [each for each in ctx.server.alerted if each != ctx.actor.user_id]
    ctx.server.alerted = others + [ctx.actor.user_id] * wanted
    if not wanted:
        return Note("I won't send you direct messages about this server.")
    return Note(
        "When a player's roll fills a secret clock of yours in this server, I'll send you a direct "
        "message that doesn't name it. /settings alerts turns that off."
    )
