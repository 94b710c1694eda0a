"""Mixed play. Of every 100 things that a table does:

    50  a challenge: open a card, adjust it (every other time), roll; one in four fills the clock
    15  /roll
    12  a tick by button
     8  a tick by command, which moves the clock's card
    10  a sheet edit
     5  a look at a sheet

A quarter of the tables play each game. Autocomplete isn't counted as play, since it is cheap.
"""

from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from random import Random

from benchmarks.checks import CARD, OUTCOME
from benchmarks.party import CLOCK, Party
from tests.standin import Reply

Episode = AsyncIterator[Reply]
"""Each step is one action."""

_DICE = ("2d6+3", "d20 adv", "4d6k3", "3d6!", "d%", "2d6>=7")


async def _challenge(party: Party, random: Random) -> Episode:
    player, stakes = party.next_player(), {}
    if random.random() < 0.25:
        stakes["clock"] = CLOCK
        async for reply in party.make_room():
            yield reply
    yield (opened := await party.open(player, **stakes))
    if random.random() < 0.5:
        yield await party.adjust(player, opened.message)
    yield await party.roll(player, opened.message)
    async for reply in party.recover(player, opened.message):
        yield reply


async def _dice(party: Party, random: Random) -> Episode:
    yield await party.next_player().slash("roll", OUTCOME, dice=random.choice(_DICE))


async def _tick_by_button(party: Party, _: Random) -> Episode:
    async for reply in party.make_room():
        yield reply
    yield await party.tick_by_button()


async def _tick_by_command(party: Party, _: Random) -> Episode:
    async for reply in party.make_room():
        yield reply
    yield await party.tick_by_command()


async def _sheet_edit(party: Party, _: Random) -> Episode:
    yield await party.edit_sheet(party.next_player())


async def _sheet_look(party: Party, _: Random) -> Episode:
    yield await party.next_player().slash("sheet show", CARD)


_SHARES: dict[Callable[[Party, Random], Episode], int] = {
    _challenge: 50,
    _dice: 15,
    _tick_by_button: 12,
    _tick_by_command: 8,
    _sheet_edit: 10,
    _sheet_look: 5,
}


def episode(party: Party, random: Random) -> Episode:
    (kind,) = random.choices([*_SHARES], [*_SHARES.values()])
    return kind(party, random)


class Crowd:
    """Hands out the next action of many tables, no two of one table at once.

    The tables take turns, with a tenth of them in the middle of something. Were all to start
    together, a short run would open cards and never roll them.
    """

    def __init__(self, parties: Sequence[Party]) -> None:
        self._random = Random(0)
        self._resting = deque(parties)
        self._underway: deque[tuple[Party, Episode]] = deque()
        self._most_underway = len(parties) // 10

    async def act(self) -> Reply:
        while self._resting or self._underway:
            if self._resting and len(self._underway) <= self._most_underway:
                party = self._resting.popleft()
                steps = episode(party, self._random)
            else:
                party, steps = self._underway.popleft()
            if reply := await anext(steps, None):
                self._underway.append((party, steps))
                return reply
            self._resting.append(party)
        raise TimeoutError("Every table is waiting for a reply: the bot can't keep up")
