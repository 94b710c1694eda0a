"""Moving a server between hosts: its export, and the import of that."""
