"""The club file's tables. A released migration is never edited: add another after it."""

from pathlib import Path

from sqlite_utils import Database, Migrations

APPLICATION_ID = int.from_bytes(b"KBTZ")

migrations = Migrations("kibitz")


@migrations()
def first_schema(db: Database) -> None:
    for path in sorted(Path(__file__).with_name("first_schema").glob("*.sql")):
        # One by one, since `executescript` would commit the migration's transaction.
        for statement in path.read_text(encoding="utf-8").split(";\n"):
            db.execute(statement)
