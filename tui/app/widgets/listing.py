"""A table that draws only the rows in view, so that its length costs nothing."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeVar

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.cache import LRUCache
from textual.geometry import Size, clamp
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui.app.pen import Pen
from tui.app.widgets.panel import Drawn, safely

_T = TypeVar("_T")
_ROWS_KEPT = 256


@dataclass(frozen=True)
class Column(Generic[_T]):
    heading: str
    cell: Callable[[Pen, _T], str | Text]
    width: int | None = None
    """`None` shares what the others leave."""
    align: Literal["left", "right"] = "left"
    needs: int = 0
    """The column is left out of a listing narrower than this."""
    order: Callable[[_T], Any] | None = None


class Listing(Drawn, ScrollView, Generic[_T], can_focus=True, inherit_bindings=False):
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

    @dataclass
    class Moved(Message):
        """The user moved the cursor, or sorted other rows under it."""

        listing: Listing[Any]

        @property
        def control(self) -> Listing[Any]:
            return self.listing

    @dataclass
    class Chosen(Message):
        """By Enter, or a click on the row under the cursor."""

        listing: Listing[Any]

        @property
        def control(self) -> Listing[Any]:
            return self.listing

    def __init__(self, *columns: Column[_T], id: str | None = None) -> None:
        super().__init__(id=id)
        self.columns = columns
        self.rows: Sequence[_T] = ()
        self.place = 0
        self._given: Sequence[_T] = ()
        self._sorted_by: Column[_T] | None = None
        self._reversed = False
        self._remark = ""
        self._drawn: LRUCache[tuple[int, Style, int], Strip] = LRUCache(_ROWS_KEPT)

    @property
    def row(self) -> _T | None:
        return self.rows[self.place] if self.rows else None

    def show(self, rows: Sequence[_T], place: int = 0) -> None:
        self.rows = self._given = rows
        self._drawn.clear()
        if self._sorted_by and self._sorted_by.order:
            self.rows = sorted(rows, key=self._sorted_by.order, reverse=self._reversed)
        self.virtual_size = Size(0, len(rows) + self._heading_lines)
        self.go_to(place)
        self.call_after_refresh(self._follow_cursor)  # once its new length is laid out

    def say(self, remark: str) -> None:
        """What to show for as long as there are no rows."""
        self._remark = remark
        self.refresh()

    def go_to(self, place: int) -> None:
        self.place = clamp(place, 0, max(len(self.rows) - 1, 0))
        self._follow_cursor()
        self.refresh()

    def sort(self, column: Column[_T] | None) -> None:
        """By the same column again, the other way. `None` restores the order given."""
        self._reversed = column is self._sorted_by and not self._reversed
        self._sorted_by = column
        self.show(self._given)
        self.post_message(self.Moved(self))

    def sort_by_next(self) -> None:
        choices = [None, *(column for column, _ in self._layout_columns() if column.order)]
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
        meaning = event.style.meta
        if "column" in meaning:
            self.sort(self.columns[meaning["column"]])
        elif meaning.get("row") == self.place:
            self.action_choose()
        elif "row" in meaning:
            self.action_move(meaning["row"] - self.place)

    def on_resize(self) -> None:
        self._follow_cursor()

    def repaint(self) -> None:
        self._drawn.clear()
        super().repaint()

    def render_line(self, y: int) -> Strip:
        pen, style = self.pen, self.base_style
        place = self.scroll_offset.y + y - self._heading_lines
        if not self.rows:
            lines = ["", *textwrap.wrap(self._remark, max(self.line_width - 2, 1))]
            return self._strip(pen.muted(f" {lines[y]}" if y < len(lines) else ""), style)
        if y < self._heading_lines:
            return self._strip(self._line(" ", self._heading), style)
        if place >= len(self.rows):
            return Strip.blank(self.line_width, style)
        if here := place == self.place:
            style += Style(bgcolor=pen.ink.cursor if self.has_focus else pen.ink.band, bold=True)
        key = place, style, self.line_width - self.show_vertical_scrollbar
        if key not in self._drawn:
            row = self.rows[place]
            line = safely(
                lambda: self._line("▌" if here else " ", lambda each: each.cell(pen, row))
            )
            self._drawn[key] = self._strip(line, style + Style.from_meta({"row": place}))
        return self._drawn[key]

    def _strip(self, line: Text, style: Style) -> Strip:
        segments = Text.assemble(line).render(self.app.console)
        styled = Segment.apply_style(self.pen.colour_suits(segments), style)
        return Strip(styled).adjust_cell_length(self.line_width, style)

    def _line(self, marker: str, cell_of: Callable[[Column[_T]], str | Text]) -> Text:
        line = Text.assemble((marker, self.pen.ink.primary), end="")
        for column, width in self._layout_columns():
            cell = Text.assemble(cell_of(column), overflow="ellipsis")
            cell.align(column.align, width)
            line.append_text(cell).append(" " * self._gap)
        return line

    def _heading(self, column: Column[_T]) -> Text:
        arrow = "▴" if self._reversed else "▾"
        heading = self.pen.muted(column.heading + arrow * (column is self._sorted_by))
        if column.order:
            heading.stylize(Style.from_meta({"column": self.columns.index(column)}))
        return heading

    def _layout_columns(self) -> list[tuple[Column[_T], int]]:
        room = self.scrollable_content_region.width
        shown = [column for column in self.columns if column.needs <= room]
        spare = room - 1 - sum((column.width or 0) + self._gap for column in shown)
        share = max(spare // max(sum(column.width is None for column in shown), 1), 1)
        return [(column, column.width or share) for column in shown]

    @property
    def _gap(self) -> int:
        return 2 if self.size.width >= 12 * len(self.columns) else 1

    @property
    def _heading_lines(self) -> int:
        return int(any(column.heading for column in self.columns))

    @property
    def _page(self) -> int:
        return max(self.size.height - self._heading_lines, 1)

    def _follow_cursor(self) -> None:
        if self.size.height:
            top = clamp(self.scroll_offset.y, self.place - self._page + 1, self.place)
            self.scroll_to(y=top, animate=False, immediate=True)
