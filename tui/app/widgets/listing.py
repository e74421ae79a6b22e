"""A table that draws only the rows in view, so that its length costs nothing."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Generic, Literal, TypeVar

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.cache import LRUCache
from textual.geometry import Region, Size, clamp
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui.app.appearance import MUTED, PRIMARY, Appearance, muted
from tui.app.widgets.panel import Redrawn, clickable, safely, segments_of

_T = TypeVar("_T")
_ROWS_KEPT = 256


@dataclass(frozen=True)
class Column(Generic[_T]):
    heading: str
    cell: Callable[[Appearance, _T], str | Text]
    width: int | None = None
    """`None` shares what the others leave."""
    align: Literal["left", "right"] = "left"
    needs: int = 0
    """The column is left out of a listing narrower than this."""
    order: Callable[[_T], Any] | None = None


@dataclass
class _ListingMessage(Message):
    listing: Listing[Any]

    @property
    def control(self) -> Listing[Any]:
        return self.listing


class Listing(Redrawn, ScrollView, Generic[_T], can_focus=True, inherit_bindings=False):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "turn(-1)", show=False),
        Binding("pagedown", "turn(1)", show=False),
        Binding("home", "move(-1_000_000_000)", show=False),
        Binding("end", "move(1_000_000_000)", show=False),
        Binding("enter", "choose", "Select"),
    ]

    class Moved(_ListingMessage):
        """The user moved the cursor, or sorted other rows under it."""

    class Chosen(_ListingMessage):
        """By Enter, or a click on the row under the cursor."""

    def __init__(self, *columns: Column[_T], id: str | None = None, leaps: bool = False) -> None:
        """One that `leaps` scrolls by half a page, so that most moves redraw only two rows."""
        super().__init__(id=id)
        self.columns, self._leaps = columns, leaps
        self.rows: Sequence[_T] = ()
        self.place = 0
        self._given: Sequence[_T] = ()
        self._sorted_by: Column[_T] | None = None
        self._reversed = False
        self._if_empty, self._gap = "", 1
        self._widths: list[tuple[Column[_T], int]] = []
        self._drawn: LRUCache[tuple[int, Style, int], Strip] = LRUCache(_ROWS_KEPT)

    @property
    def row(self) -> _T | None:
        return self.rows[self.place] if self.rows else None

    def show(self, rows: Sequence[_T], place: int = 0) -> None:
        self.rows = self._given = rows
        self.repaint()
        if self._sorted_by and self._sorted_by.order:
            self.rows = sorted(rows, key=self._sorted_by.order, reverse=self._reversed)
        self.virtual_size = Size(0, len(rows) + self._heading_lines)
        self.go_to(place)
        self.call_after_refresh(self._follow_cursor)  # once its new length is laid out

    def if_empty(self, text: str) -> None:
        """What to show for as long as there are no rows."""
        self._if_empty = text
        self.refresh()

    def go_to(self, place: int) -> None:
        before, self.place = self.place, clamp(place, 0, max(len(self.rows) - 1, 0))
        self._follow_cursor()
        for row in (before, self.place):
            self.refresh_line(row + self._heading_lines)

    def sort(self, column: Column[_T] | None) -> None:
        """By the same column again, the other way. `None` restores the order given."""
        self._reversed = column is self._sorted_by and not self._reversed
        self._sorted_by = column
        self.show(self._given)
        self.post_message(self.Moved(self))

    def sort_by_next(self) -> None:
        choices = [None, *(column for column, _ in self._widths if column.order)]
        now = choices.index(self._sorted_by) if self._sorted_by in choices else 0
        self.sort(choices[(now + 1) % len(choices)])

    def action_move(self, rows: int) -> None:
        before = self.place
        self.go_to(before + rows)
        if self.place != before:
            self.post_message(self.Moved(self))

    def action_turn(self, pages: int) -> None:
        self.action_move(pages * self._page)

    def action_choose(self) -> None:
        if self.rows:
            self.post_message(self.Chosen(self))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if "column" in event.style.meta:
            self.sort(self.columns[event.style.meta["column"]])
        elif offset is not None and offset.y >= self._heading_lines:
            place = self.scroll_offset.y + offset.y - self._heading_lines
            if place == self.place:
                self.action_choose()
            elif place < len(self.rows):
                self.action_move(place - self.place)

    def on_resize(self) -> None:
        self._follow_cursor()

    def repaint(self) -> None:
        self._drawn.clear()
        super().repaint()

    def render_lines(self, crop: Region) -> list[Strip]:
        room = self.scrollable_content_region.width
        shown = [column for column in self.columns if column.needs <= room]
        self._gap = 2 if room >= 12 * len(self.columns) else 1
        spare = room - 1 - sum((column.width or 0) + self._gap for column in shown)
        share = max(spare // max(sum(column.width is None for column in shown), 1), 1)
        self._widths = [(column, column.width or share) for column in shown]
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        appearance, (style, width) = self.appearance, self.style_and_width
        place = self.scroll_offset.y + y - self._heading_lines
        if not self.rows:
            lines = ["", *textwrap.wrap(self._if_empty, max(width - 2, 1))]
            line = f" {lines[y]}" if y < len(lines) else ""
            return self._strip([Segment(line, Style(color=MUTED))], style)
        if y < self._heading_lines:
            return self._strip(self._cells(" ", self._heading), style)
        if place >= len(self.rows):
            return self._strip([], style)
        if here := place == self.place:
            colours = appearance.colours
            style += Style(bgcolor=colours.cursor if self.has_focus else colours.panel, bold=True)
        key, row = (place, style, width - self.show_vertical_scrollbar), self.rows[place]
        if key not in self._drawn:
            cells = self._cells("▌" if here else " ", lambda column: column.cell(appearance, row))
            self._drawn[key] = self._strip(cells, style)
        return self._drawn[key]

    def _strip(self, segments: Iterable[Segment], style: Style) -> Strip:
        styled = Segment.apply_style(
            self.appearance.colour_suits(Segment.simplify(segments)), style
        )
        return Strip(styled).adjust_cell_length(self.style_and_width[1], style)

    def _cells(self, marker: str, cell_of: Callable[[Column[_T]], str | Text]) -> Iterator[Segment]:
        console = self.app.console
        yield Segment(marker, Style.parse(PRIMARY))
        for column, width in self._widths:
            cell = safely(partial(cell_of, column))
            cell = Text(cell) if isinstance(cell, str) else cell
            cell.truncate(width, overflow="ellipsis")
            spare = width - cell.cell_len
            before = spare * (column.align == "right")
            yield Segment(" " * before)
            yield from segments_of(cell, console)
            yield Segment(" " * (spare - before + self._gap))

    def _heading(self, column: Column[_T]) -> Text:
        arrow = "▴" if self._reversed else "▾"
        heading = muted(column.heading + arrow * (column is self._sorted_by))
        return clickable(heading, column=self.columns.index(column)) if column.order else heading

    @property
    def _heading_lines(self) -> int:
        return int(any(column.heading for column in self.columns))

    @property
    def _page(self) -> int:
        return max(self.size.height - self._heading_lines, 1)

    def _follow_cursor(self) -> None:
        top = clamp(self.scroll_offset.y, self.place - self._page + 1, self.place)
        if self.size.height and top != self.scroll_offset.y:
            top = self.place - self._page // 2 if self._leaps else top
            self.scroll_to(y=top, animate=False, immediate=True)
