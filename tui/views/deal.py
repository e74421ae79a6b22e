"""A board as a newspaper would print it, with its points, tricks and par."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from assistant.bridge import STRAINS, SUITS, Auction, Board, Par, Seat, Side, TrickTable
from assistant.display import phrases, printable
from assistant.evaluation import DealPoints
from assistant.solver import Solution
from tui.views import counts
from tui.views.suits import suited

_HAND_WIDTH = 16
_COMPASS = "\n  N\nW   E\n  S"


def record(board: Board, points: DealPoints) -> RenderableType:
    calls = [auction(board.auction)] if board.auction else []
    return Group(heading(board), diagram(board, points), *calls, outcome(board))


def heading(board: Board) -> Text:
    details = [phrases.conditions(board), printable(board.event or ""), str(board.date or "")]
    return Text.assemble((phrases.title(board), "bold"), *(f" · {d}" for d in details if d))


def diagram(board: Board, points: DealPoints) -> RenderableType:
    """The four hands round the table, each with its HCP."""
    north, east, south, west = (_hand(board, seat, points) for seat in Seat)
    grid = Table.grid(*(Column(width=_HAND_WIDTH, no_wrap=True) for _ in range(3)), padding=(0, 1))
    grid.add_row("", north, "")
    grid.add_row(west, Text(_COMPASS, "dim"), east)
    grid.add_row("", south, "")
    return grid


def auction(calls: Auction) -> RenderableType:
    seats = (Column(Seat.WEST.after(turn).label, width=5) for turn in range(4))
    table = Table(*seats, box=None, pad_edge=False, padding=(0, 1, 0, 0))
    for row in phrases.auction_rows(calls):
        table.add_row(*map(suited, row))
    return Group(table, *(suited(line, "italic") for line in phrases.explanations(calls)))


def outcome(board: Board) -> RenderableType:
    result = phrases.result(board)
    return Group(*([suited(result, "bold")] if result else []), warnings(board))


def warnings(board: Board) -> RenderableType:
    return Group(*(suited(f"Warning: {printable(text)}", "yellow") for text in board.warnings))


def _hand(board: Board, seat: Seat, points: DealPoints) -> RenderableType:
    hand = board.deal[seat]
    label = Text(phrases.player(board, seat) or seat.label, "bold")
    if hand is None:
        return Group(label, Text("unknown", "dim"))
    strength = f" ({points.hands[seat].work})"
    label.truncate(_HAND_WIDTH - len(strength), overflow="ellipsis")
    holdings = (suited(f"{suit.symbol} {hand.holding(suit) or '–'}") for suit in SUITS)
    return Group(Text.assemble(label, (strength, "dim")), *holdings)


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


def measures(points: DealPoints, *, named: bool = False) -> RenderableType:
    lines = counts.measures(points, named=named)
    return Group(*(suited(line, "bold" if line.startswith(" ") else "") for line in lines))
