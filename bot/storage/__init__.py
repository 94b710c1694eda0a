"""The database: its tables, the records in them, and transactions."""
