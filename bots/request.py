"""An interaction that has been let in, and all that it may reach: its own server's club."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import discord
from discord.utils import utcnow

from assistant.chat import Server
from assistant.club import Club
from bots import markup, replies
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
