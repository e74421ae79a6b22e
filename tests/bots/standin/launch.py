"""Run `kibitz-bot` with every address overridden: `python -m …launch URL [OPTIONS]`."""

import sys
from functools import partialmethod
from importlib.metadata import entry_points

import discord
import yarl


def main():
    url = yarl.URL(sys.argv.pop(1))
    assert url.host == "127.0.0.1"

    def stay_on_the_stand_in(event, arguments):
        if event == "socket.getaddrinfo" and arguments[0] != url.host:
            raise SystemExit(f"An address was not overridden: {arguments[0]}")

    sys.addaudithook(stay_on_the_stand_in)
    discord.http.Route.BASE = f"{url}/api"  # webhooks share it
    discord.Asset.BASE = f"{url}/cdn"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws") / "gateway"
    # It would otherwise wait two seconds at each start for more servers to come.
    discord.Client.__init__ = partialmethod(discord.Client.__init__, guild_ready_timeout=0.2)
    [command] = entry_points(group="console_scripts", name="kibitz-bot")
    command.load()(prog_name="kibitz-bot")


if __name__ == "__main__":
    main()
