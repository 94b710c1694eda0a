"""The games as a library: no Discord, no database, no I/O."""
