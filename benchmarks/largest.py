"""The largest legal inputs. Each function plays some in a server of its own, and after each
yields its name, or PREPARED after work that only sets the stage."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, replace
from itertools import product
from random import Random
from string import ascii_lowercase

from benchmarks import largest_games, mix, seeding
from benchmarks.checks import CARD, OUTCOME, Spoiled
from benchmarks.games import GAMES
from benchmarks.party import Party, Person
from benchmarks.rig import Bot, Run
from bot.cards import files
from rules import limits
from tests.standin import Guild, Reply, Upload

Steps = AsyncIterator[str | None]
PREPARED = None

_INTENT = ("Hold the gate. " * limits.PROSE)[: limits.PROSE]


@dataclass(frozen=True)
class Stage:
    run: Run
    bot: Bot
    guild: Guild

    def person(self, name: str = "Ana") -> Person:
        return Person(self.bot.discord.member(name, self.guild))

    def gm(self, name: str = "GM") -> Person:
        return Person(self.bot.discord.member(name, self.guild, gm=True, manager=True))


def _sheet_file() -> Upload:
    """A sheet of as many skills as fit, with a spreadsheet's empty rows up to the file's limit."""
    text = "Name: Polymath\nGame: Mythmaster\nResolve: 20/20\n\nSkills:\n"
    for letters in product(ascii_lowercase, repeat=3):
        if len(text) > limits.SHEET_TEXT - 150:  # saving writes out the other fields
            break
        text += f"S{''.join(letters)} 12\n"
    return Upload("sheet.csv", (text + ",,\r\n" * limits.SHEET_FILE).encode()[: limits.SHEET_FILE])


async def _dice(stage: Stage) -> Steps:
    player, most = stage.person(), limits.ROLL_DICE
    for dice in (f"{most}d100", f"{most}d6k{most // 2}", f"{most}d6>=3500", "100d20>=1000"):
        await player.slash("roll", OUTCOME, dice=dice)
        yield f"`/roll {dice}`"


async def _odds(stage: Stage) -> Steps:
    pool, difficulty, resolve = limits.POOL, limits.DIFFICULTY, limits.RESOLVE
    boons = dict.fromkeys(("power", "precision", "possibility"), "3")
    cards: dict[str, tuple[str, dict[str, object]]] = {
        f"Mythmaster with {resolve} Resolve": (
            "challenge mythmaster",
            {"skill": "Riding 12 (free d4)", "resolve": resolve},
        ),
        f"Versus with {resolve} Resolve": (
            "challenge versus",
            {"skill": "Riding 12 (free d4)", "resolve": resolve, "against": "60"},
        ),
        "Gnosis with three top Boons and 12 Pain dice": ("challenge gnosis", {**boons, "pain": 12}),
        f"Facets with {pool} dice": (
            "challenge facets",
            {"trait": f"{pool - 1}", "skill": "Melee"},
        ),
        f"DAD6 with {pool} dice": ("challenge dad6", {"level": pool - 2, "difficulty": difficulty}),
        f"a puncher's chance with {pool} dice": (
            "punchers-chance",
            {"dice": pool - 1, "difficulty": difficulty},
        ),
    }
    for number, (name, (command, options)) in enumerate(cards.items()):
        player = stage.person(f"Player {number}")
        card = (await player.slash(command, CARD + "[^%]*%", intent=_INTENT, **options)).message
        await player.press(card, "Roll", OUTCOME)
        yield f"{name}, opened and rolled"


async def _games(stage: Stage) -> Steps:
    for number, (name, text) in enumerate(largest_games.FILES.items()):
        gm, title = stage.gm(f"GM {number}"), f"Vast {number}"
        file = Upload("game.toml", text.replace("Vast", title).encode())
        await gm.slash("game add", "Added", file=file)
        await gm.slash("sheet import", r"Saved\.", file=_blank_sheet(title))
        card = (await gm.slash("challenge game", CARD, name=title)).message
        await gm.press(card, "Roll", OUTCOME)
        await gm.press(card, "Once more", OUTCOME)
        yield f"{name}, added, opened and rolled"


def _blank_sheet(game: str) -> Upload:
    return Upload("sheet.txt", f"Name: One of {game}\nGame: {game}\n".encode())


async def _sheet(stage: Stage) -> Steps:
    player, file = stage.person(), _sheet_file()
    await player.slash("sheet import", r"Saved\.", file=file)
    yield f"a sheet file of {len(file.data) // 1024} KiB"
    card = (await player.slash("challenge mythmaster", CARD, skill="Saab")).message
    await player.press(card, "Roll", OUTCOME)
    await player.slash("sheet set", "→", field="Saab", value="13")
    await player.slash("sheet export", "Polymath")
    yield "a roll, an edit and an export of that sheet"
    gear = "".join(f"Rope {n}, 30 feet\n" for n in range(limits.SHEET_TEXT // 20))
    text = f"Name: Pedlar\nGame: Facets\nHealth: 9/14\n\n## Gear\n{gear}"
    await player.slash("sheet import", r"Saved\.", file=Upload("sheet.md", text.encode()))
    await player.slash("sheet set", "→", field="Health", value="-5")
    yield "a sheet that is all one kept list, imported and edited"


async def _board(stage: Stage) -> Steps:
    names = [f"Clock {n} ".ljust(limits.NAME, "x") for n in range(limits.CLOCKS)]
    for number, name in enumerate(names):
        gm = stage.gm(f"GM {number // 10}")
        await gm.slash("clock new", CARD, name=name, segments=24 - number // 20, filled=number % 20)
    yield PREPARED
    await stage.gm().slash("clock board", "### Clocks")
    await stage.gm().slash("clock tick", CARD, name=names[0], reason=_INTENT)
    yield f"a board of {limits.CLOCKS} clocks, posted and redrawn"


async def _combined(stage: Stage) -> Steps:
    players = [stage.person(f"Player {number}") for number in range(limits.CONTRIBUTORS)]
    file = _sheet_file()
    for player in players:
        await player.slash("sheet import", r"Saved\.", file=file)
    yield PREPARED
    card = (await stage.gm().slash("combine", CARD, skill="Saab", intent=_INTENT)).message
    for player in players:
        await player.press(card, "Join", CARD + "Combined")
    if card.text.count("Polymath") < len(players):
        raise Spoiled(f"Not everyone joined: {card.text}")
    await players[0].press(card, "Roll", OUTCOME)
    yield f"{limits.CONTRIBUTORS} contributors with the largest sheets, joined and rolled"
    file = file_of(await stage.gm().slash("settings export", "sheets"))
    manager = replace(stage, guild=stage.bot.discord.add_guild()).gm()
    asked = await manager.slash("settings import", "Import this file", file=file)
    await manager.press(asked.message, "Import", r"Imported\.")
    yield "those sheets, exported and imported with their server"


async def _long_log(stage: Stage) -> Steps:
    party, random = Party(stage.bot.discord, stage.bot.discord.guilds.index(stage.guild)), Random(0)
    await party.set_up()
    for _ in range(15):
        async for _reply in mix.episode(party, random):
            pass
    yield PREPARED
    rows = stage.run.size(100_000, 2_000)
    seeding.lengthen_log(stage.bot.database, stage.guild.id, rows)
    yield PREPARED
    for form in ("markdown", "csv"):
        file_of(await party.gm.slash("log export", f"{rows:,} entries", format=form))
        yield f"a log of {rows:,} rows, exported as {form}"
    await party.gm.slash("log fairness", "Are the dice fair(?s:.*)█")
    yield "the fairness chart of that log"


async def _server(stage: Stage) -> Steps:
    """The bot's own export of as many ordinary sheets as fit a file, imported to a new server."""
    gm, discord, database = stage.gm(), stage.bot.discord, stage.bot.database
    await stage.person().slash("sheet import", r"Saved\.", file=GAMES[0].sheet)
    yield PREPARED
    trial, fraction = 200, stage.run.size(1, 40)
    seeding.copy_sheet(database, stage.guild.id, trial)
    size = len(file_of(await gm.slash("settings export", f"{trial} sheets")).data)
    sheets = int(trial * files.FILE_LIMIT / fraction / size * 0.995)
    seeding.copy_sheet(database, stage.guild.id, sheets)
    yield PREPARED
    file = file_of(await gm.slash("settings export", f"{sheets:,} sheets"))
    yield f"a server's export of {sheets:,} sheets, {len(file.data) / 2**20:.1f} MiB"
    # An export is split a little short of the limit on imports, so spaces make up the rest.
    file = Upload(file.filename, file.data.ljust(limits.SERVER_FILE // fraction))
    manager = replace(stage, guild=discord.add_guild()).gm()
    asked = await manager.slash(
        "settings import", f"Import this file(?s:.*){sheets:,} added", file=file
    )
    yield f"a server's import of {len(file.data) / 2**20:.1f} MiB, previewed"
    await manager.press(asked.message, "Import", r"Imported\.")
    yield "that import, confirmed"


def file_of(reply: Reply) -> Upload:
    if not reply.message.attachments:
        raise Spoiled(f"Expected a file, but got {reply.text!r}")
    first = reply.message.attachments[0]
    return Upload(first.filename, first.data)


PLAYED: tuple[Callable[[Stage], Steps], ...] = (_dice, _odds, _games, _sheet, _board, _combined)
"""Those that need nothing put into the database from outside."""
INPUTS = (*PLAYED, _long_log, _server)
