"""An interaction's life: sent, acknowledged once, then edited and followed up by its token."""

import asyncio
import time
from collections import Counter, OrderedDict
from collections.abc import Generator, Sequence
from contextlib import suppress
from typing import Any, Self

from tests.standin.forms import Form
from tests.standin.gateway import Gateway, Session
from tests.standin.messages import EPHEMERAL, LOADING, Message, Messages, Upload
from tests.standin.wire import ApiError, Json, Snowflakes
from tests.standin.world import BOT, Channel, User, World

COMMAND, COMPONENT, AUTOCOMPLETE, FORM = 2, 3, 4, 5
SEND, THINK, ACKNOWLEDGE, UPDATE, SUGGEST, OPEN_FORM = 4, 5, 6, 7, 8, 9

CALLBACKS = {
    COMMAND: {SEND, THINK, OPEN_FORM},
    COMPONENT: {SEND, THINK, ACKNOWLEDGE, UPDATE, OPEN_FORM},
    AUTOCOMPLETE: {SUGGEST},
    FORM: {SEND, THINK, ACKNOWLEDGE, UPDATE},
}
TOKENS_KEPT_UNRECORDED = 5000


class Unanswered(AssertionError):
    """The bot was offline, ended, or ran out the stand-in's patience."""


class Reply:
    """One interaction, already on its way, and what the bot has made of it so far.

    Awaiting it waits for the callback, and after "thinking" for the message that replaces it.
    """

    def __init__(
        self, event: Json, channel: Channel, source: Message | None, patience: float
    ) -> None:
        self.id = int(event["id"])
        self.token: str = event["token"]
        self.event = event
        self.channel = channel
        self.source = source
        self.session: Session | None = None
        self.type: int | None = None  # of the callback that was accepted
        self.data: Json = {}
        self.original: Message | None = None
        self.followups: list[Message] = []
        self.posts: list[Message] = []  # sent with the bot's token, and this one's id in the nonce
        self.refusals: list[int] = []  # the error codes of callbacks that weren't
        self.late = False
        self.sent_at = 0.0
        self.seconds = float("nan")  # from sending to the callback's arrival
        self.seconds_shown = float("nan")  # the same, or after a defer to the message's arrival
        # Calls before that one: with this token, or with the bot's about this server. The
        # second kind may be another action's, so this is exact only at a quiet table.
        self.calls_before = 0
        self.guild_calls_at_start = 0
        self.shown = False
        self.first_shown: Message | None = None  # after a defer, it may be a follow-up
        self.settled = asyncio.Event()
        self._patience = patience

    @property
    def answered(self) -> bool:
        return self.type is not None

    @property
    def own_install(self) -> bool:
        return "0" not in self.event["authorizing_integration_owners"]

    @property
    def message(self) -> Message:
        """The message that the callback posted or updated."""
        assert self.original, f"A callback of type {self.type} has no message"
        return self.original

    @property
    def text(self) -> str:
        return self.message.text

    @property
    def form(self) -> Form:
        assert self.type == OPEN_FORM, f"No form, but {self.original and self.original.text!r}"
        return Form(self.data, self.channel, self.source)

    @property
    def choices(self) -> dict[str, Any]:
        """Autocomplete's values by their names."""
        return {choice["name"]: choice["value"] for choice in self.data["choices"]}

    def deliver(self) -> Self:
        """Send the event; done again, it is a duplicate with the same id."""
        if self.session:
            self.session.dispatch("INTERACTION_CREATE", self.event)
        return self

    def too_late(self) -> Self:
        """Refuse the callback with 10062. Awaiting then waits for that refusal."""
        self.late = True
        return self

    def __await__(self) -> Generator[Any, None, Self]:
        return self._wait().__await__()

    async def _wait(self) -> Self:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._patience):
                await self.settled.wait()
        if not (self.shown or self.type == ACKNOWLEDGE or 10062 in self.refusals):
            raise Unanswered(f"No answer to {self.event['data']}")
        return self


