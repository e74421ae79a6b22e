"""/director: imports and the pause. Directors play too, so nothing here hints at suspicion."""

from __future__ import annotations

import asyncio
import datetime

import discord
from discord import app_commands
from discord.ext import commands
from discord.utils import format_dt, utcnow

from assistant.club import Club, Import
from assistant.display import count, printable
from bots import dates, suggestions, uploads
from bots.controls import Action
from bots.failures import RefusalError
from bots.gate import Desk, Duty
from bots.markup import clip, plain
from bots.staff import confirming
from bots.staff.progress import WatchedImport

LARGEST_IMPORT_MIB = 25
_IMPORTS_AT_ONCE = 2
_WITHDRAW = Action("withdraw")


async def _imports(club: Club, typed: str) -> list[app_commands.Choice[str]]:
    offers = [
        app_commands.Choice(
            name=_described(each, clip(printable(each.source), 40)), value=str(each.number)
        )
        for each in reversed(await club.imports())
    ]
    return [offer for offer in offers if typed.lower() in offer.name.lower()]


class Directors(commands.GroupCog, name="director"):
    """For directors: import games, and pause advice while one is on."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._room = asyncio.Semaphore(_IMPORTS_AT_ONCE)

    @app_commands.command(name="import")
    @app_commands.describe(
        file="Game records: LIN, PBN, CSV, USEBIO or a zip of them",
        date="When they were played, as 2026-03-17, if the file does not say",
    )
    @uploads.with_encoding
    async def import_boards(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        date: str | None = None,
        encoding: str | None = None,
    ) -> None:
        """Store game records in this club, and screen them."""
        async with self._desk.staff(interaction, Duty.DIRECTOR) as visit:
            played = dates.read(date)
            [upload] = await uploads.download([file], LARGEST_IMPORT_MIB, encoding)
        # An import holds up no other command, and has no time limit.
        with self._desk.background.alone(visit.guild_id):
            await visit.log("began an import")
            lines = await WatchedImport(visit, upload, played).run(self._room)
        await self._desk.background.look_deeper(visit.guild_id, visit.club)
        if not interaction.is_expired():
            await visit.say(*lines)

    @app_commands.command()
    async def imports(self, interaction: discord.Interaction) -> None:
        """List the latest imports."""
        async with self._desk.staff(interaction, Duty.DIRECTOR) as visit:
            listed = reversed(await visit.club.imports())
            lines = [_described(each, plain(each.source, 40)) for each in listed]
            await visit.say(*lines or ["Nothing has been imported yet."])

    @app_commands.command()
    @app_commands.describe(
        number="Of the import, as /director imports gives it", undo="Take that back"
    )
    @app_commands.autocomplete(number=suggestions.from_club(Duty.DIRECTOR, _imports))
    async def vouch(
        self, interaction: discord.Interaction, number: str, undo: bool = False
    ) -> None:
        """Say that nobody picked an import's boards, so that its loose ones count."""
        async with self._desk.staff(interaction, Duty.DIRECTOR) as visit:
            found = await _numbered(visit.club, number)
            deed = "stopped vouching" if undo else "vouched"
            await visit.log(f"{deed} for import {found.number}", report=True)
            await visit.club.vouch(found.number, vouched=not undo)
            counting = "count only in whole sessions" if undo else "all count"
            await visit.say(f"The boards of import {found.number} {counting}.")

    @app_commands.command()
    @app_commands.describe(number="Of the import, as /director imports gives it")
    @app_commands.autocomplete(number=suggestions.from_club(Duty.DIRECTOR, _imports))
    async def withdraw(self, interaction: discord.Interaction, number: str) -> None:
        """Undo an import. The next digest tells of it."""
        async with self._desk.staff(interaction, Duty.DIRECTOR) as visit:
            found = await _numbered(visit.club, number)
            question = f"Withdraw this?\n{_described(found, plain(found.source, 40))}"
            await confirming.ask(visit, question, _WITHDRAW, "Withdraw", _tag(found))

    @app_commands.command()
    @app_commands.describe(hours="How long the game lasts")
    async def pause(
        self, interaction: discord.Interaction, hours: app_commands.Range[float, 0.1, 72.0] = 4.0
    ) -> None:
        """Give no advice on deals while the club's game is on."""
        async with self._desk.staff(interaction, Duty.DIRECTOR) as visit:
            until = utcnow() + datetime.timedelta(hours=hours)
            await visit.server.pause(until)
            await visit.log(f"paused advice for {hours:g} h")
            await visit.say(f"Advice on deals is paused until {format_dt(until, 'F')}.")

    @app_commands.command()
    async def resume(self, interaction: discord.Interaction) -> None:
        """End the pause now."""
        async with self._desk.staff(interaction, Duty.DIRECTOR) as visit:
            await visit.server.pause(None)
            await visit.log("resumed advice")
            await visit.say("Members can ask about deals again.")


async def withdraw(desk: Desk, interaction: discord.Interaction, arguments: list[str]) -> None:
    async with confirming.confirmed(desk, interaction, Duty.DIRECTOR) as visit:
        listed = {_tag(each): each for each in await visit.club.imports()}
        if not (found := listed.get(arguments[0])):
            raise RefusalError("That import has already been withdrawn.")
        await confirming.begin(visit, "Withdrawing")
        # Logged first, so that no crash can hide it from the digest.
        deed = f"withdrew import {found.number}, of {count(found.boards, 'board')}"
        await visit.log(deed, report=True)
        gone = await visit.club.withdraw(found.number)
        await visit.say(f"Withdrew import {found.number}: {count(gone, 'board')} went.")


async def _numbered(club: Club, number: str) -> Import:
    listed = {str(each.number): each for each in await club.imports()}
    if not (found := listed.get(number.strip())):
        raise RefusalError("There is no such import. /director imports lists them.")
    return found


def _described(found: Import, source: str) -> str:
    state = ", unfinished" * (not found.finished) + ", vouched for" * found.vouched
    boards = count(found.boards, "board")
    return f"{found.number}: {source}, {boards}, {found.imported_at:%Y-%m-%d}{state}"


def _tag(found: Import) -> str:
    """A withdrawn import's number may be used again."""
    return suggestions.tag(f"{found.number} {found.imported_at} {found.source}")


HANDLERS = {_WITHDRAW: withdraw}
