"""What an empty screen says, and what to do next."""

from __future__ import annotations

from rich.align import Align
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from tui.app.appearance import Pen
from tui.app.widgets.panel import clickable


def notice(pen: Pen, title: str, about: str = "", **keys: str) -> RenderableType:
    """`keys` maps each key to what it does."""
    steps = [
        clickable(Text.assemble((f" {key.upper()} ", pen.highlight), f"  {does}\n"), key=key)
        for key, does in keys.items()
    ]
    box = Table.grid(Column(width=56, overflow="fold"))
    box.add_row(
        Group(Text("♠ ♥ ♦ ♣\n"), Text(f"{title}\n", "bold"), pen.muted(f"{about}\n"), *steps)
    )
    return Align.center(box, vertical="middle")
