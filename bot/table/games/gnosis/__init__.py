"""Gnosis's card."""
