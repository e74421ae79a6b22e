"""What stands round the diagram: the auction, tricks, points, legal cards and the play so far."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.text import Text
from textual.geometry import Size

from assistant.bridge import STRAINS, Card, Playthrough, Seat, Side
from assistant.display import count, phrases, printable
from tui.app.appearance import Pen
from tui.app.deal.shown_board import Scene
from tui.app.widgets.panel import clickable
from tui.views import deal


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
        return Group(*lines, deal.par(scene.solution.par, scene.board))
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
    return Group(deal.guidance(seen), "", deal.measures(seen))


if TYPE_CHECKING:
    from assistant.advice import Slip


def title(scene: Scene) -> str:
    if not scene.play or scene.play.is_over:
        return "Play"
    position = scene.play.position
    verb = "play" if position.trick else "lead"
    return f"Trick {position.trick_number}: {position.to_play.label} to {verb}"


def choices(pen: Pen, scene: Scene, room: Size) -> RenderableType:
    """Under each legal card, the contract's result if it is played and all is perfect after."""
    if not (play := scene.play):
        return pen.muted(_why_no_play(scene))
    cards, roomy = scene.choices, room.height >= 6
    width = min(5, room.width // max(len(cards), 1))
    faces, edges, values = (Text(no_wrap=True) for _ in range(3))
    best = next(iter(scene.values.values()), None)
    for card in cards:
        style = pen.highlight if card == scene.shown_card else f"bold on {pen.ink.band}" * roomy
        for line, text in ((faces, card.symbol), (edges, "")):
            line.append_text(clickable(Text(text.center(width - 1), style), card=int(card)))
            line.append(" ")
        value = None if scene.viewer else scene.values.get(card)
        result = "" if value is None else play.contract.outcome(value)
        ink = f"bold {pen.ink.good}" if value == best else pen.ink.muted
        values.append(result.rjust(2).center(width - 1).ljust(width), ink)
    rows = [edges, faces, edges, values] if roomy else [faces, values]
    return Group(*(rows if cards else []), _comment(pen, scene, play))


def _why_no_play(scene: Scene) -> str:
    if scene.board.passed_out:
        return "Passed out, so there is no play."
    if not scene.board.deal.is_complete:
        return "Playing needs all 52 cards. Press E to add them, or / to ask about these."
    return "To play this deal, press E and add a line such as “Contract: 4S by North”."


def _comment(pen: Pen, scene: Scene, play: Playthrough) -> Text:
    if play.is_over:
        taken = play.position.tricks_won(play.declarer)
        return Text(
            f"Declarer took {count(taken, 'trick')}: {phrases.outcome(play.contract, taken)}."
        )
    if scene.viewer:
        return pen.muted(f"As {scene.viewer.label} sees it. → plays on, and V changes seat.")
    card = scene.next_card
    if scene.moved and (slip := scene.slip) and card == slip.card:
        return Text(f"✗ {_blame(slip)}", pen.ink.bad)
    if scene.unvalued or not card:
        return pen.muted(scene.unvalued or "Working out each card’s value…")
    player = play.position.to_play.label
    told = (
        f"{player} played the {card.symbol}."
        if card == play.recorded
        else f"Try the {card.symbol}?"
    )
    if card == next(iter(scene.values), None) and not (scene.picked or play.recorded):
        told = f"The {card.symbol} is best."
        told = f"The record ends. {told}" if play.on_record and play.made else told
    if card in scene.values:
        result = phrases.outcome(play.contract, scene.values[card])
        told += f" With best play from there: {result}."
    return Text(told)


def _blame(slip: Slip) -> str:
    lost = "a trick" if slip.tricks == 1 else count(slip.tricks, "trick")
    verdict = slip.verdict and (": an error" if slip.verdict.is_error else ": bad luck")
    cost = f"{slip.before.to_play.label}’s {slip.card.symbol} cost {lost}{verdict or ''}."
    return f"{cost} Better was {phrases.cards(slip.better)}."


def summary(scene: Scene) -> str:
    if scene.play and not scene.play.on_record and scene.board.play:
        return "Your own line: B goes back"
    if scene.viewer or scene.slips is None:
        return ""
    if scene.slips:
        return count(len(scene.slips), "costly card")
    return "Only the lead is recorded" if len(scene.board.play) == 1 else "No costly card"


def record(pen: Pen, scene: Scene, room: int) -> RenderableType:
    """A column for each trick. Cards still to come are faint."""
    if not (play := scene.play):
        return ""
    whole = play.at(52) if play.on_record and not scene.viewer else play
    slips = () if scene.viewer else scene.slips or ()
    slipped = {len(s.before.played) for s in slips if len(s.before.played) < whole.followed}
    width = min(5, (room - 2) // 13)
    numbers = pen.muted("  " + "".join(f" {n:<{width - 1}}" for n in range(1, 14)))
    rows = {
        Seat.WEST.after(n): Text.assemble(pen.muted(f"{Seat.WEST.after(n)} ")) for n in range(4)
    }
    for number, trick in enumerate(whole.tricks):
        for turn, (seat, card) in enumerate(trick.cards.items()):
            moment = 4 * number + turn
            cell = _played(pen, card, moment - play.made, won=seat is trick.winner)
            cell = Text.assemble(pen.muted(" " if turn else "›"), cell)
            cell.append("✗" * (moment in slipped), f"bold {pen.ink.bad}").align("left", width)
            rows[seat].append_text(clickable(cell, moment=moment))
    blamed = (
        clickable(
            Text.assemble(("✗ ", pen.ink.bad), f"Trick {slip.before.trick_number}: {_blame(slip)}"),
            moment=len(slip.before.played),
        )
        for slip in slips
    )
    return Group(numbers, *rows.values(), "", *blamed)


def _played(pen: Pen, card: Card, ahead: int, *, won: bool) -> Text:
    style = pen.ink.muted if ahead > 0 else pen.highlight if ahead == 0 else ""
    return Text(card.symbol, f"{style} underline" if won else style)
