"""The answer to the last question, below the deal."""

from __future__ import annotations

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from assistant.text import printable


class AnswerPanel(VerticalScroll):
    def compose(self) -> ComposeResult:
        yield Static()

    def show(self, question: str, content: RenderableType, *, final: bool = True) -> None:
        self.border_title = Text(printable(question))
        self.border_subtitle = "Esc closes" if final else "working… Esc stops"
        self.query_one(Static).update(content)
        self.display = True
