"""The settings that hold in a channel."""

from bot.cards import Accent, Card, card_of
from bot.cards.text import bullets, mention
from bot.engine.actor import GM_ROLE_NAMES, NO_ROLE_NAMES
from bot.features.settings.actions import SettingsView
from bot.storage.records import Place
from rules import words


@card_of.register
def settings(view: SettingsView) -> Card:
    roles = f"a role named {words.comma_list(GM_ROLE_NAMES, 'or')}"
    others = _named(view.server) or f"anyone with {roles}"
    gms = [f"- Server: anyone with Manage Server, and {others}."]
    if not (view.sees_roles or view.server.names_gms):
        gms = [f"- Server: anyone with Manage Server. {NO_ROLE_NAMES}"]
    if view.channel.names_gms:
        gms.append(f"- In <#{view.channel.id}>, instead of those: {_named(view.channel)}.")
    if view.direct:
        gms = ["- Everyone here. A direct message is a table of its own."]
    return Card(
        head=["### Settings"],
        notices=[view.notice] if view.notice else [],
        body=[
            *("**GMs**", *gms),
            *("**Rules**", *bullets(view.rules)),
            *("**Skill entries and scales**", *bullets(view.additions)),
        ],
        accent=Accent.QUIET,
    )


def _named(place: Place) -> str:
    roles = (mention(id, role=True) for id in place.gm_roles)
    return ", ".join([*roles, *map(mention, place.gm_users)])
