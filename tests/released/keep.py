"""Keep a club as this release stores it: `python -m tests.released.keep`, once for each release."""

import asyncio
import datetime
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from assistant import Engine
from assistant.chat.server import Bookmark
from assistant.chat.setup import Period, Schedule, Setup
from assistant.club import Verdict
from assistant.club.store.schema import APPLICATION_ID
from assistant.collusion.reports import Agreements
from assistant.human.systems import System
from tests.seasons import board, partners_best_suit, played, upload

DAY = datetime.date(2026, 3, 17)
NOON = datetime.datetime(2026, 3, 18, 12, tzinfo=datetime.UTC)
PAIR = ("Rook", "Flint")
SETUP = Setup(
    director_role=1,
    zone="Europe/London",
    digest_channel=2,
    digest=Schedule(Period.WEEKLY, datetime.time(9)),
)
BOARDS = [
    *map(board, range(1, 7)),
    *(board(number, *PAIR, partners_best_suit) for number in range(1, 7)),
    board(7, "rook77", "Flint"),
    played(8),
]


async def furnish(engine, path):
    """With one of everything that a club keeps."""
    club, server = engine.club(path), engine.server(path)
    await club.import_boards(upload(BOARDS, "tuesday.jsonl"), date=DAY)
    await club.merge("rook77", into="Rook")
    await club.erase("Sorrel")
    [hit] = (await club.dossier(*PAIR, hits=1)).hits
    await club.dismiss(*PAIR, board=hit.id, reason="Misclicked")
    await club.declare(*PAIR, Agreements("Precision", "odd-even"))
    await club.note(*PAIR, verdict=Verdict.MONITOR, text="Ask again in May")
    await club.complain("Ember", "Wick", complainant="Nettle", text="A slow pass", date=DAY)
    await club.reply("Ember", "Wick", text="I was counting", author="Wick", date=DAY)
    await club.unblind((await club.blind_file(*PAIR)).number, [2])
    await club.delivered((await club.digest("app", now=NOON)).mark.token)
    await engine.look_deeper(club)
    await server.set_up(SETUP, NOON)
    await server.set_system(System.ACOL)
    await server.log.add(3, "read the report on", NOON, PAIR)
    saved = await server.saved_boards.keep(BOARDS[:1], NOON)
    await server.saved_boards.turn_to(4, Bookmark(saved.key))


async def dump(path):
    async with Engine() as engine:
        await furnish(engine, path)
    with closing(sqlite3.connect(path)) as db:
        return "\n".join([f"pragma application_id = {APPLICATION_ID};", *db.iterdump(), ""])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        text = asyncio.run(dump(Path(folder, "club.db")))
    with Path(__file__).with_name(f"club-{version('kibitz')}.sql").open("x", encoding="utf-8") as f:
        f.write(text)
