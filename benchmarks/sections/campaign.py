"""What an action costs in a campaign of 5,000 log entries, and in one of 50,000.

Before each round the database is put back as it was, at each length in turn. CPU is that of the
whole process, from the command until its last redraw.
"""

from collections import defaultdict
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import median, median_low
from typing import NamedTuple

from benchmarks import campaign, rig
from benchmarks.campaign import Campaign
from benchmarks.checks import CARD, OUTCOME, PROGRESS
from benchmarks.fights import Fight
from benchmarks.figures import Figure, ms
from benchmarks.party import CLOCK

_MOST_CPU, _MOST_CPU_IN_BULK = 1.3, 12
_SPARE_MIB = 10
_PROGRESS_BY = 3.5
_UNTIMED = ""


class Cost(NamedTuple):
    statements: float
    cpu: float
    calls: int


class Bulk(NamedTuple):
    cpu: float
    seconds: float
    peak: float
    """The most MiB that it took beyond those at rest."""
    file: float
    showed_progress: bool


async def measure(run: rig.Run) -> list[Figure]:
    lengths = (run.size(5_000, 1_500), run.size(50_000, 3_000))
    kept = [run.database(str(each)) for each in lengths]
    async with rig.stand_in(1, record=True) as discord:
        async with rig.serving(run, discord, instrument="METER") as bot:
            await (table := Campaign(discord, 0)).play()
            await bot.quiet()
            for length, path in zip(lengths, kept, strict=True):
                campaign.copy(bot.database, path)
                table.lengthen(path, length)
            bot.begin()
            figures = await _pages(bot, table, kept, run.size(11, 3))
        for name, job in (campaign.ENDINGS | campaign.LONG_JOBS).items():
            costs: dict[Path, list[Bulk]] = defaultdict(list)
            for path in kept * run.size(3, 1):
                # Each in a new process, which has no freed memory to use again.
                campaign.copy(path, bot.database)
                async with rig.serving(run, discord, instrument="METER", profile=False) as bot:
                    costs[path].append(await _bulk(bot, table, job))
            medians = (sorted(each)[len(each) // 2] for each in costs.values())
            figures += _bulk_figures(name, *medians)
    return [Figure("Log entries in the channel", " → ".join(f"{e:,}" for e in lengths)), *figures]


async def _round(table: Campaign) -> AsyncIterator[str]:
    """Yields each action's name after it. To time one more, do it here and yield its name."""
    party, gm, player, seldom = table.party, table.gm, table.regular, table.seldom
    card = (await party.open(player)).message
    yield "Opening a card"
    await party.roll(player, card)
    yield "`Roll`"
    await gm.slash("saved use", "Posted", name="The gate")
    yield "`/saved use`"
    await player.slash("roll", OUTCOME, dice="4d6k3")
    yield "`/roll`"
    for name, dice in (("A table", "Rumours"), ("A deck", "Playing cards")):
        await player.slash("roll", "%", dice=dice)
        yield name
    await party.tick_by_command(-1)
    yield "`/clock tick`"
    await player.slash("sheet set", "→", field="Level", value="7")
    yield "`/sheet set`"
    await gm.slash("clock edit", "The bell", name=CLOCK, rename="The bell")
    yield "Renaming a clock"
    for command in ("scene show", "sheet party", "table list", "log show", "undo"):
        await gm.slash(command, f"{CARD}|Pick one change")
        yield f"`/{command}`"
    await gm.slash("log show", CARD, player=seldom.member)
    yield "`/log show` of a member who seldom acts"
    await seldom.slash("undo", "Pick one change")
    yield "`/undo` by that member"
    await player.slash("session recap", "Session 1", number=1)
    yield "`/session recap`"
    async for name in _fight(table.fight):
        yield name
    # Ending the endless session is long work. What follows is an evening after all of that.
    await gm.slash("session end", CARD)
    await gm.slash("clock edit", CLOCK, name="The bell", rename=CLOCK)
    await table.evening(episodes=3)
    yield _UNTIMED
    for command in ("scene end", "session end", "session start"):
        await gm.slash(command, r"\A##+ ")
        yield f"`/{command}`, after a short evening"


async def _fight(fight: Fight) -> AsyncIterator[str]:
    await fight.add(4)
    yield "`/fight add`"
    await fight.show()
    yield "`/fight show`"
    await fight.join()
    yield "`Join`"
    await fight.next()
    yield "`Next`"
    await fight.damage("ogres")
    yield "`/fight damage`"
    offer = await fight.gm.slash("undo", "Pick one change")
    yield "`/undo` in a fight"
    await fight.take_back(offer.message)
    yield "Undoing that damage"
    await fight.roll(await fight.aim(1))
    yield "An attack, opened and rolled"
    await fight.end()
    yield "`/fight end`"


async def _pages(bot: rig.Bot, table: Campaign, kept: list[Path], rounds: int) -> list[Figure]:
    costs: dict[str, dict[Path, list[Cost]]] = defaultdict(lambda: defaultdict(list))
    for path in kept * rounds:
        campaign.copy(path, bot.database)
        await table.gm.slash("settings show", CARD)  # SQLite reads the schema again
        before = await _used(bot)
        async for name in _round(table):
            after = await _used(bot)
            statements, cpu, calls = (a - b for a, b in zip(after, before, strict=True))
            costs[name][path].append(Cost(statements, cpu, int(calls)))
            before = after
    figures = []
    del costs[_UNTIMED]
    for name, found in costs.items():
        short, long = (Cost(*map(median_low, zip(*found[e], strict=True))) for e in kept)
        ratio = median(b.cpu / a.cpu for a, b in zip(*found.values(), strict=True))
        measured = (
            f"{short.statements:.0f} → {long.statements:.0f} statements, "
            f"{short.calls} → {long.calls} calls, {ratio:.2f}× the CPU ({ms(long.cpu)})"
        )
        same = (short.statements, short.calls) == (long.statements, long.calls)
        target = f"the same, and at most {_MOST_CPU}×"
        figures.append(Figure(name, measured, target, same and ratio <= _MOST_CPU))
    return figures


async def _used(bot: rig.Bot) -> Cost:
    calls = await bot.quiet(0.1)
    statements, cpu = await bot.read_instrument()
    return Cost(statements, cpu, calls)


async def _bulk(bot: rig.Bot, table: Campaign, job: campaign.Job) -> Bulk:
    await table.regular.slash("log show", CARD)  # to load what any command does
    before, resting = await _used(bot), bot.memory()
    reply = await job(table)
    await bot.quiet(1)
    after, calls = await _used(bot), bot.discord.requests()[before.calls :]
    files = [file for each in (reply.message, *reply.followups) for file in each.attachments]
    return Bulk(
        after.cpu - before.cpu,
        reply.seconds_shown,
        bot.memory("VmHWM") - resting,
        sum(each.size for each in files) / 2**20,
        any(PROGRESS in str(each.body) for each in calls),
    )


def _bulk_figures(name: str, short: Bulk, long: Bulk) -> list[Figure]:
    ratio, slow = long.cpu / short.cpu, long.seconds > _PROGRESS_BY
    progress = ", showing its progress" if long.showed_progress else ""
    return [
        Figure(
            name,
            f"{ratio:.1f}× the CPU; {long.seconds:.1f} s{progress}",
            f"at most {_MOST_CPU_IN_BULK}×, and progress past 3 s",
            ratio <= _MOST_CPU_IN_BULK and (long.showed_progress or not slow),
        ),
        Figure(
            f"{name}, memory",
            f"{short.peak:.0f} → {long.peak:.0f} MiB, for a file of {long.file:.0f}",
            f"grows by the file and {_SPARE_MIB} MiB at most",
            long.peak - short.peak <= long.file + _SPARE_MIB,
        ),
    ]
