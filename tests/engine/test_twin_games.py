"""Two games that differ only in what is secret must look the same to every player."""

import json
import os
import random
import re
from collections import Counter

import pytest

from tests.play import BUTTON, MENU, Message

SEEDS = range(int(os.environ.get("LONGSHOT_TEST_TWINS", "2")))
STEPS = 90
NPC = "Name: Wraith\nGame: Mythmaster\nNPC: yes\nResolve: 3/3\nSkills:\nHaunting 12\n"
CARDS = [
    ("challenge facets", {"trait": "2", "skill": "1"}),
    ("challenge gnosis", {"target": 17}),
    ("challenge dad6", {"level": 2, "difficulty": 2}),
    ("challenge mythmaster", {"skill": "10"}),
]
LOOKS = ("scene show", "log show", "log export", "clock board", "privacy export", "undo")
PRESSED = ("Roll", "Attempt", "Again", "Re-roll", "Buy boons")


class Game:
    """`open` decides all that players may know, alike in both games. `secret` decides the rest."""

    def __init__(self, table, seed, secret_seed):
        self.table, self.env, self.gm = table, table.env, table.gm
        self.open, self.secret = random.Random(seed), random.Random(secret_seed)
        self.cards, self.seen, self.names, self.done = [], [], {}, Counter()
        self.last_drawn = {}

    async def play(self):
        gm = self.gm
        await self.table.ana.bring("gnosis")
        await gm.bring(NPC)
        await gm.slash("clock new", name="Spill", segments=24)
        for name, visibility in (("Doom", "hidden"), ("Rite", "veiled")):
            filled, then = self.secret.randint(0, 2), self.secret.choice(["Spill", "none"])
            options = {"filled": filled, "visibility": visibility, "then": then}
            await gm.slash("clock new", name=name, segments=2, **options)
        then = self.secret.choice(["Doom", "Rite"])
        await gm.slash("clock new", name="Gate", segments=3, then=then)
        await gm.slash("clock board")
        steps = [self.new_card, self.new_call, *[self.press] * 6, self.direct, self.undo, self.look]
        for _ in range(STEPS):
            for _ in range(self.secret.randint(0, 1)):
                await self.scheme()
            self.table.dice.go_random(self.open.random())
            await self.open.choice(steps)()
            self.env.backend.clock.advance(self.open.choice([1, 1, 400]))
        for command in LOOKS:
            await self.act(self.table.ana, self.table.ana.slash(command))
        return self.seen

    async def act(self, member, action):
        """Do something, and note all of it that reaches a player."""
        start, before = len(self.env.http_requests), set(self._messages())
        answer = await action
        touched = [id for id in self._messages() if id not in before]
        for request in self.env.http_requests[start:]:
            if request.method == "PATCH" and request.path.startswith("/channels/"):
                touched.append(int(request.path.rpartition("/")[2]))
            elif request.path.endswith("/callback") and request.json["type"] == 7:
                touched.append(answer.id)
        messages = [Message(self.env, self.table.channel.id, id) for id in sorted(touched)]
        drawn = [self._drawn(each) for each in messages if member != self.gm or not each.private]
        self.seen += sorted(filter(None, drawn))
        return answer

    def _messages(self):
        return self.env.backend.messages[self.table.channel.id]

    def _drawn(self, message):
        """A message as it reads. Ids and times are each game's own, so only their order counts."""
        controls = [
            (
                each.get("label"),
                each.get("disabled"),
                [(option["label"], option["default"]) for option in each.get("options", ())],
                self._name(each["custom_id"].split(":")[3]),
            )
            for each in message.parts(BUTTON) + message.parts(MENU)
        ]
        files = [data.decode() for name, data in message.files.items() if not name.endswith("png")]
        text = "\n".join([message.markdown, json.dumps(controls), *files])
        text = re.sub(r"\d{17,}", lambda id: self._name(id[0]), text)
        text = re.sub(r"<t:\d+|\d{4}-\d\d-\d\d[ T][\d:]{8}", "then", text)
        if text.startswith("### Spill"):
            return None
        # The one thing that may differ is the figure on a public clock that a secret one feeds.
        text = re.sub(r"(Spill: \**)\d+/24", r"\1?/24", text)
        same, self.last_drawn[message.id] = self.last_drawn.get(message.id) == text, text
        if same and text.startswith("### Clocks"):
            return None
        return f"{self._name(str(message.id))}: {text}"

    def _name(self, id):
        return self.names.setdefault(id, f"#{len(self.names)}")

    def _clocks(self):
        picks = {key: self.open.choice(["Gate", "Rite", None, None]) for key in ("clock", "threat")}
        return {key: name for key, name in picks.items() if name}

    def _player(self):
        return self.open.choice([self.table.ana, self.table.ben])

    async def new_card(self):
        (command, options), player = self.open.choice(CARDS), self._player()
        card = await self.act(player, player.slash(command, **options, **self._clocks()))
        self.cards.append((player, card))

    async def new_call(self):
        (command, options), player, gm = self.open.choice(CARDS), self._player(), self.gm
        call = await self.act(gm, gm.slash(command, **options, **self._clocks(), call=player))
        await self.act(gm, gm.press(call, "Keep open"))
        self.cards.append((player, call))

    async def press(self):
        offered = [(p, c, b) for p, c in self.cards[-4:] for b in c.buttons if b in PRESSED]
        if offered:
            player, card, label = self.open.choice(offered)
            answer = await self.act(player, player.press(card, label))
            self.done[label] += 1
            if label in ("Attempt", "Again") and not answer.private:
                self.cards.append((player, answer))

    async def direct(self):
        command, options = self.open.choice(
            [
                *[("clock tick", {"name": "Gate", "by": by}) for by in (-2, 1, 3)],
                ("scene add", {"name": "Fog", "effect": "-1"}),
                ("scene end", {}),
            ]
        )
        await self.act(self.gm, self.gm.slash(command, **options))

    async def undo(self):
        offer = await self.gm.slash("undo")
        public = re.compile(r"Facets|Gnosis|DAD6|21 Challenge|scene ended|^Gate: \d|^Fog")
        labels = [each for each in offer.menus["Newest first"] if public.search(each)][:2]
        if labels:
            await self.act(self.gm, self.gm.pick(offer, "Newest", self.open.choice(labels)))

    async def look(self):
        player = self._player()
        await self.act(player, player.slash(self.open.choice(LOOKS)))

    async def scheme(self):
        gm, pick = self.gm, self.secret.choice
        linkable = [card for _, card in self.cards[-4:] if "Terms" in card.buttons]
        slot = pick(["Clock", "Threat"])
        if (free := [e for e in linkable if f"{slot}:" not in e.text]) and pick([True, False]):
            panel = await gm.press(pick(free), "Terms")
            await self.act(gm, gm.pick(panel, f"{slot},", pick(["Doom", "Doom", "No "])))
            self.done["link"] += 1
            return
        command, options = pick(
            [
                *[("clock tick", {"name": pick(["Doom", "Rite"]), "by": n}) for n in (-2, -1, 2)],
                ("clock edit", {"name": "Rite", "then": pick(["Doom", "Spill", "none"])}),
                ("clock edit", {"name": "Doom", "segments": pick([2, 3]), "kind": "countdown"}),
                ("scene add", {"name": "Trapdoor", "effect": "-2", "hidden": True}),
                ("scene remove", {"name": "Trapdoor"}),
                ("sheet set", {"character": "Wraith", "field": "Haunting", "value": "+1"}),
                ("roll", {"dice": "d6", "private": True}),
            ]
        )
        await self.act(gm, gm.slash(command, **options))


@pytest.mark.parametrize("seed", SEEDS)
async def test_players_receive_the_same_whatever_the_secrets(table, seed):
    twin = table.another_server()
    await table.env.settle()
    table.dice.go_random()
    games = [Game(each, seed, f"{seed} {n}") for n, each in enumerate((table, twin))]
    first, second = [await game.play() for game in games]
    for one, other in zip(first, second, strict=False):
        assert one == other
    assert len(first) == len(second) > STEPS
    assert all(game.done["link"] and game.done["Roll"] for game in games)
