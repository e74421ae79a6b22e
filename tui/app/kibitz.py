"""The app's frame: three screens, the open file, the pen, and what is remembered."""

from __future__ import annotations

import asyncio
import os
import re
from collections.abc import Awaitable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.notifications import SeverityLevel
from textual.reactive import var
from textual.screen import Screen

from assistant import Engine, Source
from assistant.display import count
from assistant.system import data_folder, tuned_for_app
from tui.app.appearance import Pen
from tui.app.deal.screen import DealScreen
from tui.app.dialogs.dialog import Dialog
from tui.app.dialogs.file_picker import FilePicker
from tui.app.dialogs.reader import help_for, remarks_reader
from tui.app.jobs import job
from tui.app.memory import Memory
from tui.app.open_file import MOST_BOARDS, OpenFile
from tui.app.page import Page
from tui.app.themes import DARK, LIGHT
from tui.sources import SAMPLE, encoded, source_of

if TYPE_CHECKING:
    from assistant import Club, Contents
    from assistant.club import Pseudonyms

_CONTROL_CODE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_HOLD_SECONDS = 0.3
_FIRST_BOARDS = 63  # shown while the rest of a long file is read


def _event_screen() -> Page:
    from tui.app.event.screen import EventScreen  # on first use, so that the app starts sooner

    return EventScreen()


def _club_screen() -> Page:
    from tui.app.club.screen import ClubScreen

    return ClubScreen()


async def _briefly(news: Awaitable[object]) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(_HOLD_SECONDS):
            await news


