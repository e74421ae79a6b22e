"""The Discord client, and its life as a process: its log, its threads and its end."""

from __future__ import annotations

import asyncio
import logging
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from assistant.system import tuned_for_bot
from bots import failures
from bots.controls import Control
from bots.failures import outage
from bots.gate import Gate, Options
from bots.housekeeping import Housekeeping
from bots.members import club, deals
from bots.members.questions import Help, Questions
from bots.post.scheduler import Scheduler
from bots.staff import conduct, directors
from bots.staff.setup import SetupCommand

log = logging.getLogger(__name__)

_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True
)


class KibitzBot(commands.Bot):
    def __init__(self, options: Options) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),  # names come from uploads
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=False, private_channel=False
            ),
        )
        self.gate = Gate(options)
        self.handlers = deals.HANDLERS | club.HANDLERS | directors.HANDLERS | conduct.HANDLERS
        self.tree.error(failures.explain)

    async def setup_hook(self) -> None:
        for command in deals.COMMANDS:
            self.tree.add_command(command)
        for_members = (Questions(), club.ClubGames(), Help(self))
        for_staff = (SetupCommand(), directors.Directors(), conduct.Conduct())
        timers = (Scheduler(self, self.gate), Housekeeping(self, self.gate))
        for cog in (*for_members, *for_staff, *timers):
            await self.add_cog(cog)
        self.add_dynamic_items(Control)
        await self.tree.sync()
        await self.gate.engine.guarded.start()
        self._advise()

    def _advise(self) -> None:
        assert self.application
        invite = discord.utils.oauth_url(self.application.id, permissions=_PERMISSIONS)
        log.info("Invite Kibitz to a server: %s", invite)
        if self.application.interactions_endpoint_url:
            log.error("No command can reach me until the Interactions Endpoint URL is cleared.")
        if not self.application.privacy_policy_url:
            log.warning("Discord requires a Privacy Policy URL. Give one in its developer portal.")

    async def connect(self, *, reconnect: bool = True) -> None:
        try:
            await super().connect(reconnect=reconnect)
        except AttributeError:
            if self.ws is None:  # discord.py tries to resume a connection that it never made
                raise discord.GatewayNotFound from None
            raise

    async def close(self) -> None:
        await super().close()
        await self.gate.background.close()
        await self.gate.engine.close()


# More than the queues and imports can fill, so that looking up Discord's address never waits.
_THREADS = 48


def run(token: str, options: Options) -> None:
    """Until interrupted or terminated."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # we use no voice
    # Never at DEBUG, where discord.py would log every message that it sends.
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("discord.client").addFilter(_without_traceback)
    with tuned_for_bot(), suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_serve(token, options))


def _without_traceback(record: logging.LogRecord) -> bool:
    """discord.py logs one at each try to reconnect, though an outage is no fault in the code."""
    error = record.exc_info and record.exc_info[1]
    if error and record.funcName == "connect":
        record.msg, record.exc_info = f"{outage(error)} {record.msg}", None
    return True


async def _serve(token: str, options: Options) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    loop.set_default_executor(ThreadPoolExecutor(_THREADS))
    with suppress(NotImplementedError):  # Windows has only Ctrl-C
        loop.add_signal_handler(signal.SIGTERM, task.cancel)
    async with KibitzBot(options) as bot:
        await bot.start(token)
