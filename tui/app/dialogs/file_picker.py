"""Picking a file or a folder, by arrows, by mouse or by typing."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Self

from rich.cells import set_cell_size
from rich.filesize import decimal
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup
from textual.content import Content
from textual.events import Mount
from textual.widgets import Input, Label, Static
from textual.widgets.option_list import Option
from textual.worker import Worker
from textual_fspicker.parts import DirectoryNavigation, DriveNavigation
from textual_fspicker.parts.directory_navigation import DirectoryEntry

from assistant import Encoded, UnreadableError
from assistant.display import printable
from tui.app.dialogs.dialog import Dialog
from tui.app.dialogs.form import Prompt, typed_path

_CODE_PAGE = Prompt("Code page (--encoding)", hint="only if not Unicode: cp1250…")


class _Row(DirectoryEntry):
    """The library's own passes a name's escape codes to the terminal, and is slow to lay out."""

    def __init__(self, location: Path) -> None:
        self.location, size = location, "folder"
        with suppress(OSError):
            size = size if location.is_dir() else decimal(location.stat().st_size, precision=0)
        self.order = size != "folder", location.name.casefold()
        name = "↑ The folder above" if location.name == ".." else printable(location.name)
        Option.__init__(self, Content(f"{set_cell_size(name, 56)}{size:>10}"))


class _Folder(DirectoryNavigation, can_focus=False):
    """Lists the names that hold what is typed, with the cursor on the one that is wanted."""

    def __init__(self, start: Path, wanted: str) -> None:
        self.typed, self.wanted, self._row = "", wanted, cache(_Row)
        super().__init__(start)
        self.set_reactive(DirectoryNavigation.sort_display, False)  # it puts capitals first

    def narrow(self, typed: str) -> None:
        self.typed = typed
        self.mutate_reactive(DirectoryNavigation.file_filter)

    def hide(self, path: Path) -> bool:
        return super().hide(path) or self.typed.casefold() not in path.name.casefold()

    def add_options(self, new_options: Iterable[Any]) -> Self:
        # The thread that read the last folder may have added a name before it was stopped.
        paths = {each.location for each in new_options if each.location.parent == self.location}
        rows = (self._row(path) for path in paths if not (self.typed and path.name == ".."))
        super().add_options(sorted(rows, key=lambda row: row.order))
        if paths:
            names = [row.location.name for row in self.options if isinstance(row, _Row)]
            wanted, first = self.typed or self.wanted, int(names[:1] == [".."])
            self.highlighted = names.index(wanted) if wanted in names else first
        return self

    def run_worker(self, *args: Any, **kwargs: Any) -> Worker[Any]:
        """A folder that has gone, as on a stick that was pulled out, must not close the app."""
        kwargs["exit_on_error"] = False
        return super().run_worker(*args, **kwargs)

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if event.worker.error and not event.worker.is_cancelled:
            self.clear_options().post_message(self.PermissionError(self, self.location))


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
        take: Callable[..., None],
        *more: Prompt,
        folders: bool = True,
    ) -> None:
        """It starts at `near`. With `folders`, a whole folder may be taken too.

        `take` gets the path, with its code page if one was typed, and then the text for each of
        `more`. If it raises `UnreadableError`, the picker says why and stays open.
        """
        whole = {"take_folder": "Take this whole folder"} if folders else {}
        super().__init__(title, choose="Choose (Enter)", **whole)
        self._take, self._prompts = take, (*more, _CODE_PAGE)
        self._start = near.absolute().parent if near else Path.cwd()
        self._folder, self._clicked = _Folder(self._start, near.name if near else ""), Path()
        self._unreadable: Path | None = None
        self._filter = Input(
            placeholder="Type part of a name, or a path", compact=True, id="filter"
        )

    def body(self) -> ComposeResult:
        yield self._filter
        with Horizontal():
            if sys.platform == "win32":  # where no folder leads to another drive
                yield DriveNavigation(self._start)
            yield self._folder
        yield Static(markup=False, id="fault")
        for prompt in self._prompts:
            with HorizontalGroup():
                yield Label(f"{prompt.label} ")
                yield Input(placeholder=prompt.hint, compact=True, classes="entry")

    def action_move(self, rows: int) -> None:
        self._folder.highlighted = (self._folder.highlighted or 0) + rows

    def action_take_folder(self) -> None:
        self._finish(self._folder.location)

    @on(Input.Submitted)
    def action_choose(self) -> None:
        typed, here, row = (
            self._folder.typed,
            self._folder.location,
            self._folder.highlighted_option,
        )
        path = typed_path(typed, here)
        if isinstance(row, _Row) and typed != "..":
            path = here.parent if row.location.name == ".." else row.location
        if os.path.isdir(path):  # noqa: PTH112
            self._folder.wanted, self._folder.location = here.name * (path == here.parent), path
        elif os.path.exists(path):  # noqa: PTH110
            self._finish(path)
        else:
            self._complain(f"There is no {path}.")

    @on(DirectoryNavigation.Selected)
    def _choose_at_second_click(self, event: DirectoryNavigation.Selected) -> None:
        if event.path == self._clicked:
            self._finish(event.path)
        self._clicked = event.path

    @on(DriveNavigation.DriveSelected)
    def _change_drive(self, event: DriveNavigation.DriveSelected) -> None:
        self._folder.location = event.drive_root

    @on(Input.Changed, "#filter")
    def _narrow(self) -> None:
        self._folder.narrow(self._filter.value.strip())

    @on(Mount)
    @on(DirectoryNavigation.Changed)
    def _entered(self) -> None:
        self._folder.border_title = Content(printable(str(self._folder.location))[-60:])
        self._filter.clear()
        if self._folder.location != self._unreadable:  # its refusal may come before this message
            self._complain("")

    @on(DirectoryNavigation.PermissionError)
    def _refused(self, event: DirectoryNavigation.PermissionError) -> None:
        self._unreadable = event.path
        self._complain("This folder cannot be opened. Type .. for the folder above.")

    def _finish(self, path: Path) -> None:
        *texts, encoding = (each.value.strip() for each in self.query(".entry").results(Input))
        try:
            self._take(Encoded(path, encoding) if encoding else path, *texts)
        except UnreadableError as error:
            self._complain(str(error))
        else:
            self.dismiss()

    def _complain(self, fault: str) -> None:
        self.query_one("#fault", Static).update(fault and f"✗ {printable(fault)}")
