"""Answers to questions. A simulation's chances are bars, whose doubtful ends shrink as it runs."""

from __future__ import annotations

import math
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.text import Text

from assistant import advice
from assistant.questions import Answer
from tui.app.appearance import MUTED, PRIMARY, muted
from tui.views import answers

_SHORTEST_BAR = 12
_FIGURE = 7  # columns for "68±3%"
_ERRORS = 2  # standard errors each way


@dataclass(frozen=True)
class _Chances:
    """A simulation's options: a bar for each, and columns of figures, each under its heading."""

    heading: str
    bars: list[tuple[str, advice.Estimate]]
    figures: list[list[str]]
    spare: tuple[int, ...]
    """The columns that give way when room is short, in that order."""


def _chances(given: Answer) -> _Chances | None:
    match given.result:
        case advice.LeadAdvice(options=leads):
            figures = [
                ["Tricks", *(f"{each.tricks.mean:.2f}" for each in leads)],
                ["IMPs", *(f"{each.imps.mean:+z.2f}" for each in leads)],
                ["MPs", *(f"{each.matchpoints.mean:.1%}" for each in leads)],
            ]
            bars = [(each.card.symbol, each.defeats) for each in leads]
            return _Chances("Beats it", bars, figures, spare=(2, 0))
        case advice.Prospects(options=contracts):
            figures = [
                ["Tricks", *(f"{each.tricks.mean:.1f}" for each in contracts)],
                ["Score", *(f"{each.score.mean:+z.0f}" for each in contracts)],
            ]
            bars = [(f"{each.contract.symbol} {each.declarer}", each.makes) for each in contracts]
            return _Chances("Makes", bars, figures, spare=(0,))
    return None


def answer(given: Answer, width: int) -> RenderableType:
    if chances := _chances(given):
        tables = [_bars(chances, width, final=given.final)]
    else:
        tables = [answers.table(table, MUTED) for table in given.tables]
    spaced = (part for table in tables for part in (table, ""))
    gap = [""] * (width > 45 or not given.tables)
    return Group(Text(given.headline, "bold"), *gap, *spaced, *map(muted, given.notes))


def width_of(given: Answer) -> int:
    """The columns that its widest table needs. Bars make do with what there is."""
    return max(
        (
            sum(
                2 + max(map(cell_len, cells))
                for cells in zip(each.columns, *each.rows, strict=True)
            )
            for each in (() if _chances(given) else given.tables)
        ),
        default=0,
    )


def _bars(chances: _Chances, width: int, *, final: bool) -> RenderableType:
    label = max(len(name) for name, _ in chances.bars) + 1
    widths = {place: max(map(len, column)) + 2 for place, column in enumerate(chances.figures)}
    for place in chances.spare:
        if width - label - _FIGURE - sum(widths.values()) < _SHORTEST_BAR:
            del widths[place]
    length = max(width - label - _FIGURE - sum(widths.values()), 1)
    # In steps of a tenth, so that the scale holds still while the bars firm up.
    top = min(math.floor(10 * max(chance.mean for _, chance in chances.bars) + 1.5) / 10, 1)
    lines = [muted((" " * label + chances.heading).ljust(label + length + _FIGURE))]
    for name, chance in chances.bars:
        bar = _bar(chance, length / top, final=final)
        bar.truncate(length, pad=True)
        figure = f"{100 * chance.mean:.0f}±{chance.error:.0%}".rjust(_FIGURE)
        lines.append(Text.assemble((name.ljust(label), "bold"), bar, figure))
    for place, room in widths.items():
        for line, figure in zip(lines, chances.figures[place], strict=True):
            line.append(figure.rjust(room))
    return Group(*lines)


def _bar(chance: advice.Estimate, scale: float, *, final: bool) -> Text:
    """Thick for as far as is sure, then thin for as far as it may yet reach."""
    low, high = (round((chance.mean + way * _ERRORS * chance.error) * scale) for way in (-1, 1))
    sure = max(low, 0)
    return Text("■" * sure + "─" * (high - sure), PRIMARY if final else MUTED)
