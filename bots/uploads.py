"""Members' and directors' files: fetching them, their code page, and remarks on them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice

from assistant import Encoded, Notice, Skipped, Upload
from bots.failures import ENCODING_FLAG, RefusalError, in_our_terms
from bots.markup import plain
from bots.replies import CONNECTION_ERRORS

_Callback = TypeVar("_Callback", bound=Callable[..., Any])

_CODE_PAGES = {
    "cp1252": "Western Europe",
    "cp1250": "Central Europe",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "gbk": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "shift_jis": "Japanese",
    "cp949": "Korean",
}


async def download(
    attachments: Sequence[discord.Attachment], most_mib: int, encoding: str | None = None
) -> list[Upload | Encoded]:
    if sum(attachment.size for attachment in attachments) > most_mib * 2**20:
        raise RefusalError(f"That is over {most_mib} MiB. Zip it, or send it in parts.")
    try:
        uploads = [Upload(each.filename, await each.read()) for each in attachments]
    except (discord.HTTPException, *CONNECTION_ERRORS):
        raise RefusalError("Discord would not give me that file. Please send it again.") from None
    if not encoding:
        return [*uploads]
    page = encoding.split(" (")[0].strip()  # Discord may send back a suggestion as it displays it
    return [Encoded(each, page) for each in uploads]


def with_encoding(callback: _Callback) -> _Callback:
    """For every command that takes a file, and so has an `encoding` option."""
    description = "The code page of a file that is not Unicode, such as cp1250"
    app_commands.describe(encoding=description)(callback)
    return app_commands.autocomplete(encoding=_code_pages)(callback)


async def _code_pages(_: discord.Interaction, typed: str) -> list[Choice[str]]:
    """The usual ones. Any other that Python knows may be typed."""
    offers = (Choice(name=f"{page} ({used})", value=page) for page, used in _CODE_PAGES.items())
    return [offer for offer in offers if typed.strip().lower() in offer.name.lower()]


def is_about_encoding(remark: Skipped | Notice) -> bool:
    """Such a remark must be among the few that are shown, since every name depends on it."""
    return ENCODING_FLAG in remark.reason


def shown(remark: Skipped | Notice, width: int = 200) -> str:
    """A long file name never crowds out the reason."""
    return f"{plain(remark.place, 70)}: {plain(in_our_terms(remark.reason), width)}"
