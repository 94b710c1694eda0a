"""The installed program, as a process of its own, against the stand-in for Discord."""
