import pytest
from click.testing import CliRunner

from bots.main import kibitz_bot
from tests import seasons

SEASON = ("season.jsonl", seasons.text(seasons.season(cheats=("@everyone", "Flint"))).encode())


async def set_up(server):
    await server.admin.slash(server.channel, "setup", director_role=server.directors)


@pytest.fixture
async def club(server):
    await set_up(server)
    await server.director.slash(server.channel, "director import", file=SEASON)
    return server


async def test_a_director_imports_and_sees_suspects_in_private(server):
    await set_up(server)
    imported = await server.director.slash(server.channel, "director import", file=SEASON)
    assert imported.ephemeral
    assert "80 new" in imported.response.content

    listed = await server.director.slash(server.channel, "director suspects")
    assert listed.ephemeral
    assert listed.response.content.startswith("**review** · @\u200beveryone & Flint")
    assert "Wick" not in listed.response.content
    assert server.channel.history(viewer=server.member) == []


@pytest.mark.parametrize("who", ["member", "admin"])
async def test_nobody_else_may_import_or_look(club, who):
    for command, options in (("director suspects", {}), ("director import", {"file": SEASON})):
        result = await getattr(club, who).slash(club.channel, command, **options)
        assert result.ephemeral
        assert result.response.content == "Only this club's directors may do that."


async def test_naming_other_directors_shuts_out_the_old(club):
    await club.admin.slash(club.channel, "setup", director_role=club.guild.create_role("Conduct"))
    result = await club.director.slash(club.channel, "director suspects")
    assert result.response.content == "Only this club's directors may do that."


async def test_before_setup_nobody_is_a_director(server):
    result = await server.director.slash(server.channel, "director suspects")
    assert "/setup" in result.response.content


async def test_setup_needs_a_manager_even_where_it_is_shown_to_all(simcord_bot, server):
    [setup] = [each for each in await simcord_bot.tree.fetch_commands() if each.name == "setup"]
    server.guild.set_command_permissions(setup, {server.guild.default_role: True})
    result = await server.member.slash(server.channel, "setup", director_role=server.directors)
    assert "manage this server" in result.response.content


async def test_everyone_cannot_be_the_directors(server):
    everyone = server.guild.default_role
    result = await server.admin.slash(server.channel, "setup", director_role=everyone)
    assert "only the directors have" in result.response.content


async def test_each_server_has_a_club_of_its_own(club, make_server):
    other = make_server("Another Club")
    await set_up(other)
    result = await other.director.slash(other.channel, "director suspects", everyone=True)
    assert result.response.content.startswith("No pairs are imported yet.")


async def test_a_long_list_is_cut_to_one_message(club):
    crowd = [seasons.board(1, f"{'_' * 500}{n}", "Wick") for n in range(60)]
    await club.director.slash(
        club.channel, "director import", file=("f", seasons.text(crowd).encode())
    )
    result = await club.director.slash(club.channel, "director suspects", everyone=True)
    assert "more." in result.response.content
    assert len(result.response.content) <= 2000


async def test_a_bad_file_or_date_is_explained(club):
    minutes = ("minutes.txt", b"The meeting opened at seven.")
    result = await club.director.slash(club.channel, "director import", file=minutes)
    assert result.response.content.startswith("minutes.txt")
    result = await club.director.slash(club.channel, "director import", file=SEASON, date="3/4/26")
    assert "year-month-day" in result.response.content


def test_starting_without_a_token_says_so():
    result = CliRunner().invoke(kibitz_bot, env={"DISCORD_TOKEN": None})
    assert result.exit_code == 1
    assert "Set DISCORD_TOKEN" in result.stderr
