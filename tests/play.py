"""A table to play at: the whole bot in SimCord, with dice that the test chooses."""

import random
import sqlite3
from collections import deque
from contextlib import closing
from pathlib import Path

import discord
from simcord.backend.serializers import message_payload
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.app import create_bot

SHEETS = Path(__file__).parent / "data" / "sheets"
TEXT, BUTTON, MENU, INPUT, LABEL = 10, 2, 3, 4, 18


class ScriptedDice:
    """Shows the faces that it was given. A die that nobody scripted fails the test."""

    def __init__(self):
        self.faces = deque()
        self.random = None

    def will_show(self, *faces):
        self.faces.extend(faces)

    def go_random(self, seed=1):
        self.random = random.Random(seed)

    def roll(self, sides):
        if not self.faces and self.random:
            return self.random.randint(1, sides)
        assert self.faces, f"a d{sides} was rolled that the test didn't script"
        face = self.faces.popleft()
        assert 1 <= face <= sides, f"the test scripted {face} for a d{sides}"
        return face


class Message:
    """One of the bot's messages, as it stands now."""

    def __init__(self, env, channel_id, id):
        self.env, self.channel_id, self.id = env, channel_id, id

    @property
    def raw(self):
        return ResponseMessage(self.env, self.env.backend.get_message(self.channel_id, self.id))

    def parts(self, kind):
        return [each for each in walk_components(self.raw.components) if each["type"] == kind]

    @property
    def markdown(self):
        return "\n".join(each["content"] for each in self.parts(TEXT))

    @property
    def text(self):
        """Without bold marks and escapes, as it reads on screen."""
        return (
            self.markdown.replace("**", "")
            .replace("\\", "")
            .replace("\u200b", "")
            .replace("\xa0", " ")
        )

    @property
    def private(self):
        return self.raw.ephemeral

    @property
    def buttons(self):
        return [each["label"] for each in self.parts(BUTTON) if not each.get("disabled")]

    @property
    def menus(self):
        """Each menu's labels, by its prompt."""
        return {m["placeholder"]: [o["label"] for o in m["options"]] for m in self.parts(MENU)}

    @property
    def files(self):
        cdn = self.env.backend.cdn
        return {each.filename: cdn.get(each.url) for each in self.raw.attachments}

    def __repr__(self):
        return f"{self.text}\n{self.buttons} {self.menus}"


class Answer(Message):
    """What came of one interaction: a message, or a form. It must have been answered."""

    def __init__(self, env, result):
        assert result.acknowledged, "the interaction was left unanswered"
        self.result, self.form = result, result.modal
        response = result.response
        super().__init__(env, response and response.channel_id, response and response.id)

    @property
    def followups(self):
        return [Message(self.env, each.channel_id, each.id) for each in self.result.followups]

    @property
    def fields(self):
        """The form's fields, by key."""
        labels = (each for each in self.form["components"] if each["type"] == LABEL)
        return {each["component"]["custom_id"]: each["component"] for each in labels}

    def refused(self, *phrases):
        assert self.private, self
        for phrase in phrases:
            assert phrase in self.text, self
        return True

    def __repr__(self):
        return f"form {self.form}" if self.form else super().__repr__()


