"""The club's paperwork: the actions that open a form or a report."""

from __future__ import annotations

from pathlib import Path

from assistant import Encoded, KibitzError, Notice, Skipped
from assistant.club import EVERYTHING, Selection
from tui.app.club import forms
from tui.app.club.digest import READER, digest
from tui.app.dialogs.file_picker import FilePicker, typed_path
from tui.app.dialogs.form import Field, Form
from tui.app.dialogs.reader import Reader, remarks_reader
from tui.app.jobs import job
from tui.app.open_file import OpenFile
from tui.app.page import Page

MENU = {
    "history": "Open a player’s latest boards",
    "form('vouch')": "Vouch for an import",
    "form('withdraw')": "Withdraw an import",
    "form('split')": "Undo a merge",
    "merge_list": "Merge names from a CSV list",
    "form('unblind')": "Enter a committee’s blind review",
    "form('export_player')": "Export a player’s data",
    "form('erase')": "Erase a player",
    "form('backup')": "Back up the club",
}


class Office(Page):
    TAB = "club"

    def __init__(self) -> None:
        super().__init__()
        self.within = EVERYTHING
        """The boards that are taken into account."""

    @job("paperwork")
    async def action_form(self, name: str) -> None:
        club = await self.kibitz.club()
        if name == "merge":
            self.ask_for(forms.merge(club, await club.suggest_merges()))
        elif name in ("vouch", "withdraw"):
            self.ask_for(getattr(forms, name)(club, await club.imports()))
        else:
            self.ask_for(getattr(forms, name)(club))

    @job("paperwork")
    async def action_digest(self) -> None:
        found = await (await self.kibitz.club()).digest(READER)
        done = "Mark as read", lambda: self._mark_read(found.mark.token)
        self.app.push_screen(Reader(found.title, lambda pen: digest(pen, found), done))

    @job("mark")
    async def _mark_read(self, token: str) -> None:
        await (await self.kibitz.club()).delivered(token)
        self.kibitz.tell("The next digest starts from here.")

    def action_limit(self) -> None:
        async def limit(since: str, until: str, event: str) -> str:
            self.within = Selection(forms.date_of(since), forms.date_of(until), event or None)
            return f"Counting {self.within}."

        now = self.within
        fields = (
            Field("From", str(now.since or ""), hint="such as 2026-01-01"),
            Field("Until", str(now.until or "")),
            Field("Event", now.event or "", hint="part of its title"),
        )
        about = "A limit explains, and never raises a level. Empty all three to lift it."
        self.ask_for(Form("Count only some boards", about, *fields, verb="Apply", do=limit))

    @job("paperwork")
    async def action_history(self) -> None:
        club = await self.kibitz.club()

        async def show(name: str) -> str:
            history = await club.history(name)
            self.kibitz.show_file(OpenFile(history.boards))
            return f"Screens 1 and 2 now have {history.name}’s latest boards."

        player = Field("Player", suggester=forms.Names(club))
        about = "With the other tables’ results, in place of the open file."
        title = "A player’s latest boards"
        self.ask_for(Form(title, about, player, verb="Open", do=show, changes_club=False))

    def action_merge_list(self) -> None:
        title = "A CSV file of handles, each beside its player’s name"
        self.ask_for(FilePicker(title, None, self._merge_list, folders=False))

    @job("merge")
    async def _merge_list(self, source: Path | Encoded) -> None:
        merged = await (await self.kibitz.club()).merge_list(source)
        self.kibitz.club_changes += 1
        remarks: list[Skipped | Notice] = [*merged.notices, *merged.skipped]
        self.app.push_screen(remarks_reader("The list of names", [str(merged)], remarks))

    @job("paperwork")
    async def action_choose_club(self) -> None:
        async def choose(name: str) -> str:
            if not name:
                raise KibitzError("Give the club’s file a name.")
            self.kibitz.club_path = path = typed_path(name)
            self.within = EVERYTHING
            self.kibitz.save_memory()
            return f"The club is now {path}."

        file = Field("File", str((await self.kibitz.club()).path))
        about = "A club is one file. Give a new name to start another: its first import makes it."
        self.ask_for(Form("Open a club", about, file, verb="Open", do=choose))
