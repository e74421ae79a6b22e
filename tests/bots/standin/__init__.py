"""A stand-in for Discord on loopback, REST and gateway, for the real `kibitz-bot` process.

    async with StandIn() as discord:
        club = discord.add_guild()
        async with discord.bot(tmp_path) as bot:
            discord.fail("PATCH", "/webhooks/*", 502)
            asked = await discord.command(club, club.member(), "odds", missing=5)
            await discord.until(lambda: asked.answered)

Whatever breaks one of Discord's documented rules is refused as Discord would, and listed in
`faults`.
"""

from tests.bots.standin.service import StandIn

__all__ = ["StandIn"]
