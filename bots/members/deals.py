"""Commands about one deal, and the buttons under a board."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, Literal, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from assistant import formats, questions
from assistant.bridge import Seat, Vulnerability
from assistant.chat import Bookmark
from bots import uploads
from bots.failures import RefusalError
from bots.gate import Desk
from bots.members.topic import Topic, show_page, turn_channel_to
from bots.replies import Place
from bots.views import answers, boards as view

_NO_CONTRACT = (
    "That deal has no contract. Give me the leader's hand as cards, with an auction, "
    "or use `/ask best lead against 3NT`."
)

_Callback = TypeVar("_Callback", bound=Callable[..., Any])


def sources(callback: _Callback) -> _Callback:
    """The options by which a command is given its deal."""
    app_commands.describe(
        cards="One to four hands, or a BBO handviewer link. By default, this channel's deal",
        file="A PBN, LIN or other file of boards",
        board="Which board of the file, by its number",
    )(callback)
    return uploads.with_encoding(callback)


class Deals(commands.Cog):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    @app_commands.command()
    @sources
    async def deal(
        self,
        interaction: discord.Interaction,
        cards: str | None = None,
        file: discord.Attachment | None = None,
        board: str | None = None,
        encoding: str | None = None,
    ) -> None:
        """Show a deal with its points, tricks and par."""
        async with self._desk.member(interaction) as visit:
            topic = await Topic.of(self._desk, visit, cards, file, board, encoding)
            await topic.show_board()

    @app_commands.command()
    @sources
    async def points(
        self,
        interaction: discord.Interaction,
        cards: str | None = None,
        file: discord.Attachment | None = None,
        board: str | None = None,
        encoding: str | None = None,
    ) -> None:
        """Count the points, and say what they suggest."""
        async with self._desk.member(interaction) as visit:
            topic = await Topic.of(self._desk, visit, cards, file, board, encoding)
            await topic.answer(questions.Points())

    @app_commands.command()
    @sources
    async def predict(
        self,
        interaction: discord.Interaction,
        cards: str | None = None,
        file: discord.Attachment | None = None,
        board: str | None = None,
        encoding: str | None = None,
    ) -> None:
        """Predict the double-dummy tricks, from one hand to four."""
        async with self._desk.member(interaction) as visit:
            topic = await Topic.of(self._desk, visit, cards, file, board, encoding)
            await topic.show_board(exact=False)

    @app_commands.command()
    @sources
    async def solve(
        self,
        interaction: discord.Interaction,
        cards: str | None = None,
        file: discord.Attachment | None = None,
        board: str | None = None,
        encoding: str | None = None,
    ) -> None:
        """Give the exact double-dummy tricks, and par."""
        async with self._desk.member(interaction) as visit:
            topic = await Topic.of(self._desk, visit, cards, file, board, encoding)
            topic.conversation.board.deal.whole_hands()
            await topic.show_board()

    @app_commands.command()
    @sources
    async def review(
        self,
        interaction: discord.Interaction,
        cards: str | None = None,
        file: discord.Attachment | None = None,
        board: str | None = None,
        encoding: str | None = None,
    ) -> None:
        """Find the cards that cost a trick, and whether their players could have known."""
        async with self._desk.member(interaction, slow=True) as visit:
            topic = await Topic.of(self._desk, visit, cards, file, board, encoding)
            await topic.answer(questions.WhatWentWrong())

    @app_commands.command()
    @sources
    @app_commands.describe(
        auction="With one hand as cards: every call from the dealer's on, as 1NT P 3NT P P P",
        dealer="Of that auction. By default, South",
        vulnerable="In that auction. By default, none",
        assume="What you know better than the auction, such as: south 12-14",
        matchpoints="Put first what is best at matchpoints, not IMPs",
    )
    async def lead(
        self,
        interaction: discord.Interaction,
        cards: str | None = None,
        auction: str | None = None,
        dealer: Literal["North", "East", "South", "West"] = "South",
        vulnerable: Literal["None", "NS", "EW", "All"] = "None",
        assume: app_commands.Range[str, 1, 500] | None = None,
        matchpoints: bool = False,
        file: discord.Attachment | None = None,
        board: str | None = None,
        encoding: str | None = None,
    ) -> None:
        """Simulate the opening lead, from the leader's hand and the auction alone."""
        async with self._desk.member(interaction, slow=True) as visit:
            if not auction:
                topic = await Topic.of(self._desk, visit, cards, file, board, encoding)
                if not topic.conversation.board.contract:
                    raise RefusalError(_NO_CONTRACT)
            elif cards and not file:
                calls = await self._desk.engine.guarded.auction(auction, Seat.parse(dealer))
                typed = await self._desk.engine.guarded.hand(cards)
                puzzle = questions.on_lead(typed.hand, calls, Vulnerability(vulnerable))
                remarks = [formats.ASSUMED] if typed.spots_assumed else []
                topic = Topic(self._desk, visit, self._desk.conversation([puzzle]), remarks=remarks)
            else:
                raise RefusalError("With an auction, give me just the leader's hand, as cards.")
            await topic.answer(questions.WhatToLead(at_matchpoints=matchpoints, assuming=assume))


def _as_private_as(message: discord.Message | None) -> Place:
    """A case file holds boards too."""
    return Place.PRIVATE if message and message.flags.ephemeral else Place.PUBLIC


@app_commands.context_menu(name="Analyse deal")
async def analyse_deal(interaction: discord.Interaction, message: discord.Message) -> None:
    desk = Desk.of(interaction)
    async with desk.member(interaction, _as_private_as(message)) as visit:
        parts: list[discord.Message | discord.MessageSnapshot]
        parts = [message, *message.message_snapshots]  # a forwarded message is a snapshot
        texts = [part.content for part in parts if part.content.strip()]
        for embed in (embed for part in parts for embed in part.embeds):
            texts += re.findall(r"\[Replay on BBO\]\((\S+)\)", embed.description or "")
        # Only pictures have a width, and no picture holds records.
        files = [file for part in parts for file in part.attachments if not file.width]
        if not (texts or files):
            raise RefusalError("That message has no hands, link or file of boards.")
        topic = Topic(desk, visit, desk.conversation())
        await topic.read(texts, files)
        await topic.show_board()


async def step(desk: Desk, interaction: discord.Interaction, arguments: list[str]) -> None:
    bookmark, cards = Bookmark(arguments[0], int(arguments[1])), int(arguments[2])
    async with desk.member(interaction, Place.SOURCE) as visit:
        board, boards = await visit.server.wallets.board(bookmark)
        await turn_channel_to(visit, bookmark)
        await show_page(desk, visit, view.Page(board, bookmark, boards, cards))


async def review(desk: Desk, interaction: discord.Interaction, arguments: list[str]) -> None:
    async with desk.member(interaction, _as_private_as(interaction.message), slow=True) as visit:
        board, _ = await visit.server.wallets.board(Bookmark(arguments[0], int(arguments[1])))
        answer = await desk.conversation([board]).ask(questions.WhatWentWrong())
        await visit.show(await answers.reply(answer))


HANDLERS = {view.STEP: step, view.REVIEW: review}
