"""What every full screen has: a bar above and below, help, and commands for the menu."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar, NamedTuple, TypeVar

from rich.align import Align
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen

from tui.app.appearance import Pen
from tui.app.dialogs.dialog import Dialog, Reader, heading
from tui.app.state import UsesState
from tui.app.widgets.panel import Panel, clickable

_R = TypeVar("_R")
WIDTHS = [(0, "-narrow"), (136, "-wide")]
HEIGHTS = [(0, "-short"), (42, "-tall")]
_TABS = (("deal", "f2"), ("event", "f3"), ("club", "f4"))
_ALWAYS = (("F1", "Help", "f1"), ("Ctrl-P", "Menu", "ctrl+p"), ("Ctrl-Q", "Quit", "ctrl+q"))


def key_name(binding: Binding) -> str:
    """As on the keyboard: "Ctrl-O"."""
    return binding.key_display or binding.key.split(",")[0].replace("+", "-").title()


def _hint(pen: Pen, name: str, label: str, key: str) -> Text:
    return clickable(Text.assemble((f" {name}", f"bold {pen.ink.accent}"), f" {label} "), key=key)


class TopBar(Panel):
    def __init__(self, tab: str) -> None:
        super().__init__(self._draw)
        self._tab = tab

    def on_mount(self) -> None:
        self.watch(self.state, "file", self.repaint)

    def _draw(self, pen: Pen) -> Text:
        line = Text.assemble((" Kibitz ", f"bold {pen.ink.primary}"), no_wrap=True)
        for number, (tab, key) in enumerate(_TABS, start=1):
            here = Text(f" {number} {tab.title()} ", f"bold {pen.ink.paper} on {pen.ink.primary}")
            line += here if tab == self._tab else _hint(pen, str(number), tab.title(), key)
        always = Text().join(_hint(pen, *each) for each in _ALWAYS)
        if pen.masked:
            middle = clickable(Text(" Masked ", pen.highlight), key="f9")
        else:
            middle = pen.muted(pen.private(self.state.file.title) if self._tab != "club" else "")
        room = self.room.width - line.cell_len - always.cell_len
        if middle.cell_len > room - 2 and room < 20:
            middle = Text()
        middle.truncate(max(room - 2, 1), overflow="ellipsis")
        gap = room - middle.cell_len
        return Text.assemble(line, " " * (gap // 2), middle, " " * (gap - gap // 2), always)


class KeyBar(Panel):
    """As many of the keys that work just now as fit whole."""

    def __init__(self) -> None:
        super().__init__(self._draw)

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.repaint())

    def _draw(self, pen: Pen) -> Text:
        hints: dict[bool, dict[str, Text]] = {False: {}, True: {}}
        active = self.screen.active_bindings.values()
        for node, binding, *_ in sorted(active, key=lambda each: each.binding.key != "escape"):
            if binding.show:
                hint = _hint(pen, key_name(binding), binding.description, binding.key)
                hints[node is self.app].setdefault(binding.action, hint)
        line, always = Text(no_wrap=True), Text().join(hints[True].values())
        room = self.room.width - always.cell_len
        for hint in hints[False].values():
            if line.cell_len + hint.cell_len > room:
                break
            line += hint
        line.align("left", room)
        return line + always


def notice(pen: Pen, title: str, about: str = "", **keys: str) -> RenderableType:
    """`keys` maps each key to what it does."""
    steps = [
        clickable(Text.assemble((f" {key.upper()} ", pen.highlight), f"  {does}\n"), key=key)
        for key, does in keys.items()
    ]
    box = Table.grid(Column(width=56, overflow="fold"))
    box.add_row(
        Group(Text("♠ ♥ ♦ ♣\n"), Text(f"{title}\n", "bold"), pen.muted(f"{about}\n"), *steps)
    )
    return Align.center(box, vertical="middle")


class Command(NamedTuple):
    node: DOMNode
    action: str
    title: str
    key: str = ""


class Page(UsesState, Screen[_R]):
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = WIDTHS, HEIGHTS
    TAB: ClassVar[str]
    """Which of the three it belongs under."""
    ABOUT: ClassVar[str]
    """Its help: a title, then paragraphs."""
    MENU: ClassVar[dict[str, str]] = {}
    """The actions that have no key, with their titles. A key's title is its `tooltip`."""
    WHEN_EMPTY: ClassVar[set[str]] = set()
    """The actions that make sense with nothing to show."""

    def compose(self) -> ComposeResult:
        # Textual would first lay it out and draw it without these, which shows as a flicker.
        for room, steps in zip(self.app.size, (WIDTHS, HEIGHTS), strict=True):
            self.add_class(max(step for step in steps if step[0] <= room)[1], update=False)
        yield TopBar(self.TAB)
        yield from self.body()
        yield KeyBar()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def set_empty(self, empty: bool) -> None:
        """Show its notice in place of its content, or the other way round."""
        self.set_class(empty, "empty")
        self.query_one("#content").disabled = empty
        self.refresh_bindings()

    def ask_for(self, dialog: Dialog) -> None:
        """Open a dialog that shows names, unless they are masked."""
        if not self.state.needs_names():
            self.app.push_screen(dialog)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in self.WHEN_EMPTY or not self.has_class("empty")

    def commands(self) -> Iterator[Command]:
        """This screen's, and then the app's. Both the help and the menu are made of them."""
        for node in (*self.query(".commanding"), self, self.app):
            for binding in type(node).BINDINGS:
                if isinstance(binding, Binding) and binding.tooltip:
                    yield Command(node, binding.action, binding.tooltip, key_name(binding))
            for action, title in getattr(node, "MENU", {}).items():
                yield Command(node, action, title)

    def show_help(self) -> None:
        title, *paragraphs = (" ".join(part.split()) for part in self.ABOUT.split("\n\n"))
        commands = list(self.commands())

        def view(pen: Pen) -> RenderableType:
            parts: list[RenderableType] = [Text(f"{paragraphs[0]}\n")]
            for name, everywhere in (("On this screen", False), ("Everywhere", True)):
                keys = Table.grid(Column(width=11, style=f"bold {pen.ink.accent}"), "")
                for each in commands:
                    if (each.node is self.app) == everywhere:
                        keys.add_row(
                            each.key or Text("Menu", f"not bold {pen.ink.muted}"), each.title
                        )
                parts += [heading(pen, name), keys, ""]
            return Group(*parts, heading(pen, "Reading it"), Text("\n\n".join(paragraphs[1:])))

        self.app.push_screen(Reader(f"Help: {title}", view))
