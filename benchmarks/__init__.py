"""Measurements of the bot over the loopback stand-in for Discord."""
