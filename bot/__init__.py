"""The bot: storage, play, cards and the program around them."""
