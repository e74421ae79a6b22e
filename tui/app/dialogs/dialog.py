"""What every dialog has, and the plainest kind, which only shows text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button
from textual.widgets.button import ButtonVariant

from assistant import Notice, Skipped
from assistant.display import count
from tui.app.appearance import Appearance, heading, muted
from tui.app.state import UsesState
from tui.app.widgets.panel import Drawing, ScrollPanel

_MOST_REMARKS = 200


class Dialog(UsesState, ModalScreen[None]):
    SHOWS_NAMES: ClassVar[bool] = True
    """If so, masking closes it. Otherwise all that it shows goes through the appearance."""
    LEAVE: ClassVar[str] = "Cancel"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", show=False)]

    def __init__(self, title: str, **buttons: str) -> None:
        """`buttons` maps actions to labels, the main one first."""
        super().__init__()
        self._title, self._buttons = title, {**buttons, "dismiss": f"{self.LEAVE} (Esc)"}

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Content(self._title)
            yield from self.body()
            with HorizontalGroup(id="buttons"):
                for place, (action, label) in enumerate(self._buttons.items()):
                    variant: ButtonVariant = "default" if place else "primary"
                    yield Button(label, variant, id=action, compact=True)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    @on(Button.Pressed)
    async def _press(self, event: Button.Pressed) -> None:
        await self.run_action(str(event.button.id))


class TextDialog(Dialog):
    SHOWS_NAMES = False
    LEAVE = "Close"
    AUTO_FOCUS = "ScrollPanel"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("m", "app.mask", show=False)]

    def __init__(
        self, title: str, drawing: Drawing, done: tuple[str, Callable[[], None]] | None = None
    ):
        """`done` labels another button, and says what it does besides closing."""
        super().__init__(title, **({"done": done[0]} if done else {}))
        self._drawing, self._done = drawing, done

    def body(self) -> ComposeResult:
        yield ScrollPanel(self._drawing)

    def action_done(self) -> None:
        self.dismiss()
        if self._done:
            self._done[1]()


def remarks_dialog(
    title: str, summary: list[str], remarks: Sequence[Skipped | Notice]
) -> TextDialog:
    def draw(appearance: Appearance) -> RenderableType:
        parts: list[RenderableType] = [Text("\n".join([*summary, ""]))] if summary else []
        for kind, name in ((Skipped, "Skipped"), (Notice, "Worth knowing")):
            if these := [each for each in remarks if isinstance(each, kind)]:
                listed = Table.grid(Column(width=2), Column(overflow="fold"))
                for each in these[: 1 if appearance.masked else _MOST_REMARKS]:
                    listed.add_row("•", Text(appearance.private(each)))
                if len(these) > _MOST_REMARKS:
                    more = count(len(these) - _MOST_REMARKS, "other")
                    listed.add_row("", muted(f"And {more}, which `kibitz boards` lists."))
                parts += [heading(f"{name} ({len(these):,})"), listed, ""]
        return Group(*parts) if remarks else Group(*parts, "Nothing was skipped.")

    return TextDialog(title, draw)
