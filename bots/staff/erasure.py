"""Erasing a player or the club.

It always needs the role that sees suspicion. Were it needed only for those at watch or review,
a refusal would tell a director who they are.
"""

from __future__ import annotations

from contextlib import suppress

import discord

from assistant.display import count
from bots import replies, suggestions
from bots.controls import Action
from bots.failures import RefusalError
from bots.gate import Desk, Duty
from bots.markup import plain
from bots.post import taking_down
from bots.request import Visit
from bots.staff import confirming

_PLAYER, _CLUB = Action("erase"), Action("erase-club")
_EVERY_NAME = 10**9


async def offer_player(visit: Visit, typed: str) -> None:
    name, *others = await visit.club.would_erase(typed)
    question = f"Erase {plain(name, 100)}? Their boards stay, without their name."
    if others:
        question += f" These names go too: {plain(', '.join(others), 500)}."
    if await visit.club.is_flagged(name):
        question += " They are at watch or review, so the next digest will tell of the erasure."
    if (setup := await visit.server.setup()) and setup.digest_channel:
        question += " The digests that I have sent go too, since they may hold the name."
    await visit.log("was asked to confirm erasing", [name])
    await confirming.ask(visit, question, _PLAYER, "Erase", suggestions.tag(name))


async def offer_club(visit: Visit) -> None:
    question = "Erase all of this club's boards, names and notes, with its log, digests and set-up?"
    await confirming.ask(visit, question, _CLUB, "Erase the club")


async def erase_player(desk: Desk, interaction: discord.Interaction, arguments: list[str]) -> None:
    async with confirming.confirmed(desk, interaction, Duty.CONDUCT) as visit:
        held = await visit.club.names(limit=_EVERY_NAME, unseated=True)
        if not (name := {suggestions.tag(each): each for each in held}.get(arguments[0])):
            raise RefusalError("The club no longer holds that name.")
        await confirming.begin(visit, "Erasing")
        flagged = await visit.club.is_flagged(name)
        await visit.log("erased a player" + " who was at watch or review" * flagged, report=flagged)
        boards = await visit.club.erase(name)
        setup = await visit.server.setup()
        await visit.say(
            f"Erased, from {count(boards, 'board')}. Delete any saved case file that names them.",
            *await taking_down.everything(interaction.client, visit.guild_id, setup),
        )


async def erase_club(desk: Desk, interaction: discord.Interaction, _: list[str]) -> None:
    async with confirming.confirmed(desk, interaction, Duty.CONDUCT) as visit:
        await confirming.begin(visit, "Erasing")
        setup = await visit.server.setup()
        await desk.background.stop_looking(visit.guild_id)
        await visit.club.erase_all()
        told = await taking_down.everything(interaction.client, visit.guild_id, setup)
        if setup and setup.digest_channel:  # no digest will follow, and no log is left
            channel = interaction.client.get_partial_messageable(setup.digest_channel)
            with suppress(discord.HTTPException, *replies.CONNECTION_ERRORS):
                await channel.send(f"{interaction.user.mention} has erased this club's records.")
        lines = ["The club is erased. To begin again, use /setup.", *told]
        await replies.show(interaction, replies.Reply("\n".join(lines)))


HANDLERS = {_PLAYER: erase_player, _CLUB: erase_club}
