"""The one listener for every button, menu and form."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import discord
from discord.ext import commands

from bot.cards import components, ids
from bot.chat.client import Interaction, TableBot, perform
from bot.chat.messenger import Mode
from bot.games.from_file import managing
from bot.privacy import commands as privacy
from bot.table import (
    clock_making,
    clocks,
    dice,
    log,
    messages,
    settings,
    sheet_forms,
    sheet_intake,
    sheets,
    undo,
)
from bot.table import help as help_pages
from bot.table.challenges import (
    afterwards,
    amending,
    calls,
    gm_panel,
    opening,
    revising,
    rolling,
    seating,
    showing,
)
from bot.table.turn import Turn
from bot.table.views import Press, Ref, View
from bot.transfer import commands as transfer
from bot.transfer import importing
from rules import Refusal


class Route(NamedTuple):
    action: Callable[[Turn, Press], View]
    mode: Mode = Mode.EDIT
    writes: bool = True
    menu_of: str = ""
    """For a menu, the kind of view that it is in."""


def _unknown(turn: Turn, press: Press) -> View:
    raise Refusal("I don't know that button. It may be from a newer Longshot.")


def _look(turn: Turn, press: Press) -> View:
    """A private look at a view, so that one member's paging doesn't turn everyone's page."""
    view = messages.load(turn, Ref(press.arg.split()[0], press.id))
    view.private = True
    return view


# These names are in the ids of buttons that stand in channels. Add to them, and never rename one.
ROUTES = {
    "roll": Route(rolling.roll),
    "pick": Route(amending.pick, menu_of="challenge"),
    "step": Route(amending.step),
    "edit": Route(amending.edit),
    "remedy": Route(amending.remedy),
    "cancel": Route(amending.cancel),
    "join": Route(seating.join),
    "leave": Route(seating.leave),
    "lead": Route(seating.lead),
    "defend": Route(seating.defend),
    "move": Route(revising.move),
    "move-pick": Route(revising.move, menu_of="challenge"),
    "narrate": Route(afterwards.narrate),
    "carry": Route(afterwards.carry),
    "reveal": Route(afterwards.reveal),
    "again": Route(opening.again, Mode.POST),
    "dice-again": Route(dice.again, Mode.POST),
    "dice-reveal": Route(dice.reveal),
    "answer": Route(opening.answer, Mode.POST),
    "alerts": Route(settings.ask_for_alerts, Mode.POST),
    "retry": Route(opening.retry, Mode.POST),
    "peek": Route(lambda turn, press: showing.peek(turn, press.id), Mode.POST, writes=False),
    "terms": Route(lambda turn, press: gm_panel.panel(turn, press.id), Mode.POST, writes=False),
    "terms-pick": Route(gm_panel.pick, menu_of="terms"),
    "terms-edit": Route(gm_panel.edit),
    "terms-stand": Route(gm_panel.let_stand),
    "attempt": Route(calls.attempt, Mode.POST),
    "keep-open": Route(calls.keep_open),
    "close": Route(calls.close),
    "close-asked": Route(calls.close_as_asked, Mode.REPLACE),
    "reopen": Route(calls.reopen),
    "tick": Route(clocks.nudge),
    "clock-then": Route(clock_making.make_then, Mode.POST),
    "sheet-which": Route(sheets.answer_which, Mode.REPLACE),
    "log-export": Route(log.export_again, Mode.POST, writes=False),
    "pool": Route(sheets.nudge),
    "sheet-edit": Route(sheet_forms.edit_pressed),
    "sheet-mend": Route(sheet_forms.mend),
    "sheet-save": Route(sheet_forms.submit, Mode.REPLACE),
    "sheet-replace": Route(sheet_intake.confirm, Mode.REPLACE),
    "sheet-game": Route(sheet_intake.choose_game, Mode.REPLACE),
    "sheet-keep": Route(sheet_intake.keep_as_typed, Mode.REPLACE),
    "sheet-other": Route(sheet_forms.new_of_game),
    "game-replace": Route(managing.confirm, Mode.REPLACE),
    "pool-change": Route(sheets.change_pool),
    "sheet-act": Route(sheets.act_on_sheet),
    "character-act": Route(sheets.act, Mode.POST),
    "undo": Route(undo.take_back, Mode.REPLACE, menu_of="undo"),
    "log": Route(log.turn_page, writes=False),
    "look": Route(_look, Mode.POST, writes=False),
    "page": Route(_look, writes=False),
    "help": Route(help_pages.turn_to, writes=False),
    "start": Route(help_pages.start, Mode.POST),
    "import-cancel": Route(lambda turn, press: importing.cancel(turn, press.id), Mode.REPLACE),
    "forget-cancel": Route(privacy.cancel, Mode.REPLACE, writes=False),
}

# Likewise, for presses that take more than one transaction.
ERRANDS = {
    "import": transfer.confirm,
    "import-home": transfer.choose_home,
    "import-more": transfer.ask_again,
    "forget": privacy.delete,
}

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Presses(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in _PRESSES:
            return
        data: dict[str, Any] = dict(interaction.data or {})
        pressed = ids.decode(data["custom_id"]) or ids.ComponentId("")
        answers = components.answers(data["components"]) if "components" in data else None
        press = Press(
            pressed.id,
            pressed.revision,
            pressed.arg,
            data.get("values", ()),
            answers,
            pressed.action,
        )
        if errand := ERRANDS.get(pressed.action):
            work = partial(errand, interaction, press)
            await interaction.client.responder.run(interaction, work, Mode.REPLACE)
            return
        action, mode, writes, kind = ROUTES.get(pressed.action, Route(_unknown, writes=False))
        page = int(press.arg.split()[1]) if pressed.action == "page" else 0
        if kind == "challenge" and interaction.message and interaction.message.flags.ephemeral:
            kind = "private"
        ref = Ref(kind, press.id) if kind else None
        await perform(interaction, lambda turn: action(turn, press), mode, writes, page, ref)


async def setup(bot: TableBot) -> None:
    await bot.add_cog(Presses())
