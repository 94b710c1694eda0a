"""Slash commands and buttons: read the input, call the table once, show the card."""
