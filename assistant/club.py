"""The engine's door to one club's records and evidence."""

from __future__ import annotations

import asyncio
import datetime
import threading
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from assistant import importing
from assistant.bridge import Board
from assistant.collusion.agreements import Agreements
from assistant.collusion.reports import Detector, Suspects
from assistant.collusion.screen import Screen
from assistant.formats import Notice, Skipped, Source, Upload
from assistant.results import (
    EVERYTHING,
    Audience,
    BlindFile,
    BlindReview,
    Digest,
    Dossier,
    Exhibit,
    History,
    Import,
    ImportProgress,
    ImportSummary,
    NameList,
    Selection,
    Suggestion,
    Verdict,
)
from assistant.store import erasure, imports, players, records, settings, standings
from assistant.store.connection import ClubFile, open_club

_T = TypeVar("_T")


@dataclass(frozen=True)
class Club:
    """One SQLite file, which several programs may use at once. Failures raise `ClubError`."""

    path: Path

    async def import_boards(
        self,
        *sources: Source,
        date: datetime.date | None = None,
        on_progress: Callable[[ImportProgress], object] | None = None,
        on_remark: Callable[[Skipped | Notice], object] | None = None,
    ) -> ImportSummary:
        """Store and screen every readable board. Importing the same boards again changes nothing.

        `date` is for records that have none. The callbacks run on the event loop.
        Cancelling keeps what has been stored so far.
        """
        loop, stop = asyncio.get_running_loop(), threading.Event()

        def relay(callback: Callable[[_T], object] | None) -> Callable[[_T], None]:
            def send(news: _T) -> None:
                if callback and not stop.is_set():
                    loop.call_soon_threadsafe(callback, news)

            return send

        try:
            return await asyncio.to_thread(
                importing.import_boards,
                self.path,
                sources,
                date,
                relay(on_progress),
                relay(on_remark),
                stop,
            )
        finally:
            stop.set()

    async def imports(self) -> list[Import]:
        return await self._run(imports.listed)

    async def withdraw(self, import_number: int) -> int:
        """Undo an import. Returns how many boards went; those of other imports stay."""
        return await self._run(lambda db: imports.withdraw(db, import_number))

    # For any member: nothing here depends on suspicion.

    async def boards(self) -> list[Board]:
        """Every record. One without a date has its import's."""
        return await self._run(lambda db: list(records.boards(db)))

    async def events(self) -> list[str]:
        """The titles of the club's events, the latest imported first."""
        raise NotImplementedError

    async def names(self, typed: str = "", *, limit: int = 25) -> list[str]:
        """Names that begin with this text, then those that hold it. None if there is no club."""
        raise NotImplementedError

    async def history(self, name: str, *, limit: int = 100) -> History:
        """A player's latest boards, each with the other tables' results."""
        raise NotImplementedError

    async def lead_problem(self, *, seed: int | None = None) -> Board | None:
        """A random board with all its cards, an auction and a lead, less its names."""
        raise NotImplementedError

    # Evidence. `players` is a pair's two names or one player's, as in `Standing.players`.

    async def suspects(self, within: Selection = EVERYTHING) -> Suspects:
        """Every pair, most suspicious first."""
        return await self._run(standings.of_pairs)

    async def players(self, within: Selection = EVERYTHING) -> Suspects:
        """Every player, judged on their own decisions with all partners."""
        return await self._run(standings.of_players)

    async def is_flagged(self, name: str) -> bool:
        """Whether this player is at watch or review, alone or in any pair."""
        raise NotImplementedError

    async def dossier(self, *players: str, within: Selection = EVERYTHING) -> Dossier:
        """A pair's or player's statistics. It is quick, as it runs no net."""
        raise NotImplementedError

    async def exhibits(
        self,
        *players: str,
        within: Selection = EVERYTHING,
        detector: Detector | None = None,
        misses: bool = False,
        limit: int = 50,
        offset: int = 0,
    ) -> list[Exhibit]:
        """Their boards, from those that tell most for suspicion; with `misses`, against it.

        The order is one detector's: by default, the dossier's `leading` one.
        """
        raise NotImplementedError

    async def case_file(
        self,
        *players: str,
        within: Selection = EVERYTHING,
        audience: Audience = Audience.COMMITTEE,
    ) -> str:
        """One self-contained HTML page. Save it with `assistant.files.write_private`."""
        raise NotImplementedError

    async def blind_file(self, *players: str, within: Selection = EVERYTHING) -> BlindFile:
        """Their boards shuffled among other pairs', all nameless, for a committee to judge."""
        raise NotImplementedError

    async def unblind(self, number: int, suspicious: Collection[int]) -> BlindReview:
        """Enter the boards of a blind file that its committee found suspicious, by their places."""
        raise NotImplementedError

    async def digest(self, reader: str, *, now: datetime.datetime | None = None) -> Digest:
        """What has happened since this reader's last digest. It moves nothing: see `delivered`."""
        raise NotImplementedError

    async def delivered(self, digest: Digest) -> bool:
        """Start the reader's next digest after this one. False if it has been overtaken."""
        raise NotImplementedError

    # A director's notes. They outlast merges, new weights and fuller copies of a record.

    async def declare(self, first: str, second: str, agreements: Agreements) -> None:
        """Record what a pair plays, in place of what it declared before."""
        raise NotImplementedError

    async def dismiss(self, *players: str, board: str, reason: str) -> None:
        """Leave a board, given by its `Exhibit.id`, out of their evidence."""
        raise NotImplementedError

    async def restore(self, *players: str, board: str) -> None:
        """Undo a dismissal."""
        raise NotImplementedError

    async def note(self, *players: str, verdict: Verdict, text: str = "") -> None:
        """Add a verdict to their dossier."""
        raise NotImplementedError

    # Who is who.

    async def merge(self, spelling: str, *, into: str) -> None:
        """Count two names as one player."""
        await self._run(lambda db: players.merge(db, spelling, into))

    async def split(self, spelling: str) -> None:
        """Undo the merging of a name."""
        await self._run(lambda db: players.split(db, spelling))

    async def suggest_merges(self) -> list[Suggestion]:
        """Names that may be one player's, the likeliest first."""
        raise NotImplementedError

    async def merge_list(self, source: Path | Upload) -> NameList:
        """Merge each handle of a CSV file into the name beside it, for later imports too."""
        raise NotImplementedError

    async def export(self, name: str) -> str:
        """All that the club holds on a player, suspicion included, as a JSON document."""
        raise NotImplementedError

    async def erase(self, name: str) -> int:
        """Take a player's names off all boards and notes, for good. Returns how many boards."""
        return await self._run(lambda db: erasure.erase(db, name, Screen.load()))

    async def erase_all(self) -> None:
        """Empty the club of everything, its settings too."""
        raise NotImplementedError

    async def backup(self, path: Path) -> None:
        """Copy the club to a new file, even while others write to it."""
        raise NotImplementedError

    async def setting(self, name: str) -> str | None:
        return await asyncio.to_thread(settings.read, self.path, name)

    async def set_setting(self, name: str, value: str) -> None:
        await asyncio.to_thread(settings.write, self.path, name, value)

    async def _run(self, job: Callable[[ClubFile], _T]) -> _T:
        def run() -> _T:
            with open_club(self.path) as db:
                importing.bring_up_to_date(db)
                return job(db)

        return await asyncio.to_thread(run)
