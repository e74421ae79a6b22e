"""The line where a question, a deal, a link or a file's name is typed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.message import Message
from textual.widgets import Input, Label

from assistant.display import printable
from tui.app.appearance import PRIMARY, Appearance, muted
from tui.app.state import UsesState
from tui.app.widgets.panel import Panel, clickable

if TYPE_CHECKING:
    from assistant.questions import Question

_MOST_OFFERS = 8
_AT_REST = "Press / to ask a question, or paste a deal or a link"
_IN_USE = "Type a question, some cards, a link or a file’s name"


class _Line(Input):
    def on_paste(self, event: events.Paste) -> None:
        # An input keeps only the first line, and a diagram or a PBN record has many.
        if len(event.text.strip().splitlines()) > 1:
            event.prevent_default()  # so it goes on up to the app


class QuestionBar(UsesState, Horizontal):
    """Offers earlier questions, the latest nearest, and above them others that fit."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(1)", "Earlier and suggested", key_display="↑↓", priority=True),
        Binding("down", "move(-1)", show=False),
        Binding("tab", "complete", "Complete"),
        Binding("escape", "leave", "Back to the cards", key_display="Esc"),
    ]

    @dataclass
    class Entered(Message):
        text: str

    class Left(Message):
        pass

    def __init__(self, complete: Callable[[str], list[str]]) -> None:
        super().__init__()
        self._complete = complete
        self._asked: list[str] = []
        self._earlier: list[str] = []
        self._offers: list[str] = []
        self._place = -1
        self.line = _Line(placeholder=_AT_REST, compact=True, select_on_focus=False)
        self._menu = Panel(self._draw, id="offers")

    def compose(self) -> ComposeResult:
        yield Label(" Ask ")
        yield self.line
        yield self._menu

    def on_mount(self) -> None:
        self._asked = list(self.state.saved.questions)
        self.watch(self.state, "appearance", self._forget_typing, init=False)

    def remember(self, asked: Question) -> None:
        question = printable(asked.text.strip())
        self._asked = [*(each for each in self._asked if each != question), question]
        if not asked.may_name_a_player:
            saved = self.state.saved
            saved.questions = [*(each for each in saved.questions if each != question), question]

    @on(Input.Changed)
    @on(events.DescendantFocus)
    @on(events.DescendantBlur)
    def _offer(self) -> None:
        self._offers, self._place = [], -1
        self.line.placeholder = _IN_USE if self.line.has_focus else _AT_REST
        if self.line.has_focus:
            from assistant.questions import matching

            state, typed = self.state, self.line.value
            self._earlier = list(
                matching(typed, state.saved.questions if state.appearance.masked else self._asked)
            )
            fitting = [each for each in self._complete(typed) if each not in self._earlier]
            self._offers = [*reversed(self._earlier), *fitting]
        self._show_offers()

    def action_move(self, step: int) -> None:
        self._place = max(-1, min(self._place + step, len(self._offers) - 1))
        self._show_offers()

    def action_complete(self) -> None:
        if self._offers and (self.line.value or self._place >= 0):
            self.line.value = self._offers[max(self._place, 0)]
            self.line.action_end()
        else:
            self.screen.focus_next()

    def action_leave(self) -> None:
        self.post_message(self.Left())

    def on_input_submitted(self) -> None:
        text = self._offers[self._place] if self._place >= 0 else self.line.value
        if text.strip():
            self.post_message(self.Entered(text))

    def on_panel_clicked(self, event: Panel.Clicked) -> None:
        if "offer" in event.meaning:
            self.post_message(self.Entered(event.meaning["offer"]))

    def _forget_typing(self) -> None:
        if self.state.appearance.masked:
            self.line.clear()
        self._offer()

    def _show_offers(self) -> None:
        lines = min(len(self._offers), _MOST_OFFERS)
        self._menu.display = bool(lines)
        self._menu.styles.height = lines + 2
        self._menu.styles.offset = (0, -lines - 2)
        self._menu.repaint()

    def _draw(self, appearance: Appearance) -> Text:
        first = max(0, self._place - _MOST_OFFERS + 1)
        lines = []
        for place, offer in list(enumerate(self._offers))[first : first + _MOST_OFFERS]:
            here = place == self._place
            again = muted("  asked before" * (offer in self._earlier))
            line = Text.assemble(("▌" if here else " ", PRIMARY), printable(offer), again)
            line.truncate(self._menu.room.width, overflow="ellipsis", pad=True)
            line.stylize(f"bold on {appearance.colours.cursor}" if here else "")
            lines.append(clickable(line, offer=offer))
        return Text("\n").join(reversed(lines))
