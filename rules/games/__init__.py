"""The rules of the built-in games, one package each."""
