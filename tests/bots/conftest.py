from types import SimpleNamespace

import discord
import pytest

from assistant import KibitzError
from bots.client import KibitzBot
from bots.replies import RefusalError
from tests.seasons import PlantedError


@pytest.fixture
def simcord_bot(tmp_path):
    return KibitzBot(tmp_path / "servers")


@pytest.fixture
def make_server(simcord_env):
    def make(name="Lantern Club"):
        guild = simcord_env.create_guild(name)
        directors = guild.create_role("Directors")
        admins = guild.create_role("Admins", permissions=discord.Permissions(administrator=True))

        def join(who, *roles):
            return guild.add_member(simcord_env.create_user(who), roles=list(roles))

        return SimpleNamespace(
            guild=guild,
            channel=guild.create_text_channel("general"),
            directors=directors,
            member=join("member"),
            director=join("director", directors),
            admin=join("admin", admins),
        )

    yield make
    causes = (getattr(error, "original", error) for error in simcord_env.errors)
    assert [
        cause
        for cause in causes
        if not isinstance(cause, RefusalError | KibitzError | PlantedError)
    ] == []


@pytest.fixture
def server(make_server):
    return make_server()
