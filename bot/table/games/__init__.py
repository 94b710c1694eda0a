"""Each game's part in a card's life cycle. `registry` lists them."""