class Player:
    def __init__(self, table, actor, channel):
        self.table, self.env, self.actor, self.channel = table, table.env, actor, channel
        self.id = actor.id

    def at(self, channel):
        return Player(self.table, self.actor, channel)

    async def slash(self, command, /, **options):
        options = {
            name.replace("_", "-"): getattr(value, "actor", value)
            for name, value in options.items()
        }
        return await self._do(self.actor.slash(self.channel, command, **options))

    async def offered(self, command, option, typed="", /, **filled):
        """What autocomplete offers: each name, and the value that it would send."""
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        return {each["name"]: each["value"] for each in choices}

    async def press(self, message, label):
        assert label in message.buttons, message
        return await self._do(self.actor.click(message.raw, label=label))

    async def press_id(self, message, custom_id, values=None):
        """Press what the message no longer shows, as a client that lags behind can."""
        data = {"custom_id": custom_id, "component_type": BUTTON}
        if values is not None:
            data |= {"component_type": MENU, "values": values}
        stored = self.env.backend.get_message(message.channel_id, message.id)
        extra = {"message": dict(message_payload(self.env.backend, stored))}
        return await self._do(
            self.actor._dispatch_interaction(
                3, self.channel, data, extra=extra, source_message_id=message.id
            )
        )

    async def pick(self, message, prompt, *labels):
        """Choose from the menu whose prompt contains `prompt`, by parts of the labels."""
        menu = next((m for m in message.parts(MENU) if prompt in m["placeholder"]), None)
        assert menu, message
        values = [_value(menu, label) for label in labels]
        return await self._do(self.actor.select(message.raw, values, custom_id=menu["custom_id"]))

    async def fill(self, answer, **typed):
        """Submit a form. Fields that aren't given keep what they were opened with."""
        assert answer.form, answer
        assert typed.keys() <= answer.fields.keys(), answer
        values = {}
        for key, field in answer.fields.items():
            if field["type"] == INPUT:
                values[key] = str(typed.get(key, field.get("value", "")))
            elif key in typed:
                values[key] = [_value(field, typed[key])]
            elif chosen := [each["value"] for each in field["options"] if each.get("default")]:
                values[key] = chosen
        return await self._do(self.actor.submit_modal(answer.result, values))

    async def bring(self, sheet):
        """Import a sample sheet by its game, or a sheet's text."""
        text = sheet if "\n" in sheet else (SHEETS / f"{sheet}.txt").read_text()
        answer = await self.slash("sheet import", file=("sheet.txt", text.encode()))
        assert "Saved" in answer.text, answer
        return answer

    async def sheet(self, character=None):
        options = {"character": character} if character else {}
        return (await self.slash("sheet show", **options)).text

    async def roll(self, card, *faces, button="Roll"):
        self.table.dice.will_show(*faces)
        answer = await self.press(card, button)
        assert not self.table.dice.faces, f"scripted dice were left over: {answer}"
        return answer

    async def _do(self, action):
        self.table.pace()
        return Answer(self.env, await action)


def _value(menu, label):
    exact = [each for each in menu["options"] if each["label"] == label]
    found = exact or [each for each in menu["options"] if label in each["label"]]
    assert found, [each["label"] for each in menu["options"]]
    return found[0]["value"]


def custom_id(message, label):
    return next(each["custom_id"] for each in message.parts(BUTTON) if each["label"] == label)


class Table:
    """A server with a channel, a GM, and three players who have no sheets yet."""

    def __init__(self, env, path, dice):
        self.env, self.path, self.dice = env, path, dice
        self.paced = True
        self.guild = env.create_guild("Longshot")
        self.channel = self.guild.create_text_channel("table")
        self.gm_role = self.guild.create_role("GM")
        self.gm = self.join("gm", roles=[self.gm_role])
        self.ana, self.ben, self.cy = map(self.join, ("ana", "ben", "cy"))

    def join(self, name, roles=(), *, manager=False):
        if manager:
            permissions = discord.Permissions(manage_guild=True)
            roles = [*roles, self.guild.create_role(f"{name}'s", permissions=permissions)]
        actor = self.guild.add_member(self.env.create_user(name), roles=roles)
        return Player(self, actor, self.channel)

    def pace(self):
        """Tests act far faster than people, in a time that stands still. Set `paced` to False
        to meet the limit on actions."""
        if self.paced:
            self.env.bot.responder._gate._actions.clear()

    def another_server(self):
        return Table(self.env, self.path, self.dice)

    async def thread(self, name="aside"):
        channel = self.env.bot.get_channel(self.channel.id)
        made = await channel.create_thread(name=name, type=discord.ChannelType.public_thread)
        await self.env.settle()
        return next(each for each in self.channel.threads if each.id == made.id)

    async def restart(self):
        await self.env.bot.database.close()
        await self.env.restart_bot(create_bot(f"sqlite:///{self.path}", self.dice))

    def public(self, channel=None):
        """Every message that the whole channel sees, oldest first."""
        channel = channel or self.channel
        found = (Message(self.env, channel.id, each.id) for each in channel.history())
        return [each for each in found if not each.private]

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.path)) as connection, connection:
            return connection.execute(query, parameters).fetchall()
