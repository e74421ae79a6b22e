"""A club's SQLite file, and all of our SQL. Every call blocks, so the engine uses threads."""
