"""A second thought before anything that cannot be undone."""

from __future__ import annotations

import datetime
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from discord.utils import utcnow

from bots.controls import Action
from bots.failures import RefusalError
from bots.gate import Desk, Duty
from bots.replies import Place, Reply
from bots.request import Visit

_OPEN_FOR = datetime.timedelta(minutes=10)


async def ask(visit: Visit, question: str, action: Action, label: str, *arguments: object) -> None:
    button = action.button(label, *arguments, grave=True)
    text = f"{question}\nThis cannot be undone. To leave things as they are, dismiss this message."
    await visit.show(Reply(text, controls=[button]))


async def begin(visit: Visit, doing: str) -> None:
    """Takes the place of the question, and so of its button."""
    await visit.say(
        f"{doing}. A large club takes minutes, and I go on even if this stops changing."
    )


@asynccontextmanager
async def confirmed(
    desk: Desk, interaction: discord.Interaction, duty: Duty
) -> AsyncIterator[Visit]:
    """The role is checked again, since it may have gone since the question was put."""
    async with desk.staff(interaction, duty, Place.SOURCE) as visit:
        if not interaction.message or utcnow() - interaction.message.created_at > _OPEN_FOR:
            raise RefusalError("That question has lapsed. Give the command again.")
        with desk.background.alone(visit.guild_id):
            yield visit
