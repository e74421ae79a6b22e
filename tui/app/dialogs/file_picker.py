"""Picking a file or a folder, by arrows, by mouse or by typing."""

from __future__ import annotations

import asyncio
import os
import string
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from rich.filesize import decimal
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Input, Label, Static

from assistant import Encoded, UnreadableError
from assistant.display import printable
from tui.app.appearance import Pen
from tui.app.dialogs.dialog import Dialog
from tui.app.jobs import job
from tui.app.widgets.listing import Column, Listing


@dataclass(frozen=True, slots=True)
class _Entry:
    name: str
    size: int | None
    """`None` for a folder."""


_UP = _Entry("..", None)


class FilePicker(Dialog):
    AUTO_FOCUS = "#filter"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "move(-10)", show=False),
        Binding("pagedown", "move(10)", show=False),
    ]

    def __init__(
        self,
        title: str,
        near: Path | None,
        take: Callable[[Path | Encoded], None],
        *,
        folders: bool = True,
    ) -> None:
        """It starts at `near`. With `folders`, a whole folder may be taken too.

        `take` gets the path, with its code page if one was typed.
        """
        whole = {"take_folder": "Take this whole folder"} if folders else {}
        super().__init__(title, choose="Choose (Enter)", **whole)
        self._near, self._take = near, take
        self._folder = near.absolute().parent if near else Path.cwd()
        self._entries: list[_Entry] = []
        self._filter = Input(
            placeholder="Type part of a name, or a path", compact=True, id="filter"
        )
        self._listing = Listing[_Entry](Column("", _name), Column("", _size, 9, "right"))
        self._listing.can_focus = False
        self._encoding = Input(placeholder="only if not Unicode: cp1250…", compact=True)

    def body(self) -> ComposeResult:
        yield self._filter
        yield self._listing
        yield Static(markup=False, id="fault")
        yield from self.questions()

    def questions(self) -> ComposeResult:
        """What else may be said about the file, in the order that Tab takes."""
        with HorizontalGroup():
            yield Label("Code page (--encoding) ")
            yield self._encoding

    def on_mount(self) -> None:
        self._enter(self._folder, self._near.name if self._near else "")

    def take(self, path: Path) -> None:
        encoding = self._encoding.value.strip()
        try:
            source = Encoded(path, encoding) if encoding else path
        except UnreadableError as error:
            self.complain(str(error))
        else:
            self.dismiss()
            self._take(source)

    def complain(self, fault: str) -> None:
        self.query_one("#fault", Static).update(fault and f"✗ {printable(fault)}")

    def action_move(self, rows: int) -> None:
        self._listing.action_move(rows)

    def action_take_folder(self) -> None:
        self.take(self._folder)

    @on(Input.Submitted)
    @on(Listing.Chosen)
    def action_choose(self) -> None:
        typed, entry = self._filter.value.strip(), self._listing.row
        path = typed_path(typed, self._folder)
        if entry and typed != "..":
            path = self._folder.parent if entry is _UP else self._folder / entry.name
        if os.path.isdir(path):  # noqa: PTH112
            self._enter(path, self._folder.name if path == self._folder.parent else "")
        elif os.path.exists(path):  # noqa: PTH110
            self.take(path)
        else:
            self.complain(f"There is no {path}.")

    @on(Input.Changed, "#filter")
    def _narrow(self) -> None:
        typed = self._filter.value.strip().casefold()
        fitting = [each for each in self._entries if typed in each.name.casefold()]
        self._listing.show(sorted(fitting, key=lambda each: each.name.casefold() != typed))

    @job("list")
    async def _enter(self, folder: Path, name: str) -> None:
        try:
            self._entries = [_UP, *await asyncio.to_thread(_entries, folder)]
        except OSError as error:
            self.complain(f"{folder} cannot be opened: {error.strerror}.")
            return
        self._folder = folder
        self.complain("")
        self._listing.caption(printable(str(folder))[-60:])
        with self._filter.prevent(Input.Changed):
            self._filter.clear()
        names = [each.name for each in self._entries]
        self._listing.show(self._entries, names.index(name) if name in names else 1)


def typed_path(text: str, folder: Path = Path()) -> Path:
    """It may start with ~, or be in the quotes that Windows' "Copy as path" adds."""
    # By `os.path`, since pathlib raises for odd text.
    name = os.path.expanduser(text.strip("'\""))  # noqa: PTH111
    return Path(os.path.abspath(folder / name))  # noqa: PTH100


def _entries(folder: Path) -> list[_Entry]:
    entries = []
    with os.scandir(folder) as found:
        for each in found:
            with suppress(OSError):  # such as a link that leads nowhere
                if not each.name.startswith(".") and (each.is_file() or each.is_dir()):
                    entries.append(
                        _Entry(each.name, each.stat().st_size if each.is_file() else None)
                    )
    if folder.drive and folder == folder.parent:  # on Windows, no folder leads to another drive
        drives = (f"{letter}:\\" for letter in string.ascii_uppercase)
        entries += [_Entry(drive, None) for drive in filter(os.path.isdir, drives)]
    return sorted(entries, key=lambda each: (each.size is not None, each.name.casefold()))


def _name(pen: Pen, entry: _Entry) -> Text:
    if entry is _UP:
        return pen.muted("↑ The folder above")
    name = printable(entry.name)
    return Text(f"▸ {name}", pen.ink.primary) if entry.size is None else Text(f"  {name}")


def _size(pen: Pen, entry: _Entry) -> Text:
    return pen.muted("folder" if entry.size is None else decimal(entry.size, precision=0))
