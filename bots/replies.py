"""Talking to Discord: its limits, users' text and files, and failures."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable

import discord
from discord import app_commands

from assistant import ClubError, KibitzError, Upload
from assistant.text import printable

log = logging.getLogger(__name__)

MESSAGE_LIMIT = 2000
LARGEST_UPLOAD = 25 * 2**20


class RefusalError(app_commands.CheckFailure):
    """The bot will not do this, and the message tells the member why."""


def clip(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def plain(text: object, width: int = 300) -> str:
    """Users' text as one line that Discord will not format, link or turn into a mention."""
    escaped = re.sub(r"[\\*_~`|<>#\[\]]", r"\\\g<0>", clip(printable(str(text)), width))
    return escaped.replace("@", "@\u200b").replace("://", ":\u200b//")


def code_block(lines: Iterable[str]) -> str:
    """Backticks cannot be escaped inside a block, so they go."""
    return "```\n" + "\n".join(line.rstrip().replace("`", "'") for line in lines) + "\n```"


def fit(lines: list[str], limit: int) -> list[str]:
    """As many whole lines as `limit` characters hold, and a last one counting the rest."""
    if sum(len(line) + 1 for line in lines) <= limit:
        return lines
    kept: list[str] = []
    room = limit - len("…and 1,000,000 more.")
    for line in lines:
        if (room := room - len(line) - 1) < 0:
            break
        kept.append(line)
    return [*kept, f"…and {len(lines) - len(kept):,} more."]


async def download(attachment: discord.Attachment) -> Upload:
    if attachment.size > LARGEST_UPLOAD:
        raise RefusalError(
            f"That file is over {LARGEST_UPLOAD >> 20} MiB. Zip it, or send it in parts."
        )
    return Upload(attachment.filename, await attachment.read())


async def explain_failure(
    interaction: discord.Interaction, error: app_commands.AppCommandError
) -> None:
    """The one error handler. Only our own sentences reach Discord; the rest goes to the log."""
    cause = getattr(error, "original", error)
    if isinstance(cause, RefusalError | KibitzError) and not isinstance(cause, ClubError):
        message = plain(cause, 900)
    else:  # a ClubError would give away the host's paths
        log.error("A command failed", exc_info=cause)
        message = "Something went wrong on our side. Whoever runs this bot can see what in its log."
    if interaction.response.is_done():
        await interaction.edit_original_response(content=message, embed=None)
    else:
        await interaction.response.send_message(message, ephemeral=True)
