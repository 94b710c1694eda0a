"""Each game's part of a card: what the dice must show, and what they showed."""
