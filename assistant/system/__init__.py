"""Child processes and threads. Nothing here knows of bridge."""
