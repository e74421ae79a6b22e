"""An import in a process of its own, since a busy thread takes half of the interpreter."""

from __future__ import annotations

import datetime
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from assistant import importing
from assistant.errors import ClubError
from assistant.formats import Notice, Skipped, Source
from assistant.results import ImportProgress, ImportSummary
from assistant.system.processes import Child, Purpose

_News: TypeAlias = ImportProgress | Skipped | Notice

_IMPORT = Purpose("The import", ClubError, "What it stored stays.")


async def import_boards(
    club: Path,
    sources: Sequence[Source],
    date: datetime.date | None,
    on_progress: Callable[[ImportProgress], None],
    on_remark: Callable[[Skipped | Notice], None],
    **options: object,
) -> ImportSummary:
    """As `importing.import_boards`, which gets the `options`. The callbacks run in a thread.

    Cancelling kills the child, and keeps what it has stored.
    """

    def pass_on(news: _News) -> None:
        on_progress(news) if isinstance(news, ImportProgress) else on_remark(news)

    async with Child(_IMPORT) as child:
        return await child.call(_import, club, sources, date, options, on_news=pass_on)


def _import(
    tell: Callable[[_News], None],
    club: Path,
    sources: Sequence[Source],
    date: datetime.date | None,
    options: Mapping[str, Any],
) -> ImportSummary:
    return importing.import_boards(club, sources, date, tell, tell, threading.Event(), **options)
