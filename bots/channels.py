"""Each channel's current deal, kept in memory for follow-up questions."""

from __future__ import annotations

from collections import OrderedDict
from typing import TYPE_CHECKING

import discord

from assistant import Engine
from assistant.results import Contents
from bots.replies import RefusalError, download

if TYPE_CHECKING:
    from assistant.questions.conversation import Conversation

MOST_BOARDS = 1000
_MOST_CHANNELS = 200


class Channels:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._conversations: OrderedDict[int | None, Conversation] = OrderedDict()

    def conversation(self, interaction: discord.Interaction) -> Conversation:
        channel = interaction.channel_id
        # Putting it back last makes the longest-silent channel the first to be forgotten.
        conversation = self._conversations.pop(channel, None) or self._engine.conversation()
        self._conversations[channel] = conversation
        if len(self._conversations) > _MOST_CHANNELS:
            self._conversations.popitem(last=False)
        return conversation

    async def open(
        self, interaction: discord.Interaction, cards: str | None, file: discord.Attachment | None
    ) -> Contents:
        """Read a member's boards, and make the first of them the channel's deal."""
        if cards and file:
            raise RefusalError("Give me cards or a file, not both.")
        source = await download(file) if file else cards or ""
        contents = await self._engine.read(source, limit=MOST_BOARDS)
        if not contents.boards:
            raise RefusalError(
                str(contents.remarks[0]) if contents.remarks else "I found no boards."
            )
        self.conversation(interaction).turn_to(contents.boards, truncated=contents.truncated)
        return contents
