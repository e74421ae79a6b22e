"""Kills, full disks and other orders: the file stays sound, and the statistics the same."""

import asyncio
import datetime
import random
import shutil
import time
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from assistant import Engine, Upload, formats
from assistant.bridge import Player
from assistant.club.store.opening import open_club
from tests import mishaps
from tests.mishaps import Kill, Limit
from tests.seasons import board, partners_best_suit, played, text, upload
from tests.soundness import assert_sound, statistics

limited = pytest.mark.skipif(not mishaps.FORKS, reason="only POSIX can limit a file's size")

EARLIER = [*map(board, range(1, 5)), replace(played(5), play=())]
BOARDS = [
    *map(played, range(5, 8)),  # the first is a fuller copy
    *(board(n, "Rook", "Flint", partners_best_suit) for n in range(1, 9)),
    board(1, "Rook", "Ember"),  # one deal with two partners
    board(9, "Wick", Player("Teal", "77")),
]


@dataclass
class Night:
    """An import into a club that is new, or that has earlier boards."""

    source: Path
    start: Path | None
    undisturbed: tuple = ()
    statements: tuple = ()
    size: int = 0

    def begin(self, path, mishap=None):
        if self.start:
            shutil.copy(self.start, path)
        return mishaps.run("import", self.source, "--db", path, mishap=mishap)

    async def assert_a_rerun_completes(self, path):
        club = Engine().club(path)
        if self.start:
            # Whoever comes first finds what was there, and figures that fit the boards.
            report, _, records = await statistics(club)
            assert {replace(each, date=None) for each in EARLIER[:4]} <= records
            assert max(pair.boards for pair in report.standings) == len({r.deal for r in records})
        await club.import_boards(self.source)
        assert_sound(path)
        assert await statistics(club) == self.undisturbed
        assert [each.finished for each in await club.imports()] == [True] * (2 if self.start else 1)


