"""Mythmaster's three cards: the 21 Challenge, the Versus and the combined effort."""
