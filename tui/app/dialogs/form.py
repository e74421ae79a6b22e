"""A few things to fill in. A refusal shows in the form, so nothing typed is lost."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from textual import on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.suggester import Suggester
from textual.widgets import Input, Label, Static

from assistant import KibitzError
from assistant.text import printable
from tui.app.dialogs.dialog import Dialog
from tui.app.jobs import app_of, explained, job
from tui.app.widgets.listing import Column, Listing


@dataclass(frozen=True, slots=True)
class Field:
    label: str
    value: str = ""
    choices: Sequence[str] = ()
    """If there are any, one of them is picked and nothing is typed."""
    hint: str = ""
    suggester: Suggester | None = None


class Form(Dialog):
    def __init__(
        self, title: str, about: str, *fields: Field, verb: str, do: Callable[..., Awaitable[str]]
    ) -> None:
        """`do` takes each field's text, and returns what to tell the user."""
        super().__init__(title, submit=verb)
        self._about, self._fields, self._do = about, fields, do
        self._busy = self.submitted = False

    def body(self) -> ComposeResult:
        yield Static(self._about, markup=False, id="about")
        for field in self._fields:
            with HorizontalGroup(classes="field"):
                yield Label(field.label)
                if field.choices:
                    choices = Listing[str](Column("", lambda _, choice: choice))
                    choices.rows, choices.styles.height = field.choices, len(field.choices)
                    yield choices.add_class("entry")
                else:
                    yield Input(
                        printable(field.value),
                        field.hint,
                        suggester=field.suggester,
                        compact=True,
                        classes="entry",
                    )
        yield Static(markup=False, id="fault")

    @on(Input.Submitted)
    @on(Listing.Chosen)
    def _go_on(self) -> None:
        if self.focused is self.query(".entry").last():
            self.action_submit()
        else:
            self.focus_next()

    def action_submit(self) -> None:
        if not self._busy:
            self._busy = True
            self._submit()

    @job("submit")
    async def _submit(self) -> None:
        fault = self.query_one("#fault", Static)
        fault.update("Working…")
        try:
            done = await self._do(*map(_text, self.query(".entry")))
        except Exception as error:
            fault.update(f"✗ {explained(error)}")
        else:
            self.submitted = True
            app_of(self).tell(printable(done))
            self.dismiss()
        self._busy = False


def _text(entry: object) -> str:
    return entry.value.strip() if isinstance(entry, Input) else str(cast("Listing[str]", entry).row)


def new_file(name: str) -> Path:
    """Raises `KibitzError` sooner than write over a file."""
    if not name:
        raise KibitzError("Give the file a name.")
    path = Path(name).expanduser().absolute()
    if path.exists():
        raise KibitzError(f"{path} already exists. Choose another name.")
    return path
