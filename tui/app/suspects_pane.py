"""The club's suspicion table. It is read only once its tab is opened."""

from __future__ import annotations

from pathlib import Path

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import DataTable, ProgressBar, Static

from assistant import Engine, KibitzError, Source
from assistant.collusion.reports import CAUTION
from assistant.results import ImportProgress, ImportSummary
from assistant.text import count, printable
from tui.views import suspicion

MOST_ROWS = 500
_EMPTY = "This club has no pairs yet. Open a file of played boards, then press F3 to import it."


class SuspectsPane(Vertical):
    def __init__(self, engine: Engine, club: Path | None) -> None:
        super().__init__()
        self._engine, self._path = engine, club

    def compose(self) -> ComposeResult:
        yield ProgressBar()
        yield Static(id="summary", markup=False)
        table: DataTable[Text] = DataTable(cursor_type="row", zebra_stripes=True)
        yield table
        yield Static(f"{suspicion.LEGEND} {CAUTION}", id="caution")

    @work(exclusive=True)
    async def load(self) -> None:
        summary, table = self.query_one("#summary", Static), self.query_one(DataTable)
        club = self._engine.club(self._path)
        table.clear(columns=True)
        summary.update("Reading the club…")
        try:
            report = await club.suspects() if club.path.exists() else None
        except KibitzError as error:
            summary.update(printable(str(error)))
            return
        if not (report and report.standings):
            summary.update(_EMPTY)
            return
        pairs = len(report.standings)
        cut = f" The first {MOST_ROWS} are listed." if pairs > MOST_ROWS else ""
        summary.update(
            f"{count(pairs, 'pair')}, {len(report.flagged):,} at watch or review.{cut} "
            + report.by_chance
        )
        table.add_columns("Pair", *suspicion.HEADERS)
        width = max(11, (self.app.size.width - 57) // 2)
        table.add_rows(
            (suspicion.names(standing, width), *suspicion.cells(standing))
            for standing in report.for_people[:MOST_ROWS]
        )
        table.focus()

    async def import_boards(self, source: Source) -> ImportSummary:
        bar = self.query_one(ProgressBar)

        def advance(news: ImportProgress) -> None:
            bar.update(total=None if news.share is None else 1, progress=news.share or 0)

        bar.display = True
        try:
            summary = await self._engine.club(self._path).import_boards(source, on_progress=advance)
        finally:
            bar.display = False
        self.load()
        return summary
