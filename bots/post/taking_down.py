"""Deleting digests that were sent. All that they told is still in /conduct."""

from __future__ import annotations

import logging
from contextlib import suppress

import discord

from assistant.chat import Setup
from assistant.display import count
from bots import failures
from bots.post.channels import Outlet, UnfitChannelError
from bots.replies import CONNECTION_ERRORS

log = logging.getLogger(__name__)

REFERENCE = "Ref. "
"""In the footer of every scheduled post."""

_TO_FIND_THEM = ("view_channel", "read_message_history")


async def if_exposed(
    client: discord.Client, guild: int, setup: Setup, known: str | None
) -> str | None:
    """Delete the digests that outsiders can read, and say so. Returns who can, if anybody.

    `known` is what the last look returned, which spares searching the channel again.
    """
    assert setup.digest_channel
    try:
        outlet = await Outlet.fetch(client, guild, setup.digest_channel, needed=_TO_FIND_THEM)
    except UnfitChannelError:
        return None
    exposure = await outlet.exposure(setup)
    if exposure and exposure != known and (gone := await _delete_digests(outlet)):
        log.warning("Deleted %s in server %s. %s", count(gone, "digest"), guild, exposure)
        with suppress(discord.Forbidden):
            await outlet.channel.send(f"I have deleted {count(gone, 'digest')}. {exposure}")
    return exposure


async def everything(client: discord.Client, guild: int, setup: Setup | None) -> list[str]:
    """After an erasure, or a move to another channel. Returns what to tell whoever asked."""
    if not (setup and setup.digest_channel):
        return []
    try:
        outlet = await Outlet.fetch(client, guild, setup.digest_channel, needed=_TO_FIND_THEM)
        gone = await _delete_digests(outlet)
    except (UnfitChannelError, discord.HTTPException, *CONNECTION_ERRORS) as error:
        if not isinstance(error, UnfitChannelError):
            failures.record("Deleting digests", guild, error)
        return [f"I could not reach <#{setup.digest_channel}>, so delete its digests by hand."]
    return [f"I have deleted {count(gone, 'digest')} in {outlet.channel.mention}."] if gone else []


async def _delete_digests(outlet: Outlet) -> int:
    """A bot needs no permission to delete its own messages."""
    sent = [each async for each in outlet.channel.history(limit=None) if _is_digest(each, outlet)]
    for message in sent:
        with suppress(discord.NotFound):
            await message.delete()
    return len(sent)


def _is_digest(message: discord.Message, outlet: Outlet) -> bool:
    """A lead problem has a reference too, but also a menu."""
    footers = (embed.footer.text or "" for embed in message.embeds)
    ours = message.author == outlet.me and not message.components
    return ours and any(REFERENCE in footer for footer in footers)
