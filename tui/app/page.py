"""What every full screen has: the two bars, help, and commands for the menu."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen

from tui.app.jobs import app_of
from tui.app.widgets.bars import KeyBar, TopBar, key_name

if TYPE_CHECKING:
    from tui.app.dialogs.dialog import Dialog
    from tui.app.kibitz import Kibitz

WIDTHS = [(0, "-narrow"), (136, "-wide")]
HEIGHTS = [(0, "-short"), (42, "-tall")]


@dataclass(frozen=True, slots=True)
class Command:
    node: DOMNode
    action: str
    title: str
    key: str = ""


class Page(Screen[None]):
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = WIDTHS, HEIGHTS
    TAB: ClassVar[str]
    """Which of the three it belongs under."""
    ABOUT: ClassVar[str]
    """Its help: a title, then paragraphs."""
    MENU: ClassVar[dict[str, str]] = {}
    """The actions that have no key, with their titles. A key's title is its `tooltip`."""
    WHEN_EMPTY: ClassVar[set[str]] = set()
    """The actions that make sense with nothing to show."""

    @property
    def kibitz(self) -> Kibitz:
        return app_of(self)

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
        if not self.kibitz.needs_names():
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
