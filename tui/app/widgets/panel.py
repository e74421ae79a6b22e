"""Widgets that draw themselves afresh whenever the pen changes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.segment import Segment, SegmentLines
from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui.app.appearance import Pen
from tui.app.jobs import explained
from tui.app.state import UsesState

_T = TypeVar("_T")
View: TypeAlias = Callable[[Pen], RenderableType]
Words: TypeAlias = str | Callable[[Pen], str]
"""A plain `str` must hold no name."""


def clickable(text: Text, **meaning: int | str) -> Text:
    """A click on it posts `Panel.Clicked`, or with `key=` presses that key."""
    text.stylize(meant(**meaning))
    return text


@lru_cache(1024)
def meant(**meaning: int | str) -> Style:
    """The same object each time, since every new style must be combined and encoded afresh."""
    return Style.from_meta(meaning)


def safely(draw: Callable[[], _T]) -> _T | Text:
    """A fault in one drawing must not close the app."""
    try:
        return draw()
    except Exception as error:
        explained(error)
        return Text("This cannot be drawn.")


class Drawn(UsesState, Widget):
    _captions: tuple[Words, Words] = ("", "")
    _written: tuple[str, ...] = ()
    _paper: tuple[Style, int] | None = None

    @property
    def pen(self) -> Pen:
        return self.state.pen

    def on_mount(self) -> None:
        self.watch(self.state, "pen", self.repaint)

    @property
    def paper(self) -> tuple[Style, int]:
        """Its style and width, once a frame: they take longer to find than a line takes to draw."""
        self._paper = self._paper or (self.rich_style, self.size.width)
        return self._paper

    def render_lines(self, crop: Region) -> list[Strip]:
        self._paper = None
        return super().render_lines(crop)

    def caption(self, title: Words, subtitle: Words = "") -> None:
        self._captions = title, subtitle
        self._write_captions()

    def repaint(self) -> None:
        self._write_captions()
        self.refresh()

    def _write_captions(self) -> None:
        written = tuple(each(self.pen) if callable(each) else each for each in self._captions)
        if written != self._written:
            self._written = written
            # As `Content`, since a border reads a `str` as markup.
            self.border_title, self.border_subtitle = (
                Content(each) if each else None for each in written
            )


class Panel(Drawn):
    """Keeps the lines that it has drawn, and asks for a new layout only if it must."""

    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        meaning: Mapping[str, Any]

    def __init__(self, view: View = lambda _: "", *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._view = view
        self._drawn: dict[Size, list[Strip]] = {}
        self.room = Size(0, 0)
        """What the view is being drawn into. The height is 0 if the view decides it."""

    def show(self, view: View) -> None:
        self._view = view
        self.repaint()

    def repaint(self) -> None:
        self._drawn.clear()
        super().repaint()
        width, height = self.size
        if self.styles.is_auto_height and not (width and self._suits(height, self._lines(width))):
            self.refresh(layout=True)

    def _suits(self, height: int, lines: list[Strip]) -> bool:
        return len(lines) == height

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render_line(self, y: int) -> Strip:
        style, width = self.paper
        if y >= len(lines := self._lines(width)):
            return Strip.blank(width, style)
        return lines[y].apply_style(style).adjust_cell_length(width, style)

    def _lines(self, width: int) -> list[Strip]:
        room = Size(max(width, 1), 0 if self.styles.is_auto_height else self.size.height)
        if room not in self._drawn:
            self.room, console = room, self.app.console
            options = console.options.update(
                width=room.width, height=room.height or None, markup=False, highlight=False
            )
            lines = _segments(safely(lambda: self._view(self.pen)), console, options)
            self._drawn[room] = [
                Strip(Segment.simplify(self.pen.colour_suits(line))) for line in lines
            ]
        return self._drawn[room]

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)
        else:
            self.post_message(self.Clicked(event.style.meta))


class _Scrolled(Panel):
    def _suits(self, height: int, lines: list[Strip]) -> bool:
        """Blank lines to spare do not show in a frame of fixed height, unless it scrolls."""
        frame = self.parent
        assert isinstance(frame, ScrollPanel)
        roomy = not (frame.styles.is_auto_height or frame.max_scroll_y)
        return len(lines) == height or (roomy and len(lines) < height)


class ScrollPanel(VerticalScroll, Drawn):
    def __init__(self, view: View = lambda _: "", *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._panel = _Scrolled(view)

    @property
    def room(self) -> int:
        return self._panel.room.width

    def compose(self) -> ComposeResult:
        yield self._panel

    def show(self, view: View) -> None:
        self._panel.show(view)


def _segments(
    drawing: RenderableType, console: Console, options: ConsoleOptions
) -> Iterator[list[Segment]]:
    """Most of what is drawn is lines that fit, and those can skip Rich's slow wrapping."""
    if isinstance(drawing, Group):
        for part in drawing.renderables:
            yield from _segments(part, console, options.reset_height())
    elif isinstance(drawing, SegmentLines):
        yield from drawing.lines
    elif isinstance(drawing, Text) and _fits(drawing, options.max_width):
        yield from list(Segment.split_lines(segments_of(drawing, console))) or [[]]
    else:
        yield from console.render_lines(drawing, options, pad=False)


def segments_of(text: Text, console: Console) -> Iterable[Segment]:
    return (
        text.render(console) if text.spans else [Segment(text.plain, console.get_style(text.style))]
    )


def _fits(text: Text, width: int) -> bool:
    return text.no_wrap or ("\n" not in text.plain and text.cell_len <= width)
