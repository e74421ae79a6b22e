"""/conduct: all that shows or depends on suspicion. A look is logged before it is shown."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, TypeVar
from zoneinfo import ZoneInfo

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands
from discord.utils import utcnow

from assistant import Notice, Skipped
from assistant.club import Audience
from assistant.collusion import CAUTION
from assistant.display import count
from bots import markup, suggestions, uploads
from bots.failures import RefusalError
from bots.gate import Desk, Duty
from bots.markup import names, plain
from bots.post.delivery import READER
from bots.replies import File, Reply
from bots.request import Visit
from bots.staff import erasure
from bots.views import suspicion

_Callback = TypeVar("_Callback", bound=Callable[..., Any])

_LARGEST_LIST_MIB = 8
_PAIRS_A_PAGE, _ENTRIES_A_PAGE = 8, 12
_AUDIENCES = {"the committee": Audience.COMMITTEE, "those concerned": Audience.CONCERNED}
_SCALE = "Evidence is a power of ten: watch starts at 2, and review at 4."
_BOARD = "Its id, as /conduct report and the case file give it"

_names = suggestions.players(Duty.CONDUCT)


def _about_players(callback: _Callback) -> _Callback:
    """It goes below `command`: describing a finished command wipes its other descriptions."""
    app_commands.describe(player="As in the club's records", partner="For a pair")(callback)
    return app_commands.autocomplete(player=_names, partner=_names)(callback)


async def _players(visit: Visit, *typed: str | None) -> list[str]:
    return [await suggestions.player(visit.club, name, unseated=True) for name in typed if name]


class Conduct(commands.GroupCog, name="conduct"):
    """For the conduct role: reports, case files, merges and erasure."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    @app_commands.command()
    @app_commands.describe(
        everyone="Not only those at watch or review",
        players="Each player over all partners, instead of pairs",
        page="Of a long list",
    )
    async def suspects(
        self,
        interaction: discord.Interaction,
        everyone: bool = False,
        players: bool = False,
        page: Range[int, 1, 100_000] = 1,
    ) -> None:
        """List the pairs whose boards deserve a look."""
        async with self._desk.staff(interaction, Duty.CONDUCT) as visit:
            report = await (visit.club.players() if players else visit.club.suspects())
            await visit.log("listed the suspects")
            listed = report.for_people if everyone else report.flagged
            pages = max(-(-len(listed) // _PAIRS_A_PAGE), 1)
            page = min(page, pages)
            lines = [*map(suspicion.suspect, listed[(page - 1) * _PAIRS_A_PAGE :][:_PAIRS_A_PAGE])]
            nobody = (
                "Nobody is at watch or review." if report.standings else "Nobody is imported yet."
            )
            title = ("Players" if players else "Pairs") + f", page {page} of {pages}" * (pages > 1)
            footer = f"{_SCALE} {report.by_chance} {CAUTION}"
            await visit.show(Reply(embed=markup.embed(title, lines or [nobody], footer=footer)))

    @app_commands.command()
    @_about_players
    async def report(
        self, interaction: discord.Interaction, player: str, partner: str | None = None
    ) -> None:
        """Show the evidence on a pair, or on one player."""
        async with self._desk.staff(interaction, Duty.CONDUCT) as visit:
            who = await _players(visit, player, partner)
            dossier = await visit.club.dossier(*who, hits=3, misses=2)
            await visit.log("read the report on", who)
            await visit.show(await suspicion.dossier(dossier))

    @app_commands.command()
    @_about_players
    @app_commands.describe(copy_for="Those concerned see nobody else's names or scores")
    async def case(
        self,
        interaction: discord.Interaction,
        player: str,
        partner: str | None = None,
        copy_for: Literal["the committee", "those concerned"] = "the committee",
    ) -> None:
        """Make a case file: one web page, fit to print."""
        async with self._desk.staff(interaction, Duty.CONDUCT) as visit:
            who = await _players(visit, player, partner)
            page = (await visit.club.case_file(*who, audience=_AUDIENCES[copy_for])).encode()
            if len(page) > interaction.filesize_limit:
                raise RefusalError("That is too large for Discord. Use `kibitz case` on the host.")
            await visit.log(f"took the case file for {copy_for} on", who)
            text = (
                f"The case file on {names(who)}, for {copy_for}. Save it and open it in a browser. "
                "Never pass on its link: Discord gives the file to anyone who has that."
            )
            await visit.show(Reply(text, files=[File("case-file.html", page)]))

    @app_commands.command()
    @_about_players
    @app_commands.describe(board=_BOARD, reason="Why it should not count")
    async def dismiss(
        self,
        interaction: discord.Interaction,
        board: str,
        reason: Range[str, 1, 500],
        player: str,
        partner: str | None = None,
    ) -> None:
        """Leave one board out of a pair's or player's evidence."""
        async with self._desk.staff(interaction, Duty.CONDUCT) as visit:
            who = await _players(visit, player, partner)
            await visit.club.dismiss(*who, board=board.strip(), reason=reason)
            await visit.log("dismissed a board of", who, report=True)
            await visit.say("Dismissed. Reports now give their totals with it and without.")

    @app_commands.command()
    @_about_players
    @app_commands.describe(board=_BOARD)
    async def reinstate(
        self, interaction: discord.Interaction, board: str, player: str, partner: str | None = None
    ) -> None:
        """Count a dismissed board again."""
        async with self._desk.staff(interaction, Duty.CONDUCT) as visit:
            who = await _players(visit, player, partner)
            await visit.club.reinstate(*who, board=board.strip())
            await visit.log("reinstated a board of", who, report=True)
            await visit.say("That board counts again.")

    @app_commands.command()
    @app_commands.describe(spelling="The name to fold in", into="The name to keep")
    @app_commands.autocomplete(spelling=_names, into=_names)
    async def merge(self, interaction: discord.Interaction, spelling: str, into: str) -> None:
        """Count two names as one player."""
        async with self._desk.staff(interaction, Duty.CONDUCT) as visit:
            spelling, into = who = await _players(visit, spelling, into)
            await visit.club.merge(spelling, into=into)
            await visit.log("merged", who, report=True)
            await visit.say(f"{plain(spelling, 40)} now counts as {plain(into, 40)}.")

    @app_commands.command(name="merge-list")
    @app_commands.describe(file="A CSV file with a handle and a name on each row")
    @uploads.with_encoding
    async def merge_list(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        encoding: str | None = None,
    ) -> None:
        """Count each handle in a list as the name beside it, in later imports too."""
        async with self._desk.staff(interaction, Duty.CONDUCT) as visit:
            [listed] = await uploads.download([file], _LARGEST_LIST_MIB, encoding)
            outcome = await visit.club.merge_list(listed)
            if outcome.merged:
                await visit.log(f"merged {count(outcome.merged, 'name')} by a list", report=True)
            skipped = sorted(outcome.skipped, key=uploads.is_about_encoding, reverse=True)
            remarks: list[Notice | Skipped] = [*outcome.notices, *skipped]
            await visit.say(plain(outcome), *map(uploads.shown, remarks))

    @app_commands.command()
    @app_commands.describe(spelling="A name that was merged into another")
    async def split(self, interaction: discord.Interaction, spelling: str) -> None:
        """Undo a merge."""
        async with self._desk.staff(interaction, Duty.CONDUCT) as visit:
            [spelling] = await _players(visit, spelling)
            await visit.club.split(spelling)
            await visit.log("split off", [spelling], report=True)
            await visit.say(f"{plain(spelling, 40)} is a player of their own again.")

    @app_commands.command()
    async def digest(self, interaction: discord.Interaction) -> None:
        """See the next digest as it stands. It is still sent when it is due."""
        async with self._desk.staff(interaction, Duty.CONDUCT) as visit:
            setup = await visit.server.setup()
            now = utcnow().astimezone(ZoneInfo(setup.zone if setup else "UTC"))
            digest = await visit.club.digest(READER, now=now)
            await visit.log("previewed the digest")
            changes = await visit.server.log.unreported()
            await visit.show(await suspicion.digest(digest, changes, "A preview"))

    @app_commands.command()
    @app_commands.describe(page="1 is the latest")
    async def log(self, interaction: discord.Interaction, page: Range[int, 1, 100_000] = 1) -> None:
        """See who looked at or changed what."""
        async with self._desk.staff(interaction, Duty.CONDUCT) as visit:
            entries = await visit.server.log.latest(_ENTRIES_A_PAGE, (page - 1) * _ENTRIES_A_PAGE)
            if page == 1:  # or reading on would shift the pages
                await visit.log("read the log")
            lines = [*map(suspicion.entry, entries)] or ["The log goes back no further."]
            await visit.show(Reply(embed=markup.embed(f"The log, page {page}", lines)))

    @app_commands.command()
    @app_commands.describe(player="As in the club's records")
    @app_commands.autocomplete(player=_names)
    async def erase(self, interaction: discord.Interaction, player: str) -> None:
        """Take a player's names off every board, now and in later imports."""
        async with self._desk.staff(interaction, Duty.CONDUCT) as visit:
            await erasure.offer_player(visit, *await _players(visit, player))

    @app_commands.command(name="erase-club")
    async def erase_club(self, interaction: discord.Interaction) -> None:
        """Erase everything that I hold for this server."""
        async with self._desk.staff(interaction, Duty.CONDUCT) as visit:
            await erasure.offer_club(visit)
