"""Seeded random play, straight at the table: commands, and presses on whatever was drawn."""

import random
from collections import Counter, deque
from dataclasses import replace
from pathlib import Path
from typing import get_args

from bot.cards.card import draw
from bot.chat import components
from bot.engine import Actor, Press, Runner, messages
from bot.engine.forms import Asking, Form
from bot.features.challenges import opening
from bot.features.clocks import actions as clocks
from bot.features.clocks import editing as clock_editing
from bot.features.dice import actions as dice
from bot.features.log import actions as log
from bot.features.log import undo
from bot.features.saved import actions as saved
from bot.features.scenes import actions as scenes
from bot.features.scenes import overview
from bot.features.sessions import actions as sessions
from bot.features.sheets import actions as sheets
from bot.features.sheets import saving as sheet_saving
from bot.registry import assemble
from bot.storage import records
from bot.storage.records import Invited, SavedDice, Wearing
from rules.errors import Refusal
from tests.parts import ROUTES

SHEETS = Path(__file__).parent.parent / "data" / "sheets"
GAMES = ("mythmaster", "gnosis", "facets", "dad6", "blades")
CLOCKS = ("Gate", "Keep", "Alarm")
CIRCUMSTANCES = ("Fog", "Rope", "Lantern")

# For each kind of card: its options, and the values to pick among. None leaves one out.
OPTIONS = {
    "mythmaster": {"skill": ["Tracking", "Berserk", "Riding", "9"], "adjustment": [None, "-4"]},
    "versus": {"skill": ["Tracking", "Strength"], "defending": [None, True]},
    "combine": {"skill": ["Survival"], "complex": [None, None, True], "min_people": [None, 2]},
    "gnosis": {
        "power": ["Crowbar", "Lamp", "Rope", None],
        "pain": [3, 5, 9],
        "recover": [*[None] * 7, "Trauma"],
        "maneuver": [*[None] * 7, "Smoke"],
    },
    "facets": {"trait": ["Vigor", "Charm"], "skill": [None, "Melee"]},
    "dad6": {
        "difficulty": [1, 2, 3],
        "skill": [None, "Sailor"],
        "stages": [None, None, 2],
        "party": [None, None, True],
    },
    "game": {
        "name": ["Blades in the Dark", "Blades in the Dark", "Fate Core", "Year Zero"],
        "inputs": ["2", "1", None],
    },
    "puncher": {"dice": [None, 12], "difficulty": [2, 4]},
}
EXTRAS = {
    "gnosis": "Logos: 1\nEdges:\nKeen (upgrade)\nCalm (soften)\nTough (soak)\nGrit (rally)\n"
    "Numb (ignore Trauma)\nLucky (pain total)\nHeave (double Crowbar)\n"
    "Props:\nLamp (tier 3, slow burn)\nCharm (tier 1, session)\nPaths:\nThe Debtor\n"
}
EDITS = {
    "mythmaster": {"Resolve": ["max", "-1", "+2", "3/4", "6/6"], "Tracking": ["+1", "12"]},
    "gnosis": {"Favor": ["+2", "5", "-1"], "Stress": ["+3", "0"], "Trauma": ["0", "+1"]},
    "facets": {"Vigor": ["2", "3"], "Condition: Winded": ["yes", "none"]},
    "dad6": {"Level": ["3", "6"]},
    "blades": {"Stress": ["0", "+3", "2/12"], "Prowl": ["0", "3"]},
}
TYPED = ("0", "1", "2", "-2", "12", "Survival 13", "easy", "")
LIKELY = {"roll": 8, "move": 12, "join": 3, "defend": 8, "attempt": 4, "terms": 2, "cancel": 0.2}


class SeededDice:
    def __init__(self, seed):
        self._random = random.Random(seed)

    def roll(self, sides):
        return self._random.randint(1, sides)


