"""The director's forms. Each changes the club or writes a file, and says what it did."""

from __future__ import annotations

import asyncio
import datetime
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from textual.suggester import Suggester

from assistant import KibitzError, UnreadableError
from assistant.club import (
    Audience,
    Dossier,
    Exhibit,
    Import,
    Selection,
    Suggestion,
    Verdict,
)
from assistant.collusion import Agreements
from assistant.display import count, printable
from assistant.system import write_private
from tui.app.dialogs.form import Field, Form, file_form
from tui.endings import CLUB, HTML, JSON

if TYPE_CHECKING:
    from assistant.club import Club

_AUDIENCES = {"The committee": Audience.COMMITTEE, "Those concerned": Audience.CONCERNED}
_BLIND = "A blind review, nameless among others’ boards"
_NOBODY = "Nobody"
_IMPORTS_LISTED = 8
_LONGEST_SOURCE = 30


class Names(Suggester):
    def __init__(self, club: Club) -> None:
        super().__init__(use_cache=False)
        self._club = club

    async def get_suggestion(self, value: str) -> str | None:
        try:
            names = await self._club.names(value, limit=1)
        except KibitzError:
            return None
        return next((n for n in names if n.isprintable() and n.casefold().startswith(value)), None)


def case_file(club: Club, players: Sequence[str], within: Selection) -> Form:
    async def export(path: Path, reader: str) -> str:
        if reader == _BLIND:
            blind = await club.blind_file(*players, within=within)
            page, what = blind.html, f"Blind file number {blind.number}"
        else:
            page = await club.case_file(*players, within=within, audience=_AUDIENCES[reader])
            what = "The case file"
        await asyncio.to_thread(write_private, path, page)
        return f"{what} is in {path}. Open it in a browser."

    about = "One page, with the boards and the reasoning. Keep it where only you can read it."
    reader = Field("For", choices=[*_AUDIENCES, _BLIND])
    # The name says nothing of whom it is about, since others may see the folder.
    return file_form(
        "Export a case file", about, "case.html", reader, endings=HTML, verb="Export", do=export
    )


def unblind(club: Club) -> Form:
    async def enter(number: str, picks: str) -> str:
        if not (number.isdecimal() and re.fullmatch(r"[\d, ]*", picks)):
            raise UnreadableError("Give numbers, such as 1, and 3, 7, 12.")
        review = await club.unblind(int(number), [*map(int, re.findall(r"\d+", picks))])
        return " ".join(review.sentences())

    fields = Field("Blind file", hint="its number"), Field("Suspicious", hint="3, 7, 12")
    about = "The boards that the committee found suspicious, by their numbers on the page."
    return Form("Enter a blind review", about, *fields, verb="Enter", do=enter)


def dismissal(club: Club, players: Sequence[str], exhibit: Exhibit) -> Form:
    async def dismiss(reason: str) -> str:
        await club.dismiss(*players, board=exhibit.id, reason=reason)
        return "The board is dismissed. X reinstates it."

    about = "It is left out of their evidence. A case file lists it, with your reason."
    reason = Field("Reason", hint="such as: partner’s double asked for this lead")
    return Form("Dismiss this board", about, reason, verb="Dismiss", do=dismiss)


def reinstatement(club: Club, players: Sequence[str], exhibit: Exhibit) -> Form:
    async def reinstate() -> str:
        await club.reinstate(*players, board=exhibit.id)
        return "The board counts again."

    about = "It counts in their evidence again, and the reason for its dismissal is deleted."
    return Form("Reinstate this board", about, verb="Reinstate", do=reinstate)


def verdict(club: Club, players: Sequence[str]) -> Form:
    async def note(chosen: str, text: str) -> str:
        await club.note(*players, verdict=Verdict(chosen), text=text)
        return f"Noted as {chosen}."

    fields = Field("Verdict", choices=list(Verdict)), Field("Note")
    return Form(
        "Note a verdict", "What people decided changes no figure.", *fields, verb="Note", do=note
    )


def agreements(club: Club, dossier: Dossier) -> Form:
    async def declare(system: str, carding: str) -> str:
        first, second = dossier.standing.players
        await club.declare(first, second, Agreements(system, carding))
        return "Their agreements are recorded."

    fields = (
        Field("System", dossier.agreements.system, hint="such as Precision"),
        Field("Carding", dossier.agreements.carding, hint="such as odd-even discards"),
    )
    about = "The screen allows for methods that lawfully tell partner more."
    return Form("Their agreements", about, *fields, verb="Record", do=declare)


