"""Something to read: help, a digest, or what an import skipped."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from assistant import Notice, Skipped
from assistant.display import count
from tui.app.appearance import Pen
from tui.app.dialogs.dialog import Dialog
from tui.app.page import Page
from tui.app.widgets.panel import ScrollPanel, View

MOST_REMARKS = 200


class Reader(Dialog):
    SHOWS_NAMES = False
    LEAVE = "Close"
    AUTO_FOCUS = "ScrollPanel"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("m", "app.mask", show=False)]

    def __init__(self, title: str, view: View, done: tuple[str, Callable[[], None]] | None = None):
        """`done` labels another button, and says what it does besides closing."""
        super().__init__(title, **({"done": done[0]} if done else {}))
        self._view, self._done = view, done

    def body(self) -> ComposeResult:
        yield ScrollPanel(self._view)

    def action_done(self) -> None:
        self.dismiss()
        if self._done:
            self._done[1]()


def heading(pen: Pen, title: str) -> Text:
    return Text(title, f"bold {pen.ink.primary}")


def help_for(page: Page) -> Reader:
    title, *paragraphs = (" ".join(part.split()) for part in page.ABOUT.split("\n\n"))
    commands = list(page.commands())

    def view(pen: Pen) -> RenderableType:
        parts: list[RenderableType] = [Text(f"{paragraphs[0]}\n")]
        for name, everywhere in (("On this screen", False), ("Everywhere", True)):
            keys = Table.grid(Column(width=11, style=f"bold {pen.ink.accent}"), "")
            for each in commands:
                if (each.node is page.app) == everywhere:
                    keys.add_row(each.key or Text("Menu", f"not bold {pen.ink.muted}"), each.title)
            parts += [heading(pen, name), keys, ""]
        return Group(*parts, heading(pen, "Reading it"), Text("\n\n".join(paragraphs[1:])))

    return Reader(f"Help: {title}", view)


def remarks_reader(title: str, summary: list[str], remarks: Sequence[Skipped | Notice]) -> Reader:
    def view(pen: Pen) -> RenderableType:
        parts: list[RenderableType] = [Text("\n".join([*summary, ""]))] if summary else []
        for kind, name in ((Skipped, "Skipped"), (Notice, "Worth knowing")):
            if these := [each for each in remarks if isinstance(each, kind)]:
                listed = Table.grid(Column(width=2), Column(overflow="fold"))
                for each in these[: 1 if pen.masked else MOST_REMARKS]:
                    listed.add_row("•", Text(pen.private(each)))
                if len(these) > MOST_REMARKS:
                    more = count(len(these) - MOST_REMARKS, "other")
                    listed.add_row("", pen.muted(f"And {more}, which `kibitz boards` lists."))
                parts += [heading(pen, f"{name} ({len(these):,})"), listed, ""]
        return Group(*parts) if remarks else Group(*parts, "Nothing was skipped.")

    return Reader(title, view)
