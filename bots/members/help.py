"""/help, made from the commands themselves."""

from __future__ import annotations

import discord
from discord import app_commands
from discord.ext import commands

from assistant.chat import KEPT_FOR
from bots import markup
from bots.gate import Desk
from bots.replies import Place, Reply


class Help(commands.Cog):
    def __init__(self, bot: commands.Bot, desk: Desk) -> None:
        self._bot, self._desk = bot, desk

    @app_commands.command()
    async def help(self, interaction: discord.Interaction) -> None:
        """List the commands, and say what I keep."""
        async with self._desk.member(interaction, Place.PRIVATE, about_deals=False) as visit:
            listed = self._bot.tree.get_commands(type=discord.AppCommandType.chat_input)
            lines = [f"**/{command.name}** {command.description}" for command in listed]
            using = [
                "Type hands spades first, as `AKJ643.92.75.KQ3`, paste a BBO handviewer link, or "
                "attach a file. Without any, I go on with this channel's last deal.",
                "On any message, choose Apps, then **Analyse deal**.",
                "`/ask help` lists the questions that I understand.",
            ]
            privacy = [
                f"I keep the boards that you show me, and votes, for {KEPT_FOR.days} days. I never "
                "link a name in a game record to a Discord account. To have your name corrected "
                "or erased, or to report a problem, tell one of the club's directors."
            ]
            if self._bot.application and (notice := self._bot.application.privacy_policy_url):
                privacy.append(f"[Privacy notice]({notice})")
            sections = [("Giving me a deal", using), ("Your data", privacy)]
            await visit.show(Reply(embed=markup.embed("Kibitz", lines, sections)))
