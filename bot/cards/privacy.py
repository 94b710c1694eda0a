"""A member's own data, as files."""

from functools import partial

from bot.cards import json_files
from bot.cards.card import Card
from bot.cards.text import small
from bot.table.privacy.copying import MemberFile
from rules import words


def file(view: MemberFile) -> Card:
    if not view.servers:
        return Card(body=["I hold nothing about you, in any server."])
    head = {"format": 1, "member": str(view.user_id)}
    return Card(
        body=[
            f"What I hold about you, in {words.counted(view.servers, 'server')}.",
            small("GMs' secrets and other members' sheets are left out."),
        ],
        files=partial(json_files.files, "longshot-my-data", head, view.sections),
    )
