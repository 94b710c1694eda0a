"""What happens in play. Each action is a plain function of a `Turn`, and one transaction.

An action returns a view: state for `bot.cards` to draw. Every string in a view is plain text.
"""
