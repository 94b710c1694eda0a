"""The network between the bot and PostgreSQL, which can lose an answer or go silent."""

import asyncio
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from sqlalchemy import make_url


@dataclass(eq=False)
class Link:
    to_bot: asyncio.StreamWriter
    to_database: asyncio.StreamWriter
    silent: bool = False
    doomed: bool = False

    def close(self):
        self.to_bot.close()
        self.to_database.close()


class Relay:
    def __init__(self, url):
        self.cut_after_commit = False
        self._target = make_url(url)
        self._links = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        url = self._target.set(host="127.0.0.1", port=self._server.sockets[0].getsockname()[1])
        self.url = url.update_query_dict({"sslmode": "disable"}).render_as_string(False)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for link in self._links:
            link.close()

    @contextmanager
    def silenced(self):
        """Connections that are open now carry nothing more, and aren't closed. New ones work."""
        links = list(self._links)
        for link in links:
            link.silent = True
        try:
            yield
        finally:
            for link in links:
                link.close()

    async def _serve(self, from_bot, to_bot):
        address = self._target.host, self._target.port or 5432
        from_database, to_database = await asyncio.open_connection(*address)
        self._links.add(link := Link(to_bot, to_database))
        await asyncio.gather(self._ask(link, from_bot), self._answer(link, from_database))
        self._links.discard(link)

    async def _ask(self, link, reader):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                if self.cut_after_commit and b"COMMIT;" in data:
                    self.cut_after_commit, link.doomed = False, True
                if not link.silent:
                    link.to_database.write(data)
        link.close()

    async def _answer(self, link, reader):
        with suppress(ConnectionError):
            while (data := await reader.read(2**16)) and not link.doomed:
                if not link.silent:
                    link.to_bot.write(data)
        if not link.silent:
            link.close()
