"""Typing or editing a deal, with its diagram and its faults kept up as you go."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Button, TextArea

from assistant import Skipped, formats
from assistant.bridge import Board
from assistant.display import count, printable
from tui.app.appearance import ACCENT, BAD, GOOD
from tui.app.deal.diagram import diagram
from tui.app.deal.shown_board import ShownBoard
from tui.app.dialogs.dialog import Dialog
from tui.app.jobs import job
from tui.app.state import MOST_BOARDS
from tui.app.widgets.panel import Panel

_EXAMPLE = """\
Type or paste, such as:

Dealer: North
Vul: None
North: AKJ643 92 75 KQ3
South: T97 A63 AQ4 AJ62
Auction: 1S P 4S AP

One hand is enough.
Three imply the fourth."""


class Editor(Dialog):
    AUTO_FOCUS = "TextArea"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "use", show=False)]

    def __init__(self, original: Board | None, use: Callable[[tuple[Board, ...]], None]) -> None:
        super().__init__("Edit this deal" if original else "Type a deal", use="Use it (Ctrl-S)")
        self._original, self._use = original, use
        self._boards: tuple[Board, ...] = ()
        self._preview, self._faults = Panel(id="preview"), Panel(id="faults")

    def body(self) -> ComposeResult:
        board = self._original and self.state.appearance.board(self._original)
        text = formats.typed_text(board) if board else ""
        with Horizontal():
            yield TextArea(text, placeholder=_EXAMPLE, highlight_cursor_line=False)
            yield self._preview
        yield self._faults

    def on_mount(self) -> None:
        self._check()

    @job("read")
    async def action_use(self) -> None:
        await self._read()  # the last keystroke may not have been read yet
        if self._boards:
            self.dismiss()
            self._use(self._boards)

    @on(TextArea.Changed)
    @job("read")
    async def _check(self) -> None:
        await self._read()

    async def _read(self) -> None:
        text = self.query_one(TextArea).text
        contents = await self.state.engine.read(text, limit=MOST_BOARDS)
        boards, remarks = contents.boards, contents.remarks if text.strip() else ()
        if self._original and len(boards) == 1:
            boards = (formats.revised(self._original, boards[0]),)
        faults = [each for each in remarks if isinstance(each, Skipped)]
        self._boards = () if faults else boards
        self.query_one("#use", Button).disabled = not self._boards
        if boards:
            shown = ShownBoard.of(boards[0])
            self._preview.show(lambda appearance: diagram(appearance, shown, self._preview.room))
        self._preview.set_class(not self._boards, "stale")
        doubts = [each.reason for each in remarks if each not in faults]
        doubts += boards[0].warnings if boards else ()
        lines = [Text(printable(f"✗ {each.reason}"), BAD) for each in faults]
        lines += [Text(printable(f"⚠ {doubt}"), ACCENT) for doubt in doubts]
        fine = "This is a legal deal" if len(boards) == 1 else count(len(boards), "board")
        self._faults.show(Group(*lines or [Text(f"✓ {fine}." * bool(boards), GOOD)]))
