"""Keeping the stored standings up to date, so that a report does not have to read every board."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from importlib.metadata import version

import numpy as np
from sqlite_utils import Database

from assistant.collusion.reports import Detector
from assistant.store import ledgers
from assistant.store.accounts import Account, Tally, judged
from assistant.store.connection import listed, writing
from assistant.store.findings import pack
from assistant.store.players import Subject

_A_TRANSACTION = 100
_RELEASE = version("kibitz")

_MARK_STALE = """
    insert into standings (low, high)
    select min(a.person, b.person), max(a.person, b.person)
    from sides join people a on a.player = first join people b on b.player = second
    where {}
    on conflict do update set stale = 1 where not stale
"""
_MARK_TABLE = _MARK_STALE.format("copy = ?")


def mark_stale(db: Database, copy: int) -> None:
    """Note that the pairs at this table need weighing again. It survives a crash."""
    db.conn.execute(_MARK_TABLE, [copy])


def mark_pairs_stale(db: Database, players: Iterable[int]) -> None:
    """The same for every pair that these players sat in."""
    numbers = listed(players)
    for seat in ("first", "second"):
        db.execute(_MARK_STALE.format(f"{seat} in (select value from json_each(?))"), [numbers])


def mark_standing_stale(db: Database, pair: Subject) -> None:
    db.execute("update standings set stale = 1 where low = ? and high = ?", pair)


def refresh(db: Database) -> None:
    """Weigh again all that is stale: pairs from their boards, then players from their pairs."""
    if not db.execute(
        "select 1 from settings where name = 'weighed_by' and value = ?", [_RELEASE]
    ).fetchone():
        with writing(db):  # another release may weigh the same scores differently
            db.execute("update standings set stale = 1")
            db.execute("replace into settings values ('weighed_by', ?)", [_RELEASE])
    for kind, recount in (("high", _recount_pairs), ("not high", _recount_players)):
        rows = db.execute(f"select low, high from standings where stale and {kind}")
        stale = [Subject(*row) for row in rows]
        for start in range(0, len(stale), _A_TRANSACTION):
            with writing(db):
                recount(db, stale[start : start + _A_TRANSACTION])


def _recount_pairs(db: Database, pairs: Sequence[Subject]) -> None:
    plays = {pair: ledgers.read(db, pair).plays for pair in pairs}
    accounts = {pair: ledgers.account(these) for pair, these in plays.items() if these}
    _replace(db, pairs, accounts)
    db.conn.executemany(
        "insert into tallies values (?, ?, ?, ?, ?, ?, ?)",
        [
            (*pair, actor, str(detector), dismissed, excused, sums.astype("<i8").tobytes())
            for pair, account in accounts.items()
            for actor, detector, dismissed, excused, sums in account.tallies
            if actor
        ],
    )
    db.conn.executemany(
        "insert into standings (low, high) values (?, 0) on conflict do update set stale = 1",
        [(person,) for pair in pairs for person in pair],
    )


def _recount_players(db: Database, players: Sequence[Subject]) -> None:
    accounts = {player: account for player in players if (account := _account_of(db, player))}
    _replace(db, players, accounts)


def _account_of(db: Database, player: Subject) -> Account | None:
    """The sum of their pairs' tallies, unless that would count a deal twice."""
    [(pairs, boards)] = db.conn.execute(
        "select count(*), sum(boards) from standings"
        " where (low = :id and high or high = :id) and low != high",
        {"id": player.low},
    )
    if pairs > 1 and ledgers.repeats_a_deal(db, player.low):
        return ledgers.account(ledgers.read(db, player).plays)
    rows = db.conn.execute(
        "select detector, dismissed, excused, sums from tallies where actor = ?", [player.low]
    )
    tallies = [
        Tally(player.low, Detector(detector), dismissed, excused, np.frombuffer(sums, "<i8"))
        for detector, dismissed, excused, sums in rows
    ]
    return Account(boards, tallies) if pairs else None


def _replace(db: Database, subjects: Sequence[Subject], accounts: dict[Subject, Account]) -> None:
    db.conn.executemany("delete from standings where low = ? and high = ?", subjects)
    db.conn.executemany(
        "insert into standings values (?, ?, 0, ?, ?, ?, ?)",
        [
            (
                *subject,
                standing.boards,
                str(standing.level),
                standing.evidence,
                pack(standing.detectors),
            )
            for subject, standing in zip(accounts, judged(list(accounts.values())), strict=True)
        ],
    )
