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
    """The id of the channel or thread where they act."""
    channel_id: int
    """The id of that channel, or of the thread's parent channel."""
    now: int
    user_id: int = 0
    name: str = ""
    role_ids: frozenset[int] = frozenset()
    role_names: tuple[str, ...] = ()
    manages_server: bool = False
    has_bot_user: bool = True
    """False if the server lacks the bot's user, so it sees no role names and can only answer."""
    in_private_thread: bool = False
    alone: bool = False
    """True in a direct message with the bot alone."""

    @property
    def direct(self) -> bool:
        """Return True in a direct message, alone or in a group. Everyone there is a GM."""
        return self.server_id < 0

    def onlooker(self) -> "Actor":
        """Return someone with no rights in the same place, for whom public messages are drawn."""
        return Actor(self.server_id, self.place_id, self.channel_id, self.now)
