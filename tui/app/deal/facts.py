"""Beside the table: the auction, the tricks that each seat can take, and the point counts."""

from __future__ import annotations

from dataclasses import replace

from rich.console import Group, RenderableType
from rich.text import Text

from assistant.bridge import STRAINS, Seat, Side
from assistant.display import phrases, printable
from tui.app.appearance import Pen
from tui.app.deal.scene import Scene
from tui.views import analysis


def auction(pen: Pen, scene: Scene, width: int, marked: int | None = None) -> RenderableType:
    """`marked` is the place of a call to point out."""
    board = pen.board(scene.board)
    warnings = [Text(f"⚠ {printable(text)}", pen.ink.accent) for text in board.warnings]
    if not board.auction:
        return Group(pen.muted("Not recorded."), *warnings)
    step = max(5, min(7, width // 4))
    seats = "".join(
        Seat.WEST.after(turn).label[: 5 if step > 5 else 1].ljust(step) for turn in range(4)
    )
    rows = [pen.muted(seats.rstrip())]
    place = -((board.auction.dealer - Seat.WEST) % 4)
    for calls in phrases.auction_rows(board.auction):
        rows.append(row := Text(no_wrap=True))
        for call in calls:
            plain = pen.ink.muted if call == "Pass" else "bold"
            row.append(call, pen.highlight if place == marked else plain)
            row.append(" " * (step - len(call)))
            place += 1
        row.rstrip()
    notes = [Text(line, f"italic {pen.ink.muted}") for line in phrases.explanations(board.auction)]
    return Group(*rows, *([""] if notes or warnings else []), *notes, *warnings)


def tricks_title(scene: Scene) -> str:
    if scene.viewer or not (scene.solution or scene.prediction):
        return "Tricks"
    return "Exact tricks" if scene.solution else "Predicted tricks"


def tricks(pen: Pen, scene: Scene) -> RenderableType:
    if scene.viewer:
        return pen.muted(f"Hidden while you sit {scene.viewer.label}.")
    if not (known := scene.solution or scene.prediction):
        return pen.muted(scene.unsolved or "Predicting…")
    lines = [Text.assemble(" ", *(pen.muted(f"{strain.symbol:>3}") for strain in STRAINS))]
    for seat in (*Side.NS.seats, *Side.EW.seats):
        row = (known.tricks[seat, strain] for strain in STRAINS)
        cells = ((f"{n:3}", "bold" if n > 6 else pen.ink.muted) for n in row)
        lines.append(Text.assemble(pen.muted(str(seat)), *cells))
    if scene.solution:
        return Group(*lines, analysis.par(scene.solution.par, scene.board))
    return Group(*lines, pen.muted(scene.unsolved or "Solving…"))


def points(scene: Scene) -> RenderableType:
    """Every measure of the hands in view."""
    whole = scene.points
    seen = replace(
        whole,
        hands={seat: hand for seat, hand in whole.hands.items() if seat in scene.seen},
        partnerships={s: p for s, p in whole.partnerships.items() if scene.seen >= set(s.seats)},
    )
    if not seen.hands:
        return "No hand is in view."
    return Group(analysis.guidance(seen), "", analysis.measures(seen))
