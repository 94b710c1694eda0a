"""Who is acting, and where."""

from dataclasses import dataclass

GM_ROLE_NAMES = ("GM", "DM", "Game Master", "Dungeon Master", "Director", "Referee")
NO_ROLE_NAMES = (
    "I am here without my bot user, so I can't see what roles are called. Someone with "
    "Manage Server can name the GMs' role with /settings gm."
)


@dataclass(frozen=True)
class Actor:
    server_id: int
    place_id: int
    """A channel or a thread."""
    channel_id: int
    """The same, or the thread's channel."""
    now: int
    user_id: int = 0
    name: str = ""
    role_ids: frozenset[int] = frozenset()
    role_names: tuple[str, ...] = ()
    manages_server: bool = False
    has_bot_user: bool = True
    """Without one in the server, the bot sees no role names and can only answer."""
    in_private_thread: bool = False
    alone: bool = False
    """In a direct message with the bot."""

    @property
    def direct(self) -> bool:
        """In a direct message, alone or in a group. That is a table where everyone is a GM."""
        return self.server_id < 0

    def onlooker(self) -> "Actor":
        """Someone with no rights in the same place: whom public messages are drawn for."""
        return Actor(self.server_id, self.place_id, self.channel_id, self.now)
