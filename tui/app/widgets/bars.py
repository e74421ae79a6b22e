"""The top line, which leads to the other screens, and the bottom line of keys."""

from __future__ import annotations

from rich.text import Text
from textual.binding import Binding

from tui.app.appearance import Pen
from tui.app.jobs import app_of
from tui.app.widgets.panel import Panel, clickable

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
        self.watch(self.app, "file", self.repaint)

    def _draw(self, pen: Pen) -> Text:
        line = Text.assemble((" Kibitz ", f"bold {pen.ink.primary}"), no_wrap=True)
        for number, (tab, key) in enumerate(_TABS, start=1):
            here = Text(f" {number} {tab.title()} ", f"bold {pen.ink.paper} on {pen.ink.primary}")
            line += here if tab == self._tab else _hint(pen, str(number), tab.title(), key)
        always = Text().join(_hint(pen, *each) for each in _ALWAYS)
        if pen.masked:
            middle = clickable(Text(" Masked ", pen.highlight), key="f9")
        else:
            middle = pen.muted(pen.private(app_of(self).file.title) if self._tab != "club" else "")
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
