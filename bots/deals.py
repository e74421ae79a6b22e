"""What every member may ask: /deal."""

from __future__ import annotations

from collections.abc import Sequence

import discord
from discord import app_commands
from discord.ext import commands

from assistant import Engine, KibitzError, Source
from assistant.bridge import Board
from bots import deal_embed
from bots.replies import RefusalError, download

MOST_BOARDS = 1000


class Deals(commands.Cog):
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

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
        if bool(cards) == bool(file):
            raise RefusalError("Give me either cards or a file, such as cards: AKJ643.92.75.KQ3")
        await interaction.response.defer()
        source: Source = await download(file) if file else cards or ""
        contents = await self._engine.read(source, limit=MOST_BOARDS)
        if not contents.boards:
            raise RefusalError(
                str(contents.remarks[0]) if contents.remarks else "I found no boards."
            )
        chosen = _choose(contents.boards, board)
        embed = deal_embed.describe(chosen, await self._engine.points(chosen), contents)

        try:
            deal_embed.add_prediction(embed, await self._engine.predict(chosen))
            if chosen.deal.is_complete:
                await interaction.edit_original_response(embed=embed)
                deal_embed.add_solution(embed, await self._engine.solve(chosen), chosen)
        except KibitzError as error:
            deal_embed.add_note(embed, "No exact tricks", error)
        await interaction.edit_original_response(embed=embed)


def _choose(boards: Sequence[Board], number: str | None) -> Board:
    if number is None:
        return boards[0]
    for board in boards:
        if board.number == number.strip():
            return board
    raise RefusalError(f"There is no board {number} among the {len(boards):,} that I read.")
