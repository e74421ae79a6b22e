"""A club's own choices, such as who directs it on Discord."""

from __future__ import annotations

from pathlib import Path

from assistant.store.connection import open_club


def read(club: Path, name: str) -> str | None:
    if not club.exists():
        return None
    with open_club(club) as db:
        row = db.execute("select value from settings where name = ?", [name]).fetchone()
    return str(row[0]) if row else None


def write(club: Path, name: str, value: str) -> None:
    with open_club(club, create=True) as db:
        db.table("settings").insert({"name": name, "value": value}, replace=True)