@pytest.fixture(scope="module", params=["a new club", "a club with boards"])
def night(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("night")
    night = Night(folder / "night.jsonl", None)
    night.source.write_text(text(BOARDS), encoding="utf-8")
    if request.param == "a club with boards":
        night.start = folder / "start.db"
        asyncio.run(Engine().club(night.start).import_boards(upload(EARLIER)))
    path = folder / "undisturbed.db"
    night.statements, night.size = night.begin(path).statements, path.stat().st_size
    night.undisturbed = asyncio.run(statistics(Engine().club(path)))
    return night


async def test_an_import_may_be_killed_at_any_point(night, tmp_path):
    """Inside and after each transaction, at each step of making the file, and among the inserts."""
    chance, statements = random.Random(9), night.statements
    begins = [at for at, each in enumerate(statements) if each == "begin immediate"]
    commits = [statements.index("commit", at) for at in begins]
    assert len(commits) >= 4
    points = {chance.randint(*ends) for ends in zip(begins, commits, strict=True)}
    points |= {at + 1 for at in commits if at + 1 < len(statements)}
    inserts = [at for at, each in enumerate(statements) if each.startswith("insert")]
    points |= set(chance.sample(inserts, 3))
    if not night.start:
        wal = statements.index("pragma journal_mode = wal")
        points |= {wal - 1, wal, wal + 1}
    for point in points:
        path = tmp_path / f"{point}.db"
        assert night.begin(path, Kill(point)) is None
        await night.assert_a_rerun_completes(path)


@limited
@pytest.mark.parametrize("fatal", [False, True], ids=["refused", "killed while writing"])
async def test_an_import_may_run_out_of_room_at_any_point(night, tmp_path, fatal):
    room = night.size // 3 if night.start else night.size
    for size in [1000, *random.Random(fatal).sample(range(room), 3)]:
        path = tmp_path / f"{size}.db"
        outcome = night.begin(path, Limit(size, fatal))
        if fatal:
            assert outcome is None
        else:
            assert outcome.status == 1
            assert f"{path} cannot be used: the disk is full" in outcome.output
        await night.assert_a_rerun_completes(path)


@limited
@pytest.mark.parametrize(
    "command",
    [
        ["backup"],
        ["case", "Rook", "Flint", "-o"],
        ["export", "Sorrel", "-o"],
        ["digest", "--to", "html", "-o"],
    ],
    ids=lambda command: command[0],
)
async def test_a_full_disk_leaves_no_half_written_file(club, tmp_path, command):
    await club.import_boards(upload(BOARDS))
    folder = tmp_path / "papers"
    folder.mkdir()
    earlier = {} if command == ["backup"] else {"paper": b"Last week's"}
    for name, content in earlier.items():
        (folder / name).write_bytes(content)
    with mishaps.in_use(club.path):  # so that the club's own side files need no more room
        outcome = mishaps.run(*command, folder / "paper", "--db", club.path, mishap=Limit(3000))
    assert outcome.status == 1
    assert f"{folder / 'paper'} cannot be written" in outcome.output
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == earlier
    assert (await club.digest("kibitz digest cli")).new_boards == len(BOARDS)


def test_several_programs_may_create_one_club_at_once(tmp_path):
    paths = [tmp_path / str(number) / "club.db" for number in range(6)]
    assert mishaps.create_together(paths, 3) == [0, 0, 0]
    assert_sound(paths[-1])


async def test_a_program_waits_its_turn_to_start_the_log(club, tmp_path, monkeypatch):
    """A new club has none yet, and nor has a backup."""
    await club.import_boards(upload(EARLIER))
    copy = Engine().club(tmp_path / "copy.db")
    await club.backup(copy.path)
    with mishaps.in_use(copy.path) as other:
        other.execute("begin immediate")
        monkeypatch.setattr(time, "sleep", lambda _: other.rollback())
        with open_club(copy.path):
            assert not other.in_transaction


async def test_a_backup_in_the_middle_of_a_write_has_all_that_was_finished(club, tmp_path):
    await club.import_boards(upload(EARLIER))
    copy = Engine().club(tmp_path / "copy.db")
    with mishaps.in_use(club.path) as other:
        await club.import_boards(upload(BOARDS))
        finished = await statistics(club)
        assert Path(f"{club.path}-wal").stat().st_size, "the latest boards are only in the log"
        other.execute("begin immediate")
        other.execute("delete from copies")
        assert mishaps.run("backup", copy.path, "--db", club.path).status == 0
    assert_sound(copy.path)
    assert await statistics(copy) == finished


async def test_a_rerun_stands_for_the_import_that_was_killed(night, tmp_path):
    club, day = Engine().club(tmp_path / "club.db"), datetime.date(2099, 3, 17)
    finishing = next(at for at, each in enumerate(night.statements) if "set finished" in each)
    night.begin(club.path, Kill(finishing))
    assert not (await club.imports())[-1].finished
    await club.import_boards(night.source, date=day)
    assert (await club.history("Rook")).played[0].board.date == day
    await club.withdraw((await club.imports())[-1].number)
    assert len(await club.boards()) == (len(EARLIER) if night.start else 0)


async def test_the_order_of_boards_and_imports_does_not_matter(night, tmp_path):
    boards = [*EARLIER, *BOARDS] if night.start else [*BOARDS]
    for seed in range(3):
        random.Random(seed).shuffle(boards)
        club = Engine().club(tmp_path / f"{seed}.db")
        for part in range(3):
            await club.import_boards(upload(boards[part::3]))
        assert await statistics(club) == night.undisturbed


async def reports(path, *sources):
    club = Engine().club(path)
    for source in sources:
        await club.import_boards(source)
    pairs, players, records = await statistics(club)
    return pairs, players, len(records)


def written(boards, format):
    return Upload(f"night.{format}", "".join(formats.write(boards, format)).encode())


async def test_the_same_boards_from_lin_and_pbn_count_once(tmp_path):
    boards = [replace(each, event="Spring Pairs") for each in BOARDS]
    lin, pbn = written(boards, "lin"), written(boards, "pbn")
    expected = await reports(tmp_path / "jsonl.db", upload(boards))
    assert await reports(tmp_path / "lin-first.db", lin, pbn) == expected
    assert await reports(tmp_path / "pbn-first.db", pbn, lin) == expected


async def test_a_real_pbn_file_and_its_lin_count_once(real_data, tmp_path):
    """LIN has no room for RealBridge's ids, dates or titles."""
    boards = (await Engine().read(real_data / "files" / "realbridge-teams.pbn")).boards[:60]
    lin, pbn = written(boards, "lin"), written(boards, "pbn")
    expected = await reports(tmp_path / "pbn.db", pbn)
    assert await reports(tmp_path / "both.db", lin, pbn) == expected
