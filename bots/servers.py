"""Which club an interaction belongs to, and who directs it."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import discord

from assistant import Engine
from bots.replies import RefusalError

if TYPE_CHECKING:
    from assistant.club import Club

_DIRECTOR_ROLE = "discord.director_role"


@dataclass(frozen=True)
class Servers:
    engine: Engine
    folder: Path

    def club(self, interaction: discord.Interaction) -> Club:
        """Each server has a file of its own, so no query can cross two."""
        if interaction.guild_id is None:
            raise RefusalError("This works only in a club's server.")
        return self.engine.club(self.folder / f"{interaction.guild_id}.db")

    async def appoint(self, interaction: discord.Interaction, role: discord.Role) -> None:
        await self.club(interaction).set_setting(_DIRECTOR_ROLE, str(role.id))

    async def require_director(self, interaction: discord.Interaction) -> None:
        """Only the role counts: an administrator without it is refused too."""
        role = await self.club(interaction).setting(_DIRECTOR_ROLE)
        if role is None:
            raise RefusalError(
                "This server has no directors yet. A manager names them with /setup."
            )
        member = interaction.user
        if not (isinstance(member, discord.Member) and member.get_role(int(role))):
            raise RefusalError("Only this club's directors may do that.")
