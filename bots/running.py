"""The bot as a process: its log, its threads and its end."""

from __future__ import annotations

import asyncio
import logging
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import discord

from assistant.system import tuned_for_bot
from bots.client import KibitzBot
from bots.failures import outage
from bots.gate import Options

# More than the lanes and imports can fill, so that looking up Discord's address never waits.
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
