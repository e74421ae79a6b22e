"""/ask: the question language, about the channel's current deal."""

from __future__ import annotations

import io
from contextlib import aclosing

import discord
from discord import app_commands
from discord.ext import commands

from assistant import Engine, phrases
from assistant.questions.answer import Answer, Table
from bots.channels import Channels
from bots.replies import clip, code_block, fit, plain

_CELL = 24
_TABLES = 2600  # with the headline and the notes, an embed's 4,096 characters
_NOTES = 1100


class Questions(commands.Cog):
    def __init__(self, engine: Engine, channels: Channels) -> None:
        self._engine, self._channels = engine, channels

    @app_commands.command()
    @app_commands.describe(
        question='Such as "can north make 4S", "what went wrong" or "help"',
        cards="Hands or a BBO link; by default, this channel's last deal",
        file="A PBN, LIN or other file of boards",
    )
    async def ask(
        self,
        interaction: discord.Interaction,
        question: str,
        cards: str | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        """Ask about a deal in plain words."""
        await interaction.response.defer()
        if cards or file:
            await self._channels.open(interaction, cards, file)
        shown = False
        async with aclosing(self._channels.conversation(interaction).answers(question)) as answers:
            async for answer in answers:
                if answer.final or not shown:  # every edit counts against the rate limit
                    await self._show(interaction, answer)
                    shown = True

    async def _show(self, interaction: discord.Interaction, answer: Answer) -> None:
        tables = [code_block(fit(_lines(t), _TABLES // len(answer.tables))) for t in answer.tables]
        notes = fit([plain(note) for note in answer.notes], _NOTES)
        headline = f"**{plain(answer.headline, 170)}**"
        embed = discord.Embed(description="\n".join([headline, *tables, *notes]))
        files = []
        if not answer.final:
            embed.set_footer(text="Still working…")
        if answer.board:
            picture = io.BytesIO(await self._engine.picture(answer.board))
            in_words = clip(f"{phrases.title(answer.board)}: {answer.board.deal}", 1000)
            files.append(discord.File(picture, "board.png", description=in_words))
            embed.set_image(url="attachment://board.png")
        await interaction.edit_original_response(embed=embed, attachments=files)


def _lines(table: Table) -> list[str]:
    rows = [[clip(cell, _CELL) for cell in row] for row in (table.columns, *table.rows)]
    forms = [
        f"{'>' if table.is_numeric(place) else '<'}{max(map(len, column))}"
        for place, column in enumerate(zip(*rows, strict=True))
    ]
    return [" ".join(map(format, row, forms)) for row in rows]
