"""State in, message out: layout, escaping, size limits and pictures."""
