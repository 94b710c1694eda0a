"""`longshot demo`: the real bot in a simulated Discord, served as a page on loopback."""

from bot.demo.session import main

__all__ = ["main"]
