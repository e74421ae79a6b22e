"""Autocomplete. It cannot be deferred, and no command's checks guard it."""

from __future__ import annotations

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from itertools import islice
from typing import Any, TypeAlias

import discord
from discord.app_commands import Choice

from assistant.club import Club
from assistant.display import printable
from bots import failures
from bots.gate import Desk, Duty
from bots.markup import CHOICE, CHOICES, clip

Suggester: TypeAlias = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]

_SECONDS = 2
_STEM = 40


def choices(texts: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=text, value=text) for text in islice(texts, CHOICES)]


def from_club(
    duty: Duty | None, find: Callable[[Club, str], Awaitable[list[Choice[str]]]]
) -> Suggester:
    """Suggests nothing to anyone without this duty, or when it fails or takes too long."""

    async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        desk, guild = Desk.of(interaction), interaction.guild_id
        if not guild:
            return []
        try:
            async with asyncio.timeout(_SECONDS):
                if duty and duty.refusal(interaction, await desk.server(guild).setup()):
                    return []
                return (await find(desk.club(guild), typed))[:CHOICES]
        except TimeoutError:
            return []
        except Exception as error:
            failures.record("Autocomplete", guild, error)
            return []

    return suggest


def players(duty: Duty | None) -> Suggester:
    """In the order of the alphabet, which gives nothing away."""

    async def find(club: Club, typed: str) -> list[Choice[str]]:
        held = await club.names(typed, limit=CHOICES, unseated=duty is Duty.CONDUCT)
        return choices(map(_offered, held))

    return from_club(duty, find)


async def player(club: Club, typed: str, *, unseated: bool = False) -> str:
    """The name that an option stands for. One too long to be offered whole is looked up again."""
    stem, cut, _ = typed.rpartition("… ")
    if not cut:
        return typed
    candidates = await club.names(stem.removeprefix("?"), limit=100_000, unseated=unseated)
    return next((name for name in candidates if _offered(name) == typed), typed)


def tag(text: str) -> str:
    """Stands for a text where that would not fit, or should not be seen."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=6).hexdigest()


def _offered(name: str) -> str:
    """Discord sends back what it displays, so that alone must tell two names apart."""
    shown = printable(name).strip()
    if name == clip(shown, CHOICE):
        return name
    stem = name[: next((n for n, letter in enumerate(name) if not letter.isprintable()), _STEM)]
    return f"{stem[:_STEM].strip() or '?'}… {tag(name)}"
