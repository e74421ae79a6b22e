"""The line where a deal, a link, a file's name or a question is typed or pasted."""

from __future__ import annotations

from dataclasses import dataclass

from textual import events
from textual.message import Message
from textual.widgets import Input

from assistant import Source
from tui.sources import source_of


class SourceBar(Input):
    @dataclass
    class Entered(Message):
        source: Source

    def __init__(self) -> None:
        super().__init__(
            placeholder="Paste a deal or a link, name a file, or ask a question (try: help)",
            compact=True,
        )

    def on_input_submitted(self) -> None:
        if self.value.strip():
            self.post_message(self.Entered(source_of(self.value)))

    def on_paste(self, event: events.Paste) -> None:
        # An input keeps only the first line, and a diagram or a PBN record has many.
        if len(event.text.strip().splitlines()) > 1:
            event.prevent_default()
            event.stop()
            self.post_message(self.Entered(event.text))
