"""Widgets that draw themselves afresh whenever the pen changes."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from tui.app.jobs import app_of
from tui.app.pen import Pen

View: TypeAlias = Callable[[Pen], RenderableType]
Words: TypeAlias = str | Callable[[Pen], str]
"""A plain `str` must hold no name."""


def clickable(text: Text, **meaning: int | str) -> Text:
    """A click on it posts `Panel.Clicked`, or with `key=` presses that key."""
    text.stylize(Style.from_meta(meaning))
    return text


class Drawn(Widget):
    _captions: tuple[Words, Words] = ("", "")

    @property
    def pen(self) -> Pen:
        return app_of(self).pen

    def on_mount(self) -> None:
        self.watch(self.app, "pen", self.repaint)

    def caption(self, title: Words, subtitle: Words = "") -> None:
        self._captions = title, subtitle
        self._write_captions()

    def repaint(self) -> None:
        self._write_captions()
        self.refresh(layout=self.styles.is_auto_height)

    def _write_captions(self) -> None:
        title, subtitle = (each(self.pen) if callable(each) else each for each in self._captions)
        # As `Content`, since a border reads a `str` as markup.
        self.border_title = Content(title) if title else None
        self.border_subtitle = Content(subtitle) if subtitle else None


class Panel(Drawn):
    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        meaning: Mapping[str, Any]

    def __init__(self, view: View = lambda _: "", *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._view = view

    def show(self, view: View) -> None:
        self._view = view
        self.repaint()

    def render(self) -> RenderableType:
        return _Coloured(self._view(self.pen), self.pen)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)
        else:
            self.post_message(self.Clicked(event.style.meta))


class ScrollPanel(Drawn, VerticalScroll):
    def __init__(self, view: View = lambda _: "", *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._panel = Panel(view)

    @property
    def room(self) -> int:
        """The width to draw in, which keeps a column for the scroll bar."""
        return self.size.width - 1

    def compose(self) -> ComposeResult:
        yield self._panel

    def show(self, view: View) -> None:
        self._panel.show(view)


@dataclass(frozen=True, slots=True)
class _Coloured:
    drawing: RenderableType
    pen: Pen

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        plain = options.update(markup=False, highlight=False)
        return self.pen.colour_suits(console.render(self.drawing, plain))
