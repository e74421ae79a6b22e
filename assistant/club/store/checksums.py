"""Checksums, since SQLite hands back damaged bytes as readily as sound ones."""

from __future__ import annotations

import zlib

from sqlite_utils import Database

from assistant.club.store.entries import digest
from assistant.collusion.scores import Scores


class DamageError(Exception):
    """What was read is not what was written. `open_club` explains it."""


def of_side(first: bytes, second: bytes) -> int:
    return zlib.crc32(second, zlib.crc32(first, len(first)))


def of_scores(scores: Scores) -> tuple[int, int]:
    """North-South's and East-West's."""
    return of_side(*scores[0::2]), of_side(*scores[1::2])


def of_standing(
    low: int, high: int, boards: int, level: str, evidence: float, findings: bytes
) -> int:
    return zlib.crc32(findings, zlib.crc32(f"{low} {high} {boards} {level} {evidence:z}".encode()))


def check(holds: bool) -> None:
    if not holds:
        raise DamageError


def check_structure(db: Database) -> None:
    """That tables and indexes are well formed and agree. It reads the whole file."""
    check(db.execute("pragma integrity_check(1)").fetchall() == [("ok",)])
    check(not db.execute("pragma foreign_key_check").fetchone())


def check_all(db: Database) -> None:
    """The structure, and every record, score and standing."""
    check_structure(db)
    for stored, text in db.execute("select digest, json from copies left join bodies on copy = id"):
        check(digest(text) == stored)
    for *scores, north_south, east_west in db.execute(
        "select north, east, south, west, seal_ns, seal_ew from scores"
    ):
        check(all(type(each) is bytes for each in scores))
        check(of_scores(scores) == (north_south, east_west))
    for *standing, seal in db.execute("select * from standings"):
        check(type(standing[-1]) is bytes and type(standing[-2]) is float)
        check(of_standing(*standing) == seal)
