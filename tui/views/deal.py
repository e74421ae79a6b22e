"""A board as a newspaper would print it."""

from __future__ import annotations

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from assistant.bridge import SUITS, Auction, Board, Seat
from assistant.display import phrases, printable
from assistant.evaluation import DealPoints

_HAND_WIDTH = 16
_COMPASS = "\n  N\nW   E\n  S"


def suited(text: str, style: str = "") -> Text:
    """Text with its red suits in red."""
    line = Text(text, style)
    line.highlight_regex("[♥♦]", "red")
    return line


def record(board: Board, points: DealPoints) -> RenderableType:
    calls = [auction(board.auction)] if board.auction else []
    return Group(heading(board), diagram(board, points), *calls, outcome(board))


def heading(board: Board) -> Text:
    details = [phrases.conditions(board), printable(board.event or ""), str(board.date or "")]
    return Text.assemble((phrases.title(board), "bold"), *(f" · {d}" for d in details if d))


def diagram(board: Board, points: DealPoints) -> RenderableType:
    """The four hands round the table, each with its Work points."""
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
