"""What only directors may do. Every answer here is private."""

from __future__ import annotations

import datetime

import discord
from discord import app_commands
from discord.ext import commands

from assistant.collusion.reports import CAUTION, Detector, Standing
from bots.replies import MESSAGE_LIMIT, RefusalError, download, fit, plain
from bots.servers import Servers


class Setup(commands.Cog):
    def __init__(self, servers: Servers) -> None:
        self._servers = servers

    @app_commands.command()
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.describe(director_role="Its members may import records and see suspicion")
    async def setup(self, interaction: discord.Interaction, director_role: discord.Role) -> None:
        """Name this club's directors."""
        # The default permission above only hides the command, and a server can override it.
        if not interaction.permissions.manage_guild:
            raise RefusalError("Only someone who can manage this server may do that.")
        if director_role.is_default():
            raise RefusalError("Choose a role that only the directors have.")
        await interaction.response.defer(ephemeral=True)
        await self._servers.appoint(interaction, director_role)
        await interaction.edit_original_response(
            content=f"Members of {director_role.mention} can now use /director."
        )


class Directors(commands.GroupCog, name="director", description="For this club's directors"):
    def __init__(self, servers: Servers) -> None:
        self._servers = servers

    async def interaction_check(self, interaction: discord.Interaction) -> bool:
        """Runs before every command here, so that none can be public or go unchecked."""
        await interaction.response.defer(ephemeral=True)
        await self._servers.require_director(interaction)
        return True

    @app_commands.command(name="import")
    @app_commands.describe(
        file="Game records: LIN, PBN, CSV, USEBIO or a zip of them",
        date="When they were played, as 2026-03-17, if the file does not say",
    )
    async def import_boards(
        self, interaction: discord.Interaction, file: discord.Attachment, date: str | None = None
    ) -> None:
        """Store game records in this club, and screen them."""
        try:
            played = datetime.date.fromisoformat(date.strip()) if date else None
        except ValueError:
            raise RefusalError("Write the date as year-month-day, such as 2026-03-17.") from None
        remarks: list[str] = []
        summary = await self._servers.club(interaction).import_boards(
            await download(file), date=played, on_remark=lambda said: remarks.append(plain(said))
        )
        lines = [*(summary.sentences() if summary.boards else []), *remarks]
        content = "\n".join(fit(lines or ["I found no boards."], MESSAGE_LIMIT))
        await interaction.edit_original_response(content=content)

    @app_commands.command()
    @app_commands.describe(everyone="Not only the pairs at watch or review")
    async def suspects(self, interaction: discord.Interaction, everyone: bool = False) -> None:
        """List the pairs whose boards deserve a look."""
        report = await self._servers.club(interaction).suspects()
        lines = [_line(pair) for pair in (report.for_people if everyone else report.flagged)]
        closing = f"\n-# {report.by_chance} {CAUTION}"
        nobody = (
            "No pair is at watch or review." if report.standings else "No pairs are imported yet."
        )
        listing = fit(lines or [nobody], MESSAGE_LIMIT - len(closing))
        await interaction.edit_original_response(content="\n".join(listing) + closing)


def _line(pair: Standing) -> str:
    names = " & ".join(plain(name, 40) for name in pair.players)
    line = f"**{pair.level}** · {names} · evidence {pair.shown_evidence}, boards {pair.boards:,}"
    if lead := pair.detectors.get(Detector.LEAD):
        line += (
            f"; partner's best suit on {lead.observed:,.0f} of {lead.decisions:,} leads "
            f"({lead.expected:,.0f} expected)"
        )
    return line
