"""Between Discord and the table: one transaction, one reply, then the messages that follow."""
