"""Points, tricks and par."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from assistant.bridge import STRAINS, Board, Par, Side, TrickTable
from assistant.display import phrases
from assistant.evaluation import DealPoints
from assistant.solver import Solution
from tui.views import counts
from tui.views.deal import suited

if TYPE_CHECKING:
    from assistant.advice import Prediction


def trick_table(tricks: TrickTable, title: str) -> Table:
    """Tricks by declarer and strain. Those that make a contract are bold."""
    strains = (Column(suited(strain.symbol), justify="right", width=2) for strain in STRAINS)
    table = Table(Column(title, width=9), *strains, box=None, pad_edge=False, padding=(0, 0, 0, 1))
    for seat in (*Side.NS.seats, *Side.EW.seats):
        row = (tricks[seat, strain] for strain in STRAINS)
        table.add_row(seat.label, *(Text(str(n), "bold" if n > 6 else "dim") for n in row))
    return table


def predicted(prediction: Prediction) -> RenderableType:
    table = trick_table(prediction.tricks, "Predicted")
    if prediction.layouts == 1:
        return table
    return Group(table, Text(f"Over {prediction.layouts} layouts of the unknown cards.", "dim"))


def solved(solution: Solution, board: Board) -> RenderableType:
    return Group(trick_table(solution.tricks, "Exact"), par(solution.par, board))


def par(found: Par, board: Board) -> Text:
    return Text.assemble(("Par ", "bold"), suited(phrases.par(found, board)))


def guidance(points: DealPoints) -> Text:
    return Text("\n".join(phrases.guidance(points)))


def measures(points: DealPoints) -> RenderableType:
    lines = counts.measures(points)
    return Group(*(suited(line, "bold" if line.startswith(" ") else "") for line in lines))
