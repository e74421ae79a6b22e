"""Points, tricks and par."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from assistant import phrases
from assistant.bridge import STRAINS, SUITS, Board, Par, Seat, Side, TrickTable
from assistant.evaluation import MEASURES, DealPoints
from assistant.solver import Solution
from tui.views.deal import suited

if TYPE_CHECKING:
    from assistant.analysis.prediction import Prediction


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
    """Every measure, a column for each known hand. Plain lines, since a table is slow to draw."""
    hands = points.hands.values()
    rows = {
        "Shape": ["-".join(map(str, counted.hand.shape)) for counted in hands],
        **{each.label: [f"{hand.measures[each.key]:g}" for hand in hands] for each in MEASURES},
        **{f"Support for {s.symbol}": [str(h.support_points[s]) for h in hands] for s in SUITS},
    }
    width = max(map(len, rows))

    def line(label: str, cells: Iterable[str], style: str = "") -> Text:
        return suited(label.ljust(width) + "".join(f" {cell:>8}" for cell in cells), style)

    heading = [line("", (seat.label for seat in points.hands), "bold")] * (len(hands) > 1)
    return Group(*heading, *(line(*row) for row in rows.items()))


def hands(points: DealPoints) -> RenderableType:
    """Each known hand on one line."""

    def line(seat: Seat) -> Text:
        hand = points.hands[seat].hand
        cards = " ".join(suit.symbol + (hand.holding(suit) or "–") for suit in SUITS)
        return suited(f"{seat.label:6}{cards}" if len(points.hands) > 1 else cards, "bold")

    return Group(*map(line, points.hands))
