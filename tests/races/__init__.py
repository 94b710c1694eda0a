"""Many hands at once, and a database that fails under them."""