class Kibitz(App[None]):
    TITLE = "Kibitz"
    CSS_PATH = "kibitz.tcss"
    MODES = {"deal": DealScreen, "event": _event_screen, "club": _club_screen}  # noqa: RUF012
    DEFAULT_MODE = "deal"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o,ctrl+o", "pick_file", "Open", tooltip="Open a file"),
        Binding("1,f2", "go('deal')", show=False, tooltip="Go to the deal"),
        Binding("2,f3", "go('event')", show=False, tooltip="Go to the event"),
        Binding("3,f4", "go('club')", show=False, tooltip="Go to the club, for directors"),
        Binding("m", "mask", "Mask", tooltip="Mask names, or show them (F9 while typing)"),
        Binding("f9", "mask", show=False, priority=True),
        Binding("t", "switch_theme", show=False, tooltip="Switch between light and dark"),
        Binding("f", "four_colours", show=False, tooltip="Suits in four colours, or two"),
        Binding("f1,question_mark", "help", show=False, tooltip="Help for this screen"),
        Binding("ctrl+q", "quit", show=False, priority=True, tooltip="Quit"),
    ]
    MENU: ClassVar[dict[str, str]] = {"list_remarks": "List what was skipped in the open file"}

    pen = var(Pen(), init=False)
    file = var(OpenFile(), init=False)
    club_changes = var(0, init=False)
    """Whatever shows the club watches this, and whatever changes the club adds one."""

    def __init__(
        self, source: Source | None = None, club: Path | None = None, *, remember: bool = True
    ) -> None:
        """What is not given is as it was last time. Without `remember`, nothing is saved."""
        super().__init__()
        self.engine = Engine()
        self._memory_path, self._remembers = data_folder() / "app.json", remember
        self.memory = memory = Memory.load(self._memory_path)
        self._saved, self._scribe = replace(memory), ThreadPoolExecutor(1)
        self.club_path = club or (Path(memory.club) if memory.club else None)
        self.place = 0
        """Of the board on the deal screen, in `file.boards`."""
        self.showing = asyncio.Event()
        """Set once the first frame is drawn."""
        self._source, self._has_boards = source, asyncio.Event()
        self._tuning, self._theme_switched = ExitStack(), False
        for ink in (DARK, LIGHT):
            self.register_theme(ink.theme)
        self.ansi_theme_dark, self.ansi_theme_light = DARK.terminal_theme, LIGHT.terminal_theme
        aliases = self._aliases if memory.masked else None
        self.set_reactive(
            Kibitz.pen, Pen(DARK if memory.dark else LIGHT, memory.four_colours, aliases)
        )
        self.theme = self.pen.ink.name
        self.stylesheet.set_variables(self.get_css_variables())

    @cached_property
    def _aliases(self) -> Pseudonyms:
        from assistant.club import Pseudonyms

        return Pseudonyms()

    def refresh_css(self, animate: bool = True) -> None:
        # Each choice of colours above asks for this, and would parse every style again.
        if self._theme_switched:
            super().refresh_css(animate)

    async def on_load(self) -> None:
        # From Python 3.12 Textual starts tasks eagerly, and a mode's inputs then fail to mount.
        asyncio.get_running_loop().set_task_factory(None)
        self._tuning.enter_context(tuned_for_app())
        self._open_first()
        # Unless the boards are slow to come, the first frame may as well have them.
        await _briefly(self._has_boards.wait())

    def on_ready(self) -> None:
        self.showing.set()

    async def on_unmount(self) -> None:
        self.workers.cancel_all()
        await self.engine.close()
        self._tuning.close()
        self.save_memory()
        await asyncio.to_thread(self._scribe.shutdown)

    def watch_pen(self) -> None:
        self.save_memory()

    def save_memory(self) -> None:
        memory, pen = self.memory, self.pen
        memory.dark, memory.four_colours, memory.masked = pen.ink.dark, pen.four_colours, pen.masked
        memory.club = str(self.club_path.absolute()) if self.club_path else ""
        if self.file.path:
            memory.file, memory.place = str(self.file.path.absolute()), self.place
            memory.encoding = self.file.encoding
        if self._remembers and memory != self._saved:
            self._saved = replace(memory)
            self._scribe.submit(self._saved.save, self._memory_path)

    async def club(self) -> Club:
        await self.engine.preload()
        return self.engine.club(self.club_path)

    def tell(self, message: str, severity: SeverityLevel = "information") -> None:
        """A passing note, which must name nobody unless `needs_names` has been asked."""
        self.notify(message, severity=severity, timeout=6, markup=False)

    def complain(self, message: str) -> None:
        self.tell(self.pen.private(message, "That failed. The reason is masked."), "error")

    def needs_names(self) -> bool:
        """For what cannot be done without showing names. True, with a note, if they are masked."""
        if self.pen.masked:
            self.tell("That would show names. Press M first.", "warning")
        return self.pen.masked

    @job("open")
    async def _open_first(self) -> None:
        last = self.memory.file
        if self._source is not None:
            await self._read(self._source)
        elif await asyncio.to_thread(os.path.exists, last):
            await self._read(encoded(Path(last), self.memory.encoding), self.memory.place)
        if not self.file.boards:
            await self._read(SAMPLE)

    @job("open")
    async def open(self, source: Source) -> None:
        if self.current_mode != "event" or isinstance(source, str):
            self.action_go("deal")
        await self._read(source)

    async def _read(self, source: Source, place: int = 0) -> None:
        contents = await self.engine.read(source, limit=_FIRST_BOARDS)
        if contents.truncated:
            early = place < len(contents.boards)
            if early:
                self.show_file(OpenFile.of(contents, source, reading=True), place)
                await self.showing.wait()  # or reading on would hold up their drawing
                await _briefly(self.screen.wait_for_refresh())
            contents = await self.engine.read(source, limit=MOST_BOARDS)
            place = self.place if early else place
        self.take(contents, source, place)

    def take(self, contents: Contents, source: Source, place: int = 0) -> bool:
        """Make these the open boards. If there are none, say why and keep what is open."""
        if not contents.boards:
            self.complain("\n".join(map(str, contents.remarks[:3])) or "No boards were found.")
            return False
        if remarks := contents.remarks:
            listed = f"{count(len(remarks), 'remark')} on this file: the menu lists them."
            self.tell(
                self.pen.private(remarks[0], listed) if len(remarks) == 1 else listed, "warning"
            )
        if contents.truncated:
            self.tell(f"Only the first {count(len(contents.boards), 'board')} are shown.")
        self.show_file(OpenFile.of(contents, source), place)
        return True

    def show_file(self, file: OpenFile, place: int = 0) -> None:
        self.save_memory()  # the place in a file outlasts a pasted deal
        self.place = place if 0 <= place < len(file.boards) else 0
        self.file = file
        self._has_boards.set()
        self.save_memory()  # now, since many will leave by closing the window

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Paste):  # an input would pass escape codes on to the terminal
            event.text = _CONTROL_CODE.sub("�", event.text)
        await super().on_event(event)

    def on_paste(self, event: events.Paste) -> None:
        if event.text.strip() and isinstance(self.screen, Page):
            self.open(source_of(event.text))

    def action_go(self, tab: str) -> None:
        self.switch_mode(tab)

    def action_pick_file(self) -> None:
        if not self.needs_names():
            self.push_screen(FilePicker("Open a file", self.file.path, self.open))

    def action_list_remarks(self) -> None:
        self.push_screen(remarks_reader("The open file", [], self.file.remarks))

    def action_mask(self) -> None:
        self.pen = replace(self.pen, aliases=None if self.pen.masked else self._aliases)
        self.clear_notifications()
        if self.pen.masked and isinstance(self.screen, Dialog) and self.screen.SHOWS_NAMES:
            self.screen.dismiss()

    def action_switch_theme(self) -> None:
        self.pen = replace(self.pen, ink=LIGHT if self.pen.ink.dark else DARK)
        self._theme_switched = True
        self.theme = self.pen.ink.name

    def action_four_colours(self) -> None:
        self.pen = replace(self.pen, four_colours=not self.pen.four_colours)

    def action_help(self) -> None:
        if isinstance(self.screen, Page):
            self.push_screen(help_for(self.screen))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "command_palette" or isinstance(self.screen, Page)

    def get_system_commands(self, screen: Screen[object]) -> Iterator[SystemCommand]:
        for each in screen.commands() if isinstance(screen, Page) else ():
            if each.node.check_action(each.action.partition("(")[0], ()):
                title = f"{each.title}  ({each.key})" if each.key else each.title
                yield SystemCommand(title, "", partial(self.run_action, each.action, each.node))
