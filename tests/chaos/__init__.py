"""Many games, played while the servers under them are killed: `python -m tests.chaos`."""
