"""A server's settings: its GMs and its rules."""

from dataclasses import dataclass

from bot.storage.records import Invited, Naming, Place
from bot.table import wording
from bot.table.turn import Turn
from bot.table.views import Note, Press, Ref, View
from rules import Refusal, limits, words


@dataclass
class SettingsView(View):
    server: Place
    channel: Place
    rules: list[str]
    additions: list[str]
    notice: str = ""
    sees_roles: bool = True
    direct: bool = False


def show(turn: Turn, _: int = 0, notice: str = "", channel: Place | None = None) -> SettingsView:
    server, channel = turn.server, channel or turn.channel
    rules, whole = [], "set here" if turn.actor.direct else "server"
    for key, setting in turn.games.settings.items():
        source = whole if key in server.settings else "default"
        source = "this channel" if key in channel.settings else source
        rules.append(
            f"{setting.title}: {setting.of(server.settings | channel.settings)} ({source})"
        )
    lists = turn.games.house_lists
    additions = [each.describe(item) for each in lists for item in each.all(server.house)]
    shown = SettingsView(server, channel, rules, additions, notice, turn.actor.has_bot_user)
    shown.private, shown.ref, shown.direct = True, Ref("settings", 0), turn.actor.direct
    return shown


def set_gm(turn: Turn, who: Invited, adding: bool, channel_id: int | None) -> View:
    if turn.actor.direct:
        raise Refusal("In a direct message everyone is a GM. Only a server can name its own.")
    turn.require_manager("change who is a GM")
    place = turn.place_of(channel_id) if channel_id else turn.server
    named = place.gm_roles if who.is_role else place.gm_users
    where = "that channel" if channel_id else "the server"
    if adding == (who.id in named):
        raise Refusal(f"{who.name} is {'already' if adding else 'not'} named a GM of {where}.")
    if adding and len(named) >= limits.CONTRIBUTORS:
        raise Refusal(f"Name {limits.CONTRIBUTORS} GMs at most. A role can stand for more.")
    (named.append if adding else named.remove)(who.id)
    naming = Naming(name=who.name, adding=adding, for_channel=bool(channel_id))
    turn.log("settings", naming=naming, player_ids=[] if who.is_role else [who.id])
    return show(turn, notice=wording.naming(naming), channel=place if channel_id else None)


def set_rule(turn: Turn, key: str, value: str, channel_id: int | None) -> View:
    place = turn.place_of(channel_id) if channel_id else turn.server
    where = "this table" if turn.actor.direct else "that channel" if channel_id else "the server"
    if not turn.is_gm_of(place):
        advice = " Give channel to change it for your own." if turn.is_gm and not channel_id else ""
        raise Refusal(f"Only a GM of {where} may change its rules.{advice}")
    setting = turn.games.settings[key]
    place.settings.pop(key, None)
    if words.key(value) != "default":
        place.settings[key] = setting.read(words.prose(value, "A value"))
    notice = f"{setting.title}, for {where}: {place.settings.get(key, 'back to the default')}."
    turn.log("settings", notice)
    return show(turn, notice=notice, channel=place if channel_id else None)


def set_alerts(turn: Turn, *, wanted: bool) -> View:
    """Let a GM ask for a direct message whenever a player's roll fills their secret clock."""
    if wanted:
        turn.require_gm("ask for messages about secret clocks")
    others = [each for each in turn.server.alerted if each != turn.actor.user_id]
    turn.server.alerted = others + [turn.actor.user_id] * wanted
    if not wanted:
        return Note("I won't send you direct messages about this server.")
    return Note(
        "When a player's roll fills a secret clock of yours in this server, I'll send you a direct "
        "message that doesn't name it. /settings alerts turns that off."
    )


def ask_for_alerts(turn: Turn, _: Press) -> View:
    return set_alerts(turn, wanted=True)
