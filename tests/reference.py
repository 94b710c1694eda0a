"""The parts of the manual that come from the code. `python -m tests.reference` rewrites them."""

import asyncio
import re
import textwrap
from pathlib import Path

from bot.app import EXTENSIONS, create_bot
from bot.features.help.cards import EVERY_GAME
from bot.games import GAMES
from bot.host.game_check import json_schema
from rules import limits
from rules.game_files import limits as game_limits

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
SUBCOMMAND = 1
KINDS = {
    3: "text",
    4: "number",
    5: "yes or no",
    6: "member",
    7: "channel",
    9: "member or role",
    11: "file",
}

LIMITS = {
    "A name": f"{limits.NAME} characters; here and below, an emoji counts as two",
    "An intent, a reason or a narration": f"{limits.PROSE} characters",
    "A pool": f"{limits.POOL} dice",
    "Difficulty": limits.DIFFICULTY,
    "Resolve on a roll": limits.RESOLVE,
    "A circumstance's effect, disadvantage or potency": limits.EFFECT,
    "`/roll`": f"{limits.ROLL_DICE:,} dice and {limits.ROLL_TEXT} characters",
    "Contributors to a card": limits.CONTRIBUTORS,
    "Circumstances in a scene": limits.CIRCUMSTANCES,
    "Skills or traits that a circumstance applies to": limits.APPLIES,
    "Stages of a challenge": limits.STAGES,
    "A party's pool": f"{limits.PARTY_POOL} dice",
    "Clocks in a channel": limits.CLOCKS,
    "Saved challenges and rolls": (
        f"{limits.PLAYER_SAVED} for a player, {limits.GM_SAVED} for a channel's GMs"
    ),
    "Sheets": f"{limits.PLAYER_SHEETS} for a player, {limits.GM_SHEETS} for a GM",
    "A sheet": f"{limits.SHEET_TEXT:,} characters, from a file of {limits.SHEET_FILE >> 10} KiB",
    "Skill entries, or scales, in a server": limits.HOUSE_ENTRIES,
    "A server's own games": f"{game_limits.GAMES}, [of this size](game-files.md#limits)",
    "A server's import": f"{limits.SERVER_FILE >> 20} MiB a file, with {limits.FILE_ITEMS:,} "
    "each of sheets, clocks, places and saved rolls. A larger export comes in parts",
    "One member's actions": f"{limits.ACTIONS} in {limits.ACTION_SECONDS} seconds",
}


async def command_tree():
    """Each command that can be run, by its full name, as Discord is given it."""
    async with create_bot("sqlite:///never-opened.db") as bot:
        for name in set(EXTENSIONS) - {"cogs.upkeep"}:  # it has no commands, and needs a database
            await bot.load_extension(name)
        roots = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    commands = {}
    for root in roots:
        below = [each for each in root["options"] if each["type"] == SUBCOMMAND]
        commands |= {f"{root['name']} {each['name']}": each for each in below} or {
            root["name"]: root
        }
    return dict(sorted(commands.items(), key=lambda each: each[0].split()[0]))


def _row(option):
    takes = (
        ", ".join(choice["name"] for choice in option.get("choices", ())) or KINDS[option["type"]]
    )
    name = f"`{option['name']}`" + " (required)" * bool(option.get("required"))
    return f"| {name} | {takes} | {option['description']} |"


def render(commands):
    lines = [
        "# Commands",
        "",
        "The [player's guide](player-guide.md) and the [GM's guide](gm-guide.md) explain them.",
        "`python -m tests.reference` writes this page from the command tree.",
    ]
    for name, command in commands.items():
        lines += ["", f"## /{name}", "", f"{command['description']}."]
        if command["options"]:
            lines += ["", "| Option | Takes | Meaning |", "|---|---|---|"]
            lines += map(_row, command["options"])
    lines += ["", "## Limits", "", "| What | At most |", "|---|---|"]
    lines += [f"| {what} | {most} |" for what, most in LIMITS.items()]
    return "\n".join(lines) + "\n"


def game_pages():
    """Each game's page, with the rulings that /help gives."""
    for game, guide in ((each.schema.game, each.guide) for each in GAMES):
        page = PAGE.parent / "games" / f"{game}.md"
        bullets = (
            textwrap.fill(f"- {ruling}", 100, subsequent_indent="  ", break_on_hyphens=False)
            for ruling in (*guide.rulings, EVERY_GAME)
        )
        before, _, after = re.split(
            r"(?s)(?<=## Our rulings\n\n)(.*?)(?=\n\n## )", page.read_text("utf-8")
        )
        yield page, before + "\n".join(bullets) + after


if __name__ == "__main__":
    schema = PAGE.with_name("game-file.schema.json"), json_schema()
    for path, text in [(PAGE, render(asyncio.run(command_tree()))), schema, *game_pages()]:
        path.write_text(text, encoding="utf-8")