def merge(club: Club, suggestions: Sequence[Suggestion]) -> Form:
    async def join(spelling: str, name: str) -> str:
        await club.merge(spelling, into=name)
        return f"{spelling} now counts as {name}."

    about = "Count two names as one player. The menu can split them again."
    first = suggestions[0] if suggestions else Suggestion("", "", "")
    about += printable(f" Suggested here: {first.reason}") * bool(suggestions)
    fields = (
        Field("Spelling", first.spelling, suggester=Names(club)),
        Field("Counts as", first.name, suggester=Names(club)),
    )
    return Form("Merge two names", about, *fields, verb="Merge", do=join)


def split(club: Club) -> Form:
    async def part(spelling: str) -> str:
        await club.split(spelling)
        return f"{spelling} is a player of their own again."

    return Form(
        "Undo a merge", "Give the name that was merged.", Field("Spelling"), verb="Split", do=part
    )


def export_player(club: Club) -> Form:
    async def export(path: Path, player: str) -> str:
        await asyncio.to_thread(write_private, path, await club.export(player))
        return f"It is in {path}."

    about = "Their boards, standings and verdicts, without your own words."
    player = Field("Player", suggester=Names(club))
    return file_form(
        "Export a player", about, "player.json", player, endings=JSON, verb="Export", do=export
    )


def erase(club: Club) -> Form:
    async def warn(name: str) -> str:
        return f"This erases {', '.join(await club.would_erase(name))} for good."

    async def forget(name: str) -> str:
        return f"Erased from {count(await club.erase(name), 'board')}."

    about = "Their name comes off every board, in later imports too. This cannot be undone."
    player = Field("Player", suggester=Names(club))
    return Form("Erase a player", about, player, verb="Erase", do=forget, warn=warn)


def vouch(club: Club, imports: Sequence[Import]) -> Form:
    async def say(number: str, picked: str) -> str:
        vouched = picked == _NOBODY
        await club.vouch(_numbered(imports, number).number, vouched=vouched)
        return "Its boards all count." if vouched else "Its boards count only in whole sessions."

    about = f"Loose boards count only if nobody picked them.\n{_listing(imports)}"
    fields = Field("Number"), Field("Picked by", choices=[_NOBODY, "Somebody, perhaps"])
    return Form("Vouch for an import", about, *fields, verb="Record", do=say)


def withdraw(club: Club, imports: Sequence[Import]) -> Form:
    async def warn(number: str) -> str:
        found = _numbered(imports, number)
        return (
            f"This takes out {found.source[:_LONGEST_SOURCE]}, of {count(found.boards, 'board')}."
        )

    async def undo(number: str) -> str:
        return f"Withdrew {count(await club.withdraw(int(number)), 'board')}."

    about = _listing(imports)
    return Form("Withdraw an import", about, Field("Number"), verb="Withdraw", do=undo, warn=warn)


def _listing(imports: Sequence[Import]) -> str:
    def described(each: Import) -> str:
        size = f"{each.imported_at:%Y-%m-%d}  {each.boards:7,} boards"
        return f"{each.number:3}  {size}  {printable(each.source)[:_LONGEST_SOURCE]}"

    lines = [*map(described, sorted(imports, key=lambda each: each.number))]
    if len(lines) > _IMPORTS_LISTED:
        lines[:-_IMPORTS_LISTED] = ["`kibitz imports` lists the earlier ones."]
    return "\n".join(lines)


def _numbered(imports: Sequence[Import], number: str) -> Import:
    if not (found := next((each for each in imports if str(each.number) == number), None)):
        raise UnreadableError("Give the number of an import.")
    return found


def backup(club: Club) -> Form:
    async def copy(path: Path) -> str:
        await club.backup(path)
        return f"The copy is in {path}."

    about, name = "The copy holds names and suspicion.", f"club-{datetime.date.today()}.db"
    return file_form("Back up the club", about, name, endings=CLUB, verb="Copy", do=copy)


def date_of(typed: str) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(typed) if typed else None
    except ValueError:
        raise UnreadableError(f"{typed!r} is not a date such as 2026-03-17.") from None
