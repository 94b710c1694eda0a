"""The gateway: sessions, heartbeats, resuming, and events routed to shards."""

import asyncio
import json
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.standin.wire import Json
from tests.standin.world import BOT, World

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
BAD_TOKEN, SHARDING_REQUIRED = 4004, 4011
MOST_GUILDS_A_SHARD = 2500
HEARTBEAT_MS = 10_000


class Connection:
    """A socket with a queue before it, so that events are sent in order without awaiting."""

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.BaseTransport) -> None:
        self.socket = socket
        self.transport = transport
        self.session: Session | None = None
        self.frames: asyncio.Queue[str] = asyncio.Queue()

    def send(self, op: int, data: object = None) -> None:
        self.frames.put_nowait(json.dumps({"op": op, "d": data}))

    async def write(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self.frames.get())


class Session:
    """One shard's stream of events, which outlives its connections."""

    def __init__(self, number: int, shard: int) -> None:
        self.number = number
        self.shard = shard
        self.connection: Connection | None = None
        self.ready = False
        self._sequence = 0
        self._ready_at = 0
        self._backlog: deque[tuple[int, str]] = deque()

    def dispatch(self, event: str, data: Json) -> None:
        self._sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._backlog.append((self._sequence, frame))
        if self.connection:
            self.connection.frames.put_nowait(frame)

    def attach(self, connection: Connection, seen: int) -> None:
        """Carry on over this connection, replaying what came after `seen`."""
        self.connection, connection.session = connection, self
        for sequence, frame in self._backlog:
            if sequence > seen:
                connection.frames.put_nowait(frame)

    def detach(self) -> None:
        if self.connection:
            self.connection.session = None
            self.connection.transport.close()
        self.connection, self.ready = None, False

    def ask_if_ready(self) -> None:
        """Ask for a heartbeat, whose number shows when the bot has read everything so far."""
        assert self.connection
        self._ready_at = self._sequence
        self.connection.send(HEARTBEAT)

    def heard(self, seen: int) -> None:
        self.ready = self.ready or seen >= self._ready_at
        while self._backlog and self._backlog[0][0] <= seen:
            self._backlog.popleft()


class Gateway:
    def __init__(self, world: World, url: str, accepts: Callable[[str], bool]) -> None:
        self.url = url
        self.sessions: dict[int, Session] = {}
        self.shard_count = 1
        self.identifies = 0
        self.resumes = 0
        self.detour: int | None = None  # a shard that gets every event, as if servers had moved
        self._world = world
        self._accepts = accepts

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self.shard_count

    def dispatch(self, guild_id: int, event: str, data: Json) -> Session | None:
        """Send an event to the guild's shard. With no session there it is lost, as on Discord."""
        session = self.sessions.get(self.shard_of(guild_id) if self.detour is None else self.detour)
        if session:
            session.dispatch(event, data)
        return session

    def ready(self, shards: Iterable[int] | None = None) -> bool:
        """Whether these shards, or all, are connected and have caught up."""
        shards = range(self.shard_count) if shards is None else shards
        return all(shard in self.sessions and self.sessions[shard].ready for shard in shards)

    def drop(self, shards: Iterable[int] | None = None, *, resumable: bool = True) -> list[Session]:
        """Cut the connections of these shards, or all. Events wait for a resume, if one may."""
        wanted = set(self.sessions if shards is None else shards)
        dropped = [session for shard, session in self.sessions.items() if shard in wanted]
        for session in dropped:
            session.detach()
            if not resumable:
                del self.sessions[session.shard]
        return dropped

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        assert request.transport
        connection = Connection(socket, request.transport)
        connection.send(HELLO, {"heartbeat_interval": HEARTBEAT_MS})
        writer = asyncio.create_task(connection.write())
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(connection, **frame.json())
        finally:
            writer.cancel()
            if connection.session:
                connection.session.detach()
        return socket

    async def _receive(self, connection: Connection, op: int, d: Json | int | None) -> None:
        if op == HEARTBEAT:
            # Answered at once, it can arrive before discord.py's heartbeat thread has noted the
            # time of sending, and the bot then warns that it is a whole interval behind.
            asyncio.get_running_loop().call_later(0.1, connection.send, HEARTBEAT_ACK)
            if connection.session and isinstance(d, int):
                connection.session.heard(d)
        elif op in (IDENTIFY, RESUME) and isinstance(d, dict):
            if not self._accepts(d["token"]):
                await connection.socket.close(code=BAD_TOKEN)
            elif op == IDENTIFY:
                await self._identify(connection, *d.get("shard", (0, 1)))
            else:
                self._resume(connection, d["session_id"], d["seq"] or 0)

    async def _identify(self, connection: Connection, shard: int, count: int) -> None:
        self.drop([shard] if count == self.shard_count else None, resumable=False)
        self.shard_count = count
        self.identifies += 1
        guilds = [g for g in self._world.guilds.values() if self.shard_of(g.id) == shard]
        if len(guilds) > MOST_GUILDS_A_SHARD:
            await connection.socket.close(code=SHARDING_REQUIRED)
            return
        session = self.sessions[shard] = Session(self.identifies, shard)
        session.attach(connection, seen=0)
        ready = {
            "v": 10,
            "user": BOT.to_json(),
            "application": {"id": str(BOT.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": str(session.number),
            "resume_gateway_url": self.url,
            "shard": [shard, count],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if guild.available:
                session.dispatch("GUILD_CREATE", guild.to_json() | {"unavailable": False})
        session.ask_if_ready()

    def _resume(self, connection: Connection, session_id: str, seen: int) -> None:
        session = next((s for s in self.sessions.values() if str(s.number) == session_id), None)
        if session is None:
            connection.send(INVALID_SESSION, False)
            return
        self.resumes += 1
        session.detach()
        session.attach(connection, seen)
        session.dispatch("RESUMED", {})
        session.ask_if_ready()
