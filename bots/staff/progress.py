"""An import that says how it is getting on. It may outlast its interaction."""

from __future__ import annotations

import asyncio
import datetime
from contextlib import suppress
from dataclasses import dataclass, field

import discord

from assistant import Encoded, Notice, Skipped, Upload
from assistant.club import ImportProgress, ImportSummary
from assistant.display import count
from bots import uploads
from bots.replies import CONNECTION_ERRORS
from bots.request import Visit

EVERY_SECONDS = 3
_REMARKS = 8


@dataclass
class WatchedImport:
    visit: Visit
    upload: Upload | Encoded
    date: datetime.date | None
    _news: str = "Please wait: other clubs are importing."
    _remarks: list[str] = field(default_factory=list)
    _remarked: int = 0
    _encoding_told: bool = False

    async def run(self, room: asyncio.Semaphore) -> list[str]:
        """Returns the summary. Trouble with Discord meanwhile does not stop the import."""
        work = asyncio.create_task(self._import(room))
        try:
            while not (await asyncio.wait([work], timeout=EVERY_SECONDS))[0]:
                if not self.visit.interaction.is_expired():
                    with suppress(discord.HTTPException, *CONNECTION_ERRORS):
                        await self.visit.say(
                            self._news, "If this stops changing, see /director imports."
                        )
        finally:
            work.cancel()
        summary, unlisted = work.result(), self._remarked - len(self._remarks)
        lines = [
            *(summary.sentences() if summary.boards else ["I found no boards."]),
            *self._remarks,
        ]
        return [*lines, f"…and {count(unlisted, 'more remark')}."] if unlisted else lines

    async def _import(self, room: asyncio.Semaphore) -> ImportSummary:
        async with room:
            self._on_progress(ImportProgress(0, None))
            return await self.visit.club.import_boards(
                self.upload,
                date=self.date,
                on_progress=self._on_progress,
                on_remark=self._on_remark,
                apart=True,  # or one bad file could hold up every other command
            )

    def _on_progress(self, progress: ImportProgress) -> None:
        share = f" ({progress.share:.0%})" if progress.share else ""
        self._news = f"Importing: {count(progress.boards, 'board')} read{share}."

    def _on_remark(self, remark: Skipped | Notice) -> None:
        self._remarked += 1
        if uploads.is_about_encoding(remark) and not self._encoding_told:
            self._encoding_told = True
            self._remarks[:] = [uploads.shown(remark), *self._remarks][:_REMARKS]
        elif len(self._remarks) < _REMARKS:
            self._remarks.append(uploads.shown(remark))