class Walk:
    """`done` counts what went through, by name. `trail` tells a failure's last steps."""

    def __init__(self, database, seed):
        self.table = Runner(database, SeededDice(seed), *assemble())
        self.random = random.Random(seed)
        place = Actor(server_id=1, place_id=2, channel_id=2, now=1_700_000_000)
        self.gm = replace(place, user_id=10, name="Gwen", manages_server=True)
        self.players = [replace(place, user_id=11 + n, name=f"P{n}") for n in range(3)]
        self.shown = deque(maxlen=40)  # old drawings stay, as they do on a stale client
        self.done = Counter()
        self.trail = deque(maxlen=12)

    async def set_up(self):
        for player in self.players:
            for game in GAMES:
                _, rest = (SHEETS / f"{game}.txt").read_text().split("\n", 1)
                text = f"Name: {player.name} {game}\n{rest}\n{EXTRAS.get(game, '')}"
                assert await self.run(player, sheet_saving.upload, text)
        for name, then in (("Keep", None), ("Gate", "Keep"), ("Alarm", "Gate")):
            assert await self.run(self.gm, clock_editing.new, name, 4, 0, "effort", "public", then)

    async def step(self):
        weights = {
            self.open_card: 6,
            self.press_anything: 4,
            self.edit_sheet: 2,
            self.move_clock: 2,
            self.change_scene: 1,
            self.take_back: 2,
            self.look_around: 1,
        }
        await self.random.choices(list(weights), list(weights.values()))[0]()

    async def run(self, actor, action, *args, writes=True):
        """What was drawn, or None for a refusal. Any other exception is a fault."""
        name = f"{action.__module__.removesuffix('.actions').rpartition('.')[2]}.{action.__name__}"
        self.trail.append(f"{actor.name}: {name}{args}")
        try:
            if not writes:
                return self._see(
                    actor, await self.table.read(actor, lambda ctx: draw(action(ctx, *args)))
                )
            outcome = await self.table.act(actor, lambda ctx: action(ctx, *args), draw)
        except Asking as asking:
            return self._see(actor, asking.form)
        except Refusal:
            self.done["refusal"] += 1
            return None
        self.done[name] += 1
        for _, post in outcome.posts:
            self._see(actor, post)
        for ref in sorted(outcome.stale - {getattr(outcome.reply, "ref", None)}):
            await self.run(actor.onlooker(), messages.load, ref, writes=False)
        return self._see(actor, outcome.reply)

    def _see(self, actor, drawn):
        if isinstance(drawn, Form):
            components.modal(drawn).to_dict()
            return drawn
        components.layout(drawn).to_components()
        if drawn.buttons or drawn.menus:
            self.shown.append((actor if actor.user_id else self.gm, drawn))
        return drawn

    def pick(self, *values):
        return self.random.choice(values)

    def sometimes(self, value, chance):
        return value if self.random.random() < chance else None

    async def press(self, actor, card):
        """Use one of a card's controls, and answer the form or the panel that may follow."""
        controls = [*(each for each in card.buttons if each.enabled), *card.menus]
        if not controls:
            return None
        (control,) = self.random.choices(controls, [LIKELY.get(c.action, 1) for c in controls])
        if control in card.menus:
            values = [self.pick(*control.items).value]
            press = Press(card.subject, arg=f"{control.key}.0", values=values)
        else:
            press = Press(control.subject or card.subject, card.revision, control.arg)
        if control.action in ("terms", "carry"):
            actor = self.gm
        elif control.action in ("join", "defend", "attempt"):
            actor = self.pick(*self.players)
        route, press = ROUTES[control.action], replace(press, action=control.action)
        drawn = await self.run(actor, route.action, press, writes=route.writes)
        if isinstance(drawn, Form):
            answers = {each.key: self._answer(each) for each in drawn.questions}
            filled = replace(drawn.press, answers=answers)
            drawn = await self.run(actor, ROUTES[drawn.action].action, filled)
        if drawn and control.action == "terms":
            await self.press(actor, drawn)
            return None
        return None if isinstance(drawn, Form) else drawn

    def _answer(self, question):
        if question.items:
            return self.pick(*question.items).value
        if question.default and self.random.random() < 0.6:
            return question.default
        return self.pick(*TYPED)

    async def open_card(self):
        actor, kind = self.pick(*self.players), self.pick(*OPTIONS, "gnosis", "dad6")
        options = {key: self.pick(*values) for key, values in OPTIONS[kind].items()}
        request = records.Request(kind=kind, options=options)
        if self.sometimes(True, 0.1):
            request.private = kind != "combine"
        else:
            request.clock = self.sometimes(self.pick(*CLOCKS), 0.6)
            request.threat = self.sometimes(self.pick(*CLOCKS), 0.3)
        parties = [actor]
        if kind == "versus" and self.sometimes(True, 0.5):
            parties.append(other := self.pick(*self.players))
            request.opponent = Invited(id=other.user_id, name=other.name)
        elif kind == "versus":
            request.options["against"] = "12"
        if self.sometimes(True, 0.1):
            actor, request.call = self.gm, Invited(id=actor.user_id, name=actor.name)
        elif kind in ("mythmaster", "versus"):
            request.stake = self.pick(0, 1, 3)
        if self.sometimes(True, 0.1):
            await self.run(actor, saved.keep, kind, request)
            card = await self.run(actor, saved.use, kind, {})
        else:
            card = await self.run(actor, opening.start, request)
        for _ in range(self.random.randint(1, 5) * len(parties) if card else 0):
            card = await self.press(self.pick(*parties), card) or card

    async def press_anything(self):
        owner, card = self.pick(*self.shown)
        await self.press(self.pick(owner, owner, self.gm, self.pick(*self.players)), card)

    async def edit_sheet(self):
        player, game = self.pick(*self.players), self.pick(*GAMES, "mythmaster", "gnosis")
        actor, name = self.pick(player, player, self.gm), f"{player.name} {game}"
        if self.sometimes(True, 0.03):
            await self.run(actor, sheets.delete, name)
            await self.take_back(actor, among=1)
        else:
            field, values = self.pick(*EDITS[game].items())
            await self.run(actor, sheets.set_value, name, field, self.pick(*values))

    async def move_clock(self):
        name = self.pick(*CLOCKS)
        if self.sometimes(True, 0.04):
            await self.run(self.gm, clock_editing.delete, name)
            await self.take_back(self.gm, among=1)
        elif self.sometimes(True, 0.2):
            size, seen = self.pick(2, 4, 8), self.pick("public", "public", "veiled", "hidden")
            await self.run(self.gm, clock_editing.edit, name, None, size, None, None, seen, None)
        else:
            await self.run(self.gm, clocks.tick, name, self.pick(-6, -3, -1, 1, 2, 6), "")

    async def change_scene(self):
        name, effect = self.pick(*CIRCUMSTANCES), self.pick("+1", "+2", "-1", "-2")
        adding = (scenes.add, name, effect, self.pick(False, False, True), self.pick(False, True))
        adding += (self.pick("", "", "ask", "Tracking, Vigor"), self.pick(None, *get_args(Wearing)))
        others = [(scenes.remove, name), (scenes.reveal, name), (scenes.end,), (scenes.end,)]
        others += [(sessions.start, ""), (sessions.end,)]
        await self.run(self.gm, *self.pick(adding, adding, *others))

    async def take_back(self, actor=None, among=8):
        actor = actor or self.pick(self.gm, self.gm, self.gm, *self.players)
        offer = await self.run(actor, undo.offer, writes=False)
        if offer.menus:
            self.shown.pop()  # pressed later, it could unmake the cast for the rest of the walk
            items = [each for each in offer.menus[0].items[:among] if int(each.value) > self._cast]
            if items:
                await self.run(actor, undo.take_back, Press(0, values=[self.pick(*items).value]))

    @property
    def _cast(self):
        """The last entry of the set-up."""
        return len(self.players) * len(GAMES) + len(CLOCKS)

    async def look_around(self):
        actor = self.pick(self.gm, *self.players)
        looks = [
            (overview.show,),
            (log.show, None, None),
            (sheets.roster,),
            (sheets.show, None, False),
            (sessions.show_recap, None),
            (clocks.post_board,),
        ]
        await self.run(actor, *self.pick(*looks), writes=False)
        await self.run(actor, dice.roll, SavedDice(dice=self.pick("2d6+3", "4d6k3", "3d6!")))
