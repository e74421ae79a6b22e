"""An interaction that has been let in, and all that it may reach: its own server's club."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import discord
from discord.utils import utcnow

from assistant import Upload
from assistant.club import Club
from assistant.server import Server
from bots import markup, replies
from bots.failures import RefusalError
from bots.replies import Reply


@dataclass(frozen=True)
class Visit:
    interaction: discord.Interaction
    guild_id: int
    club: Club
    server: Server
    private: bool
    """Whether only the member sees the answer."""
    warnings: tuple[str, ...] = ()
    """To go above whatever is shown."""

    async def show(self, reply: Reply) -> None:
        if self.warnings:
            text = markup.fit([*self.warnings, *(reply.text or "").splitlines()], markup.MESSAGE)
            reply = replace(reply, text=text)
        await replies.show(self.interaction, reply)

    async def say(self, *lines: str) -> None:
        await self.show(Reply(markup.fit(lines, markup.MESSAGE)))

    async def log(self, deed: str, names: Sequence[str] = (), *, report: bool = False) -> None:
        """`deed` must hold no player's name. `report` has the next digest tell of it."""
        await self.server.log.add(self.interaction.user.id, deed, utcnow(), names, report=report)


async def download(attachments: Sequence[discord.Attachment], most_mib: int) -> list[Upload]:
    if sum(attachment.size for attachment in attachments) > most_mib * 2**20:
        raise RefusalError(f"That is over {most_mib} MiB. Zip it, or send it in parts.")
    try:
        return [Upload(each.filename, await each.read()) for each in attachments]
    except (discord.HTTPException, *replies.CONNECTION_ERRORS):
        raise RefusalError("Discord would not give me that file. Please send it again.") from None
