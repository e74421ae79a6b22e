"""Buttons and menus that outlive a restart: all that each needs is in its custom id."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from re import Match
from typing import Any, Protocol, Self, TypeAlias, cast

import discord
from discord import ui

from bots import failures
from bots.gate import Desk

Handler: TypeAlias = Callable[[Desk, discord.Interaction, list[str]], Awaitable[None]]
"""It takes the control's arguments, and after them whatever was chosen from a menu."""


@dataclass(frozen=True)
class Action:
    """Makes the controls for one handler. Old messages hold its name, so that must never change."""

    name: str

    def button(
        self,
        label: str,
        *arguments: object,
        row: int = 0,
        enabled: bool = True,
        grave: bool = False,
    ) -> Control:
        style = discord.ButtonStyle.danger if grave else discord.ButtonStyle.secondary
        custom_id = self._custom_id(arguments)
        return Control(
            ui.Button(label=label, style=style, custom_id=custom_id, disabled=not enabled), row=row
        )

    def menu(
        self, prompt: str, options: Sequence[discord.SelectOption], *arguments: object
    ) -> Control:
        custom_id = self._custom_id(arguments)
        return Control(ui.Select(placeholder=prompt, options=list(options), custom_id=custom_id))

    def _custom_id(self, arguments: Sequence[object]) -> str:
        return ":".join([self.name, *map(str, arguments)])


class _Client(Protocol):
    desk: Desk
    handlers: Mapping[Action, Handler]


class Control(ui.DynamicItem[ui.Item[Any]], template=r"[a-z-]+(:\w+)*"):
    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item[Any], match: Match[str]
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        name, *arguments = self.custom_id.split(":")
        chosen = self.item.values if isinstance(self.item, ui.Select) else []
        client = cast("_Client", interaction.client)
        try:
            await client.handlers[Action(name)](client.desk, interaction, [*arguments, *chosen])
        except Exception as error:  # discord.py would log its message, and answer nothing
            await failures.explain(interaction, error)
