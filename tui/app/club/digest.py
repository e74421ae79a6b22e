"""What has happened in the club since the director last read about it."""

from __future__ import annotations

from dataclasses import replace

from rich.console import Group, RenderableType
from rich.text import Text

from assistant.club import Digest
from assistant.collusion import Standing
from tui.app.appearance import Pen
from tui.app.dialogs.reader import heading

READER = "app"


def digest(pen: Pen, found: Digest) -> RenderableType:
    def named(standing: Standing) -> Standing:
        return replace(standing, players=tuple(pen.names([name]) for name in standing.players))

    found = replace(
        found,
        moves=tuple(replace(each, standing=named(each.standing)) for each in found.moves),
        priorities=tuple(replace(each, standing=named(each.standing)) for each in found.priorities),
        waiting=tuple(map(named, found.waiting)),
    )
    parts: list[RenderableType] = []
    for section in found.sections():
        parts += [heading(pen, section.title), *map(Text, section.lines), ""]
    return Group(*parts[:-1])