class Interactions:
    def __init__(
        self, ids: Snowflakes, world: World, gateway: Gateway, messages: Messages, *, keep_all: bool
    ) -> None:
        self.by_token: OrderedDict[str, Reply] = OrderedDict()
        self.guild_calls: Counter[int] = Counter()
        self.patience = 20.0
        self.deadline: float | None = None  # Discord's is 3 s; off, so a slow machine fails nothing
        self.without_external_apps: set[int] = set()  # members whose own apps answer in private
        self._ids = ids
        self._world = world
        self._gateway = gateway
        self._messages = messages
        self._keep_all = keep_all

    def send(
        self, kind: int, data: Json, user: User, channel: Channel, source: Message | None = None
    ) -> Reply:
        id_ = self._ids.next()
        event = {
            "id": str(id_),
            "application_id": str(BOT.id),
            "type": kind,
            "token": f"token-{id_}",
            "version": 1,
            "data": data,
            "guild_id": str(channel.guild_id),
            "guild": {"id": str(channel.guild_id), "locale": "en-US", "features": []},
            "channel_id": str(channel.id),
            "channel": channel.to_json(),
            "member": user.to_member_json(),
            "app_permissions": str(BOT.permissions),
            "attachment_size_limit": 10 * 2**20,
            "authorizing_integration_owners": {"0": str(channel.guild_id)},
            "context": 0,
            "locale": "en-US",
        }
        if channel.id not in self._world.channels or channel.kind:
            event["authorizing_integration_owners"] = {"1": str(user.id)}
        if channel.kind:
            event = {k: v for k, v in event.items() if k not in ("guild", "guild_id", "member")}
            event |= {"user": user.to_json(), "context": 1 if channel.kind == 1 else 2}
        if source:
            event["message"] = source.to_json()
        reply = Reply(event, channel, source, self.patience)
        self.by_token[reply.token] = reply
        if not self._keep_all and len(self.by_token) > TOKENS_KEPT_UNRECORDED:
            self.by_token.popitem(last=False)
        reply.guild_calls_at_start = self.guild_calls[channel.guild_id]
        reply.session = self._gateway.dispatch(channel.guild_id, "INTERACTION_CREATE", event)
        reply.sent_at = time.perf_counter()
        if reply.session is None:
            reply.settled.set()
        return reply

    def note_post(self, nonce: str, message: Message) -> None:
        if reply := self.by_token.get(f"token-{nonce.partition('-')[0]}"):
            reply.posts.append(message)

    def abandon(self, sessions: Sequence[Session]) -> None:
        """Stop waiting for answers from a process that has ended."""
        for reply in self.by_token.values():
            if reply.session in sessions:
                reply.settled.set()

    def callback(self, token: str, body: Json, uploads: Sequence[Upload], at: float) -> Json:
        reply = self.by_token.get(token)
        if reply is None:
            raise ApiError(10062)
        kind, data = body["type"], body.get("data") or {}
        try:
            self._admit(reply, kind, at)
            reply.original = self._apply(reply, kind, data, uploads)
        except ApiError as error:
            reply.refusals.append(error.code)
            if error.code == 10062:
                reply.settled.set()
            raise
        reply.type, reply.data, reply.seconds = kind, data, at - reply.sent_at
        if kind == ACKNOWLEDGE:
            reply.settled.set()  # nothing more need follow
        elif kind != THINK:
            self._show(reply, reply.original, at)
        return _callback_response(reply)

    def follow_up(self, token: str, body: Json, uploads: Sequence[Upload], at: float) -> Message:
        reply = self._acknowledged(token)
        if reply.original and reply.original.loading:
            # The first follow-up takes the place of "thinking", and keeps its privacy.
            return self.edit(token, "@original", body, uploads, at)
        if reply.own_install and len(reply.followups) >= 5:
            raise ApiError(40094, status=400, text="Too many follow-up messages")
        reply.followups.append(self._create(reply, body, uploads))
        self._show(reply, reply.followups[-1], at)
        return reply.followups[-1]

    def edit(
        self, token: str, which: str, body: Json, uploads: Sequence[Upload], at: float
    ) -> Message:
        message = self.message(token, which)
        self._messages.edit(message, body, uploads)
        self._show(self.by_token[token], message, at)
        return message

    def message(self, token: str, which: str) -> Message:
        reply = self._acknowledged(token)
        own = {str(m.id): m for m in (reply.original, *reply.followups) if m}
        message = reply.original if which == "@original" else own.get(which)
        if message is None or message.deleted:
            raise ApiError(10008)
        return message

    def _acknowledged(self, token: str) -> Reply:
        reply = self.by_token.get(token)
        if reply is None or not reply.answered:
            raise ApiError(10015)
        return reply

    def _admit(self, reply: Reply, kind: int, at: float) -> None:
        if reply.answered:
            raise ApiError(40060)
        if reply.late or (self.deadline is not None and at - reply.sent_at > self.deadline):
            raise ApiError(10062)
        needs_message = kind in (ACKNOWLEDGE, UPDATE)
        if kind not in CALLBACKS[reply.event["type"]] or (needs_message and not reply.source):
            raise ApiError(50035, text=f"A callback of type {kind} can't answer this interaction")

    def _apply(
        self, reply: Reply, kind: int, data: Json, uploads: Sequence[Upload]
    ) -> Message | None:
        if kind == SEND:
            return self._create(reply, data, uploads)
        if kind == THINK:
            flags = LOADING | ((data.get("flags") or 0) & EPHEMERAL)
            return self._create(reply, {"flags": flags})
        if kind == UPDATE and reply.source:
            self._messages.edit(reply.source, data, uploads)
        return reply.source if kind in (ACKNOWLEDGE, UPDATE) else None

    def _create(self, reply: Reply, body: Json, uploads: Sequence[Upload] = ()) -> Message:
        member = reply.event.get("member")
        if reply.own_install and member and int(member["user"]["id"]) in self.without_external_apps:
            body = body | {"flags": (body.get("flags") or 0) | EPHEMERAL}
        return self._messages.create(reply.channel, body, uploads)

    def _show(self, reply: Reply, message: Message | None, at: float) -> None:
        if not reply.shown:
            reply.shown, reply.first_shown = True, message
            reply.seconds_shown = at - reply.sent_at
            guild_calls = self.guild_calls[reply.channel.guild_id]
            reply.calls_before += guild_calls - reply.guild_calls_at_start
            reply.settled.set()


def _callback_response(reply: Reply) -> Json:
    interaction: Json = {"id": str(reply.id), "type": reply.event["type"]}
    resource: Json = {"type": reply.type}
    if message := reply.original:
        interaction["response_message_id"] = str(message.id)
        interaction["response_message_loading"] = message.loading
        interaction["response_message_ephemeral"] = message.ephemeral
        if reply.type in (SEND, UPDATE):
            resource["message"] = message.to_json()
    return {"interaction": interaction, "resource": resource}
