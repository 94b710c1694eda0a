"""The life cycle of a card, written once for every game: open, amend, roll, revise, void."""
