"""What every member may ask: /deal."""

from __future__ import annotations

import discord
from discord import app_commands
from discord.ext import commands

from assistant import Engine, KibitzError
from assistant.questions import queries
from bots import deal_embed
from bots.channels import Channels
from bots.replies import RefusalError


class Deals(commands.Cog):
    def __init__(self, engine: Engine, channels: Channels) -> None:
        self._engine, self._channels = engine, channels

    @app_commands.command()
    @app_commands.describe(
        cards="One to four hands, or a BBO handviewer link",
        file="A PBN, LIN or other file of boards",
        board="Which board of the file; by default the first",
    )
    async def deal(
        self,
        interaction: discord.Interaction,
        cards: str | None = None,
        file: discord.Attachment | None = None,
        board: str | None = None,
    ) -> None:
        """Show a deal with its points, tricks and par."""
        if not (cards or file):
            raise RefusalError("Give me either cards or a file, such as cards: AKJ643.92.75.KQ3")
        await interaction.response.defer()
        contents = await self._channels.open(interaction, cards, file)
        conversation = self._channels.conversation(interaction)
        shown = await conversation.ask(queries.Show(number=board.strip() if board else None))
        assert shown.board
        chosen = shown.board
        embed = deal_embed.describe(chosen, await self._engine.points(chosen), contents)

        try:
            deal_embed.add_prediction(embed, await self._engine.predict(chosen))
            if chosen.deal.is_complete:
                await interaction.edit_original_response(embed=embed)
                deal_embed.add_solution(embed, await self._engine.solve(chosen), chosen)
        except KibitzError as error:
            deal_embed.add_note(embed, "No exact tricks", error)
        await interaction.edit_original_response(embed=embed)
