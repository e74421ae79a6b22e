"""Digests and daily problems. test_process.py has the crashes."""

import datetime
import shutil

import discord
import pytest
from simcord.backend.models import Overwrite

from assistant.server import Server
from bots.client import KibitzBot
from bots.post.postman import TICK_SECONDS
from tests.bots import clubs
from tests.bots.reading import whispered, words

VIEW = discord.Permissions(view_channel=True).value


def digests(channel):
    return [words(each) for each in channel.history() if each.embeds]


async def owe(env, club):
    """Make a digest overdue, behind the bot's back."""
    await env.settle()
    ids = (club.directors.id, club.private.id)
    await clubs.owe_a_digest(club.path, *ids, env.now(), administrators=(club.admins.id,))
    env.backend.announce_channel_update(club.private.id)


async def test_a_digest_comes_once_at_the_clubs_own_time(env, club, options):
    assert env.now() == datetime.datetime(2026, 1, 1, tzinfo=datetime.UTC)
    await club.set_up(
        digest_channel=club.private, digest="daily", time_zone="Kolkata", digest_time="5:31"
    )
    await env.advance_time(58)
    assert digests(club.private) == []
    await env.advance_time(4)
    [digest] = digests(club.private)
    assert "Flint & Rook: up from normal to review" in digest
    assert "Late" not in digest
    [chart] = club.private.last_message.attachments
    assert chart.description.startswith("Evidence against boards played")

    await env.restart_bot(KibitzBot(options))
    await env.advance_time(5)
    assert len(digests(club.private)) == 1
    following = whispered(await club.direct("conduct digest"))
    assert "Nobody has moved" in following
    assert "set up" in digest
    assert "set up" not in following


async def test_days_missed_in_an_outage_make_one_late_digest(env, club):
    await owe(env, club)
    await env.advance_time(5)
    [digest] = digests(club.private)
    assert "Late: it was due" in digest


def open_to_everyone(club):
    return Overwrite(club.guild.id, 0, VIEW, 0), "everyone"


def open_to_a_role(club):
    return Overwrite(club.conduct.id, 0, VIEW, 0), f"<@&{club.conduct.id}>"


def open_to_a_member(club):
    return Overwrite(club.member.id, 1, VIEW, 0), club.member.mention


@pytest.mark.parametrize("opening", [open_to_everyone, open_to_a_role, open_to_a_member])
async def test_a_digest_is_held_while_outsiders_can_see_the_channel(env, club, opening):
    overwrite, outsider = opening(club)
    env.backend.set_overwrite(club.private.id, overwrite)
    env.backend.set_overwrite(club.private.id, Overwrite(club.director.id, 1, VIEW, 0))
    await owe(env, club)
    await env.advance_time(TICK_SECONDS)
    env.backend.announce_channel_update(club.private.id)
    await env.advance_time(5)
    [notice] = club.private.history()
    assert f"but {outsider} can see it" in notice.content
    assert not notice.embeds
    assert "The digest is held" in whispered(await club.direct("director imports"))

    env.backend.set_overwrite(
        club.private.id, Overwrite(overwrite.target_id, overwrite.type, 0, VIEW)
    )
    await env.advance_time(5)
    assert len(digests(club.private)) == 1
    assert "held" not in whispered(await club.direct("director imports"))


async def test_new_administrators_hold_the_digest_until_a_manager_accepts_them(env, club):
    env.backend.edit_role(club.guild.id, club.conduct.id, {"permissions": 8})
    await owe(env, club)
    await env.advance_time(5)
    assert f"<@&{club.conduct.id}> (as administrators)" in club.private.last_message.content
    assert f"<@&{club.conduct.id}>" in whispered(await club.set_up(digest_channel=club.private))
    await env.advance_time(5)
    assert len(digests(club.private)) == 1


async def test_a_forbidden_channel_is_not_tried_again_and_again(env, club):
    env.backend.set_overwrite(club.private.id, Overwrite(env.bot.user.id, 1, 0, VIEW))
    await owe(env, club)
    await env.advance_time(5)
    requests = len(env.http_requests)
    await env.advance_time(30)
    assert len(env.http_requests) == requests
    assert "allow me: View Channel" in whispered(await club.direct("conduct suspects"))


async def test_one_clubs_failure_stops_no_other(env, club, make_server, season_file):
    damaged, unlucky = make_server("Damaged"), make_server("Unlucky")
    for each in (damaged, unlucky, club):
        shutil.copy(season_file, each.path)
        await owe(env, each)
    damaged.path.write_bytes(b"not a database" * 99)
    env.inject_error("POST", f"/channels/{unlucky.private.id}/messages", status=503, times=2)
    await env.advance_time(2)
    assert [len(digests(each.private)) for each in (club, unlucky)] == [1, 0]
    await env.advance_time(10)
    assert [len(digests(each.private)) for each in (club, unlucky)] == [1, 1]
    assert "up from normal to review" in digests(unlucky.private)[0]


async def test_a_lead_problem_comes_daily(env, club):
    await club.set_up(problem_channel=club.general, problem_time="00:01")
    await env.advance_time(65)
    [problem] = club.general.history(viewer=club.member)
    card = problem.components[0].children[0].options[0].value
    assert "The club's 1 vote" in whispered(await club.member.select(problem, [card]))


async def test_a_club_is_deleted_thirty_days_after_the_bot_has_left(env, club, options):
    gone, recent = (options.clubs / f"{guild}.db" for guild in (1, 2))
    for path, days in ((gone, 31), (recent, 29), (club.path, 31)):
        await Server(path).tidy(env.now() - days * clubs.DAY, present=False)
    await env.restart_bot(KibitzBot(options))
    assert [path.exists() for path in (gone, recent, club.path)] == [False, True, True]
