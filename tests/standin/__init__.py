"""A stand-in for Discord's gateway and REST API on loopback, to drive a real bot process.

    async with StandIn() as discord, BotProcess(discord, command, log=path):
        ilsa = discord.member("Ilsa")
        card = (await ilsa.slash("challenge mythmaster", skill="Tracking 14")).message
        await ilsa.press(card, "Roll")

It follows Discord's documentation, and has never been compared with the live service.
"""

from tests.standin.forms import Form
from tests.standin.interactions import Reply, Unanswered
from tests.standin.member import Member
from tests.standin.messages import Message, Upload
from tests.standin.process import BotProcess
from tests.standin.rest import Request
from tests.standin.server import StandIn
from tests.standin.world import Channel, Guild, Role

__all__ = [
    "BotProcess",
    "Channel",
    "Form",
    "Guild",
    "Member",
    "Message",
    "Reply",
    "Request",
    "Role",
    "StandIn",
    "Unanswered",
    "Upload",
]
