"""What every feature is built on.

An action is a plain function of a `Context`, and one transaction. It returns a view: state for a
card to draw. Every string in a view is plain text.
"""
