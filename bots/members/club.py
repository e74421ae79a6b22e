"""What members get from the club's own boards: their results, and lead problems."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands
from discord.utils import utcnow

from assistant import IncompleteError
from assistant.bridge import Board, Card
from assistant.chat import Bookmark
from assistant.club import History
from assistant.display import phrases, printable
from assistant.events import PlayerBoards
from assistant.questions import Answer, BoardsOf
from bots import dates, suggestions
from bots.controls import Action
from bots.failures import RefusalError
from bots.gate import Desk
from bots.markup import CHOICES, clip, plain
from bots.members.topic import show_page
from bots.replies import Place
from bots.views import answers, boards, problems

_OPEN = Action("open")
_BOARDS_SEARCHED, _BOARDS_OF_A_DAY = 400, 60


class ClubGames(commands.Cog):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    @app_commands.command()
    @app_commands.describe(
        name="As in the club's records. I never link it to your Discord account",
        date="The day of play, as 2026-03-17. By default, the latest",
    )
    @app_commands.autocomplete(name=suggestions.players(None))
    async def myboards(
        self, interaction: discord.Interaction, name: str, date: str | None = None
    ) -> None:
        """See a player's results in the club's games, and review the play. Only you see it."""
        async with self._desk.member(interaction, Place.PRIVATE, slow=True) as visit:
            if not await visit.club.names(limit=1):
                raise RefusalError("This club has imported no games yet.")
            name = await suggestions.player(visit.club, name)
            history = await visit.club.history(name, limit=_BOARDS_SEARCHED)
            days = list(dict.fromkeys(each.board.date for each in history.played))
            day = dates.read(date) or days[0]
            recent = ", ".join(map(str, days[:8]))
            if day not in days:
                raise RefusalError(f"{plain(name, 40)}'s latest days of play are: {recent}.")
            played = tuple(each for each in history.played if each.board.date == day)
            answer, theirs = await self._results(replace(history, played=played[:_BOARDS_OF_A_DAY]))
            wallet = await visit.server.wallets.keep(theirs, utcnow())
            options = [
                discord.SelectOption(
                    label=clip(phrases.title(board), 40),
                    description=phrases.result(board) or None,
                    value=str(place),
                )
                for place, board in enumerate(theirs[:CHOICES])
            ]
            footer = f"{len(theirs)} of {len(played)} boards on {day} · Latest days: {recent}"
            menu = _OPEN.menu("Open a board, to step through or review it", options, wallet.key)
            await visit.show(replace(await answers.reply(answer, footer), controls=[menu]))

    async def _results(self, history: History) -> tuple[Answer, list[Board]]:
        conversation = self._desk.conversation(history.boards)
        try:
            answer = await conversation.ask(BoardsOf(history.name))
        except IncompleteError as error:
            return Answer(str(error)), [each.board for each in history.played]
        found = answer.result
        assert isinstance(found, PlayerBoards)
        # A long name must not crowd out the rest.
        name, measure = clip(printable(found.name), 40), found.method or "IMPs against par"
        headline = f"{name}'s boards, costliest first, by {measure}."
        return replace(answer, headline=headline), [each.board for each in found.boards]

    @app_commands.command()
    @app_commands.describe(source="By default, the club's boards while there are unused ones")
    async def problem(
        self, interaction: discord.Interaction, source: Literal["club", "generated"] | None = None
    ) -> None:
        """Set an opening-lead problem for everyone here."""
        async with self._desk.member(interaction, slow=True) as visit:
            from_club = source == "club" if source else None
            simulator = self._desk.conversation()
            problem = await visit.server.problems.set(simulator, utcnow(), from_club=from_club)
            await visit.show(await problems.question(problem))


async def open_board(desk: Desk, interaction: discord.Interaction, arguments: list[str]) -> None:
    bookmark = Bookmark(arguments[0], int(arguments[1]))
    async with desk.member(interaction, Place.PRIVATE) as visit:
        board, in_wallet = await visit.server.wallets.board(bookmark)
        await show_page(desk, visit, boards.Page(board, bookmark, in_wallet))


async def vote(desk: Desk, interaction: discord.Interaction, arguments: list[str]) -> None:
    problem, card = arguments
    async with desk.member(interaction, Place.PRIVATE) as visit:
        reveal = await visit.server.problems.vote(problem, interaction.user.id, Card.parse(card))
        await visit.show(await problems.answer(reveal))


HANDLERS = {_OPEN: open_board, problems.VOTE: vote}
