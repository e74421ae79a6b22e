"""The `kibitz-bot` command."""

from __future__ import annotations

import os
from pathlib import Path

import click

from assistant.engine import data_folder

TOKEN = "DISCORD_TOKEN"


@click.command()
@click.option(
    "--clubs",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for each server's club file. By default, servers/ in your data folder.",
)
@click.version_option(package_name="kibitz")
def kibitz_bot(clubs: Path | None) -> None:
    """Run the Discord bot, with its token in the environment variable DISCORD_TOKEN."""
    if not (token := os.environ.get(TOKEN, "").strip()):
        raise click.ClickException(
            f"Set {TOKEN} to the bot's token from Discord's developer portal."
        )
    import aiohttp
    import discord

    from bots.client import KibitzBot

    try:
        KibitzBot(clubs or data_folder() / "servers").run(token, root_logger=True)
    except discord.LoginFailure:
        raise click.ClickException(f"Discord refused the token in {TOKEN}.") from None
    except (aiohttp.ClientError, discord.HTTPException) as error:
        raise click.ClickException(f"Discord could not be reached: {error}") from None
