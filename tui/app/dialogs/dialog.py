"""What every dialog has: a titled box, a row of buttons, and Esc to leave."""

from __future__ import annotations

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button
from textual.widgets.button import ButtonVariant


class Dialog(ModalScreen[None]):
    SHOWS_NAMES: ClassVar[bool] = True
    """If so, masking closes it. Otherwise all that it shows goes through the pen."""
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
