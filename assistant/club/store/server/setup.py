"""The server's one row of settings."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from sqlite_utils import Database

Setting: TypeAlias = Literal["choices", "paused_until", "left_at"]


def read(db: Database, setting: Setting) -> Any:
    row = db.execute(f"select {setting} from server_setup").fetchone()
    return row[0] if row else None


def write(db: Database, setting: Setting, value: str | int | None) -> None:
    db.execute("insert or ignore into server_setup (id) values (1)")
    db.execute(f"update server_setup set {setting} = ?", [value])
