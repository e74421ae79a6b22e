"""Plain-words questions, and the commands that need no deal in view."""

from __future__ import annotations

import asyncio
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from assistant import questions
from assistant.questions import LONGEST_QUESTION, completions
from bots import suggestions, uploads
from bots.gate import Desk
from bots.markup import CHOICES
from bots.members.deals import sources
from bots.members.topic import Topic
from bots.views import answers

_RESULTS = {
    "rankings": questions.Rankings(),
    "traveller": questions.OtherTables(),
    "team match": questions.MatchScore(),
    "against par": questions.AgainstPar(),
}


async def _questions(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return suggestions.choices(await asyncio.to_thread(completions, typed, most=CHOICES))


class Questions(commands.Cog):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    @app_commands.command()
    @sources
    @app_commands.describe(question='Such as "can north make 4S", "what went wrong" or "help"')
    @app_commands.autocomplete(question=_questions)
    async def ask(
        self,
        interaction: discord.Interaction,
        question: Range[str, 1, LONGEST_QUESTION],
        cards: str | None = None,
        file: discord.Attachment | None = None,
        board: str | None = None,
        encoding: str | None = None,
    ) -> None:
        """Ask about a deal in plain words."""
        async with self._desk.member(interaction, slow=True) as visit:
            topic = await Topic.of(self._desk, visit, cards, file, board, encoding)
            await topic.answer(question)

    @app_commands.command()
    @app_commands.describe(
        show="By default, the rankings",
        file="An event's results. By default, the last file shown in this channel",
        board="For a traveller: the board's number",
    )
    @uploads.with_encoding
    async def results(
        self,
        interaction: discord.Interaction,
        show: Literal["rankings", "traveller", "team match", "against par"] = "rankings",
        file: discord.Attachment | None = None,
        board: str | None = None,
        encoding: str | None = None,
    ) -> None:
        """Score an event."""
        async with self._desk.member(interaction, slow=show == "against par") as visit:
            topic = await Topic.of(self._desk, visit, None, file, board, encoding)
            await topic.answer(_RESULTS[show])

    @app_commands.command()
    @app_commands.describe(
        constraints="Such as: north 15-17 balanced, south 5+ spades",
        boards="How many to deal",
        seed="The same seed gives the same boards",
    )
    async def practice(
        self,
        interaction: discord.Interaction,
        constraints: Range[str, 1, LONGEST_QUESTION] = "",
        boards: Range[int, 1, 100] = 1,
        seed: Range[int, 0] | None = None,
    ) -> None:
        """Deal practice boards to order."""
        async with self._desk.member(interaction) as visit:
            topic = Topic(self._desk, visit, self._desk.conversation())
            await topic.answer(questions.Practice(constraints, boards, seed))

    @app_commands.command()
    @app_commands.describe(result="Such as 4S+1 or 3NTX down 2", vulnerable="By default, both")
    async def score(
        self,
        interaction: discord.Interaction,
        result: Range[str, 1, 100],
        vulnerable: bool | None = None,
    ) -> None:
        """Score a result."""
        async with self._desk.member(interaction, about_deals=False) as visit:
            answer = await self._desk.conversation().ask(questions.read_score(result, vulnerable))
            await visit.show(await answers.reply(answer))

    @app_commands.command()
    @app_commands.describe(
        missing="How many cards of the suit the opponents hold",
        left="Vacant places on your left",
        right="Vacant places on your right",
    )
    async def odds(
        self,
        interaction: discord.Interaction,
        missing: Range[int, 1, 13],
        left: Range[int, 0, 13] = 13,
        right: Range[int, 0, 13] = 13,
    ) -> None:
        """Give the odds of each way that a suit may break."""
        async with self._desk.member(interaction, about_deals=False) as visit:
            answer = await self._desk.conversation().ask(
                questions.Odds(missing, None, (left, right))
            )
            await visit.show(await answers.reply(answer))
