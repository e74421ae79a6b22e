"""Getting one post into its channel exactly once."""

from __future__ import annotations

import datetime
import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

import discord
from discord.utils import utcnow

from assistant.chat import Kind, Post, Receipt, Setup
from bots.gate import Desk
from bots.post.channels import Outlet, UnfitChannelError
from bots.post.taking_down import REFERENCE
from bots.replies import Reply
from bots.suggestions import tag
from bots.views import problems, suspicion

log = logging.getLogger(__name__)

READER = "discord"
"""The bot's digests keep a place of their own, apart from the command line's."""

_LATE = datetime.timedelta(hours=1)
_CLOCK_ERROR = datetime.timedelta(minutes=15)


@dataclass
class Delivery:
    client: discord.Client
    desk: Desk
    guild_id: int
    setup: Setup
    post: Post

    async def attempt(self) -> None:
        """Deliver the post or hold it. Any other failure is the caller's to retry."""
        channel = self.setup.digest_channel if self._is_digest else self.setup.problem_channel
        assert channel
        outlet = None
        try:
            outlet = await Outlet.fetch(self.client, self.guild_id, channel)
            if sent := await self._already_sent(outlet):
                await self._record(sent.created_at)
            else:
                await self._send(outlet)
        except UnfitChannelError as obstacle:
            await self._hold(str(obstacle), outlet)
        except discord.Forbidden:
            await self._hold(f"Discord forbids me to post in <#{channel}>.", None)

    @property
    def _is_digest(self) -> bool:
        return self.post.kind is Kind.DIGEST

    @property
    def _reference(self) -> str:
        """The message's nonce, which Discord soon forgets, and so also the end of its footer."""
        return tag(f"{self.guild_id} {self.post.kind} {self.post.due}")

    async def _already_sent(self, outlet: Outlet) -> discord.Message | None:
        if self.post.in_doubt:
            since = self.post.in_doubt - _CLOCK_ERROR
            async for message in outlet.channel.history(limit=None, after=since):
                footers = (embed.footer.text or "" for embed in message.embeds)
                if message.author == outlet.me and any(self._reference in each for each in footers):
                    return message
        return None

    async def _send(self, outlet: Outlet) -> None:
        server, now = self.desk.server(self.guild_id), utcnow()
        zone = ZoneInfo(self.setup.zone)
        footer = REFERENCE + self._reference
        if now - self.post.due > _LATE:
            footer = f"Late: it was due {self.post.due.astimezone(zone):%Y-%m-%d %H:%M} · {footer}"
        if self._is_digest:
            await outlet.require_private(self.setup)
            reply = await self._digest(now.astimezone(zone), footer)
            # Making it can take minutes after an upgrade, so look again at the last moment.
            outlet = await Outlet.fetch(self.client, self.guild_id, outlet.channel.id)
            await outlet.require_private(await server.setup() or self.setup)
        else:
            problem = await server.problems.set(self.desk.conversation(), now)
            reply = await problems.question(problem, footer)
        await server.outbox.begin_sending(self.post, now)
        await outlet.channel.send(**reply.parts("files"), nonce=self._reference)
        await self._record(now)

    async def _digest(self, now: datetime.datetime, footer: str) -> Reply:
        changes = await self.desk.server(self.guild_id).log.unreported()
        digest = await self.desk.club(self.guild_id).digest(READER, now=now)
        receipt = Receipt(digest.mark.token, changes[-1].number if changes else 0)
        self.post = replace(self.post, receipt=receipt)
        return await suspicion.digest(digest, changes, footer)

    async def _record(self, at: datetime.datetime) -> None:
        """A crash between these two steps leaves the post in doubt, and both can be repeated."""
        if self.post.receipt:
            await self.desk.club(self.guild_id).delivered(self.post.receipt.token)
        await self.desk.server(self.guild_id).outbox.delivered(self.post, at)
        log.info("Delivered a %s in server %s.", self.post.kind, self.guild_id)

    async def _hold(self, reason: str, outlet: Outlet | None) -> None:
        """The notice is the same whatever the digest holds, so it gives nothing away."""
        if reason != self.post.held:
            log.warning("Holding a %s in server %s. %s", self.post.kind, self.guild_id, reason)
            if outlet:
                readers = discord.Object(self.setup.suspicion_role)
                with suppress(discord.Forbidden):
                    await outlet.channel.send(
                        f"<@&{readers.id}> The digest is held. {reason} "
                        "It will go out when that is mended, or when /setup names another channel.",
                        allowed_mentions=discord.AllowedMentions(roles=[readers]),
                        nonce=tag(self._reference + reason),
                    )
        await self.desk.server(self.guild_id).outbox.hold(self.post, reason, utcnow())
