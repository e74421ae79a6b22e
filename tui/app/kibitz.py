"""The app's frame: where boards come in, and the two tabs that show them."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import aclosing
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import on, work
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.notifications import SeverityLevel
from textual.widgets import Footer, TabbedContent, TabPane

from assistant import Engine, KibitzError, Notice, Skipped, Source
from assistant.text import count, printable
from tui.app.answer_panel import AnswerPanel
from tui.app.deal_pane import DealPane
from tui.app.file_picker import FilePicker
from tui.app.source_bar import SourceBar
from tui.app.suspects_pane import SuspectsPane
from tui.sources import SAMPLE
from tui.views import answers

MOST_BOARDS = 20_000
_REMARKS_SHOWN = 3
_OF_MAIN_SCREEN = {"pick_file", "turn", "switch_tab", "import_boards", "close_answer"}


class Kibitz(App[None]):
    TITLE = "Kibitz"
    CSS_PATH = "kibitz.tcss"
    AUTO_FOCUS = "SourceBar"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012 (Textual's own type)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+o", "pick_file", "Open"),
        Binding("pageup", "turn(-1)", "Back", priority=True),
        Binding("pagedown", "turn(1)", "Next", priority=True),
        Binding("f2", "switch_tab", "Deal/Suspects"),
        Binding("f3", "import_boards", "Import"),
        Binding("escape", "close_answer", show=False),
        Binding("ctrl+q", "quit", "Quit", priority=True),
    ]

    def __init__(self, source: Source = SAMPLE, club: Path | None = None) -> None:
        super().__init__()
        self.engine = Engine()
        self._source = source
        self._truncated = False
        self._club_path = club

    def compose(self) -> ComposeResult:
        yield SourceBar()
        with TabbedContent():
            with TabPane("Deal", id="deal"):
                yield DealPane(self.engine)
                yield AnswerPanel()
            with TabPane("Suspects", id="suspects"):
                yield SuspectsPane(self.engine, self._club_path)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.open(self._source)

    async def on_unmount(self) -> None:
        await self.engine.close()

    @work(exclusive=True, group="open")
    async def open(self, source: Source) -> None:
        """Show these boards, or answer this question. A failure keeps what is on screen."""
        contents = await self.engine.read_unless_question(source, MOST_BOARDS)
        if contents is None:
            self.ask(str(source))
            return
        self._report(contents.remarks, fatal=not contents.boards)
        if not contents.boards:
            return
        if contents.truncated:
            self._tell(f"Only the first {count(len(contents.boards), 'board')} are shown.")
        self._source, self._truncated = source, contents.truncated
        self.action_close_answer()
        self.query_one(SourceBar).clear()
        self.query_one(TabbedContent).active = "deal"
        self.query_one(DealPane).show(contents.boards)
        self.refresh_bindings()

    @work(exclusive=True, group="ask")
    async def ask(self, question: str) -> None:
        deals, panel = self.query_one(DealPane), self.query_one(AnswerPanel)
        self.query_one(TabbedContent).active = "deal"
        panel.show(question, "", final=False)
        conversation = await asyncio.to_thread(self.engine.conversation)  # the first loads NumPy
        conversation.turn_to(deals.boards, deals.place, truncated=self._truncated)
        self.query_one(SourceBar).select_all()  # there to mend, and gone at the next keystroke
        try:
            async with aclosing(conversation.answers(question)) as stream:
                async for answer in stream:
                    panel.show(question, answers.words(answer), final=answer.final)
        except KibitzError as error:
            panel.show(question, Text(printable(str(error))))
            return
        if answer.board:
            panel.display = dealt = conversation.boards != deals.boards
            if dealt:
                self._source, self._truncated = SAMPLE, False  # practice deals are made up too
            deals.show(conversation.boards, conversation.place)

    def action_close_answer(self) -> None:
        self.workers.cancel_group(self, "ask")
        self.query_one(AnswerPanel).display = False

    @on(SourceBar.Entered)
    def _open_entered(self, event: SourceBar.Entered) -> None:
        self.open(event.source)

    @on(TabbedContent.TabActivated, pane="#suspects")
    def _load_suspects(self) -> None:
        self.query_one(SuspectsPane).load()

    @work
    async def action_pick_file(self) -> None:
        if path := await self.push_screen_wait(FilePicker()):
            self.open(path)

    def action_turn(self, step: int) -> None:
        self.query_one(DealPane).turn(step)

    def action_switch_tab(self) -> None:
        tabs = self.query_one(TabbedContent)
        self.query_one(SourceBar).focus()  # a tab whose widget has the focus will not be left
        tabs.active = "suspects" if tabs.active == "deal" else "deal"

    @work(exclusive=True, group="import")
    async def action_import_boards(self) -> None:
        if self._source == SAMPLE:
            self._tell("These boards are made up. Open your own records first, with Ctrl-O.")
            return
        self.query_one(TabbedContent).active = "suspects"
        try:
            summary = await self.query_one(SuspectsPane).import_boards(self._source)
        except KibitzError as error:
            self._tell(printable(str(error)), "error")
        else:
            self._tell("\n".join(summary.sentences()))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _OF_MAIN_SCREEN and self.screen.is_modal:
            return False
        return action != "turn" or self.query_one(TabbedContent).active == "deal"

    def _report(self, remarks: Sequence[Skipped | Notice], *, fatal: bool) -> None:
        lines = [str(remark) for remark in remarks[:_REMARKS_SHOWN]]
        if more := len(remarks) - len(lines):
            lines.append(f"And {more:,} more: `kibitz boards` lists them all.")
        if lines or fatal:
            self._tell("\n".join(lines) or "No boards were found.", "error" if fatal else "warning")

    def _tell(self, message: str, severity: SeverityLevel = "information") -> None:
        self.notify(message, severity=severity, timeout=10, markup=False)
