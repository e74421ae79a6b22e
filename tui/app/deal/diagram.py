"""The four hands round the table, with the trick between them."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from typing import TypeAlias

from rich.segment import Segment, SegmentLines
from rich.style import Style
from rich.text import Text
from textual.geometry import Size

from assistant.bridge import SEATS, SUITS, Seat, Side
from assistant.display import phrases
from tui.app.appearance import FELT, ON_FELT, Pen
from tui.app.deal.shown_board import Scene
from tui.app.widgets.panel import meant

_NORTH, _EAST, _SOUTH, _WEST = SEATS


@dataclass(frozen=True, slots=True)
class _Plan:
    hand_width: int
    felt: Size
    gap: Size
    """Between the felt and the hands."""
    spaced: bool
    """Whether there is room between the cards, and for the points beside each name."""

    @property
    def size(self) -> Size:
        across = 2 * (self.hand_width + self.gap.width) + self.felt.width
        return Size(across, 2 * (5 + self.gap.height) + self.felt.height)


_PLANS = (
    _Plan(20, Size(24, 9), Size(3, 1), spaced=True),
    _Plan(19, Size(18, 5), Size(2, 1), spaced=True),
    _Plan(19, Size(16, 3), Size(2, 0), spaced=True),
    _Plan(12, Size(11, 3), Size(1, 0), spaced=False),
)


_Line: TypeAlias = list[Segment]


class _Sheet:
    """Lines placed by column and row. What would overlap is pushed to the right."""

    def __init__(self) -> None:
        self._rows: dict[int, list[tuple[int, _Line]]] = defaultdict(list)

    def put(self, x: int, y: int, *lines: _Line) -> None:
        for down, line in enumerate(lines):
            self._rows[y + down].append((x, line))

    def lines(self, left: int = 0, top: int = 0) -> list[_Line]:
        lines: list[_Line] = [[] for _ in range(top + max(self._rows) + 1)]
        for y, pieces in self._rows.items():
            filled = 0
            for x, piece in sorted(pieces, key=lambda placed: placed[0]):
                gap = max(left + x - filled, 0)
                lines[top + y] += [Segment(" " * gap), *piece] if gap else piece
                filled += gap + Segment.get_line_length(piece)
        return lines


def _line(text: str, style: str = "") -> _Line:
    """The table is redrawn at every key, and segments are several times quicker than `Text`."""
    return [Segment(text, Style.parse(style) if style else None)] if text else []


def table(pen: Pen, scene: Scene, room: Size) -> SegmentLines:
    fitting = (p for p in _PLANS if p.size.width + 2 <= room.width and p.size.height <= room.height)
    plan, sheet = next(fitting, _PLANS[-1]), _Sheet()
    felt_x, felt_y = plan.hand_width + plan.gap.width, 5 + plan.gap.height
    east, south = plan.size.width - plan.hand_width, plan.size.height - 5
    middle, inset = (plan.size.height - 5) // 2, felt_x + max(0, plan.felt.width - 15) // 2
    places = {_NORTH: (inset, 0), _EAST: (east, middle), _SOUTH: (inset, south), _WEST: (0, middle)}
    for seat, (x, y) in places.items():
        sheet.put(x, y, _label(pen, scene, seat, plan), *_hand(pen, scene, seat, plan))
    sheet.put(felt_x, felt_y, *_felt(pen, scene, plan.felt))
    sheet.put(0, 0, *_conditions(pen, scene))
    sheet.put(east + 2 * (not plan.spaced), 0, *_contract(pen, scene))
    sheet.put(0, south + 2, *_points(pen, scene, plan))
    sheet.put(east + 2 * (not plan.spaced), south + 2, *_tricks_won(pen, scene))
    spare = room - plan.size
    return SegmentLines(sheet.lines(spare.width // 2, spare.height // 2), new_lines=True)


def _label(pen: Pen, scene: Scene, seat: Seat, plan: _Plan) -> _Line:
    on_turn = scene.play and not scene.play.is_over and scene.play.position.to_play is seat
    counted = plan.spaced and seat in scene.seen and seat in scene.points.hands
    after = _line(f" {scene.points.hands[seat].work}" if counted else "", pen.ink.muted)
    after += _line(" ◂" if on_turn else "", pen.ink.accent)
    name = phrases.player(pen.board(scene.board), seat)
    label = Text(f"{seat} {name}" if name and name != seat.label else seat.label)
    width = plan.hand_width - (seat is _SOUTH)  # its line may end in East's clubs
    label.truncate(width - Segment.get_line_length(after), overflow="ellipsis")
    return _line(label.plain, f"bold {pen.ink.accent}" if on_turn else "bold") + after


def _hand(pen: Pen, scene: Scene, seat: Seat, plan: _Plan) -> list[_Line]:
    hand = scene.hands[seat]
    if hand is None or seat not in scene.seen:
        return [_line("unknown" if hand is None else "hidden", pen.ink.muted)]
    shown, lines = scene.shown_card if scene.moved else None, []
    for suit in SUITS:
        cards = [card for card in hand if card.suit is suit]
        gap = _line(" " * (plan.spaced and 2 * len(cards) < plan.hand_width))
        ranks: _Line = []
        for card in cards:
            style = meant(card=int(card)) + (Style.parse(pen.highlight) if card == shown else None)
            ranks += [*(gap if ranks else ()), Segment(card.rank, style)]
        lines.append(_line(f"{suit.symbol} ") + (ranks or _line("–", pen.ink.muted)))
    return lines


def _felt(pen: Pen, scene: Scene, size: Size) -> list[_Line]:
    tricks = scene.play.tricks if scene.play else ()
    cards, winner = (tricks[-1].cards, tricks[-1].winner) if tricks else ({}, None)
    width, height = (4, 3) if size.height >= 9 else (4, 1) if size.width > 11 else (3, 1)
    centre, margin = (size.width - width) // 2, 1 + size.width // 10
    places = {
        _NORTH: (centre, 0),
        _EAST: (size.width - width - margin, (size.height - height) // 2),
        _SOUTH: (centre, size.height - height),
        _WEST: (margin, (size.height - height) // 2),
    }
    sheet = _Sheet()
    for seat, (x, y) in places.items():
        if card := cards.get(seat):
            face = card.symbol + "✓" * (seat is winner)
            lines = [(" " * (width > 3) + face).ljust(width)]
            lines = [" " * width, *lines, " " * width] if height > 1 else lines
            sheet.put(x, y, *(_line(line, pen.face(card)) for line in lines))
        else:
            sheet.put(x + (width - 1) // 2, y + height // 2, _line(str(seat)))
    for y in range(size.height):
        sheet.put(size.width, y, [])
    cloth = Style.parse(f"{ON_FELT} on {FELT}")
    return [list(Segment.apply_style(line, cloth)) for line in sheet.lines()]


def _conditions(pen: Pen, scene: Scene) -> list[_Line]:
    dealer, vulnerability = scene.board.dealer, scene.board.vulnerability
    lines = [_line(f"{dealer.label} deals", pen.ink.muted)] if dealer else []
    if vulnerability:
        exposed = any(map(vulnerability.covers, SEATS))
        lines.append(_line(f"{vulnerability} vul", pen.ink.bad if exposed else pen.ink.muted))
    return lines


def _contract(pen: Pen, scene: Scene) -> list[_Line]:
    board, muted = scene.board, pen.ink.muted
    if not board.contract:
        return [_line(phrases.contract(board), muted)]
    by = f" by {board.declarer}" if board.declarer else ""
    lines = [_line(board.contract.symbol + by, "bold")]
    if board.tricks is not None and not scene.viewer:
        lines.append(_line(phrases.outcome(board.contract, board.tricks), muted))
        lines += [_line(f"NS {board.score_ns:+}", muted)] if board.score_ns is not None else []
    return lines


def _points(pen: Pen, scene: Scene, plan: _Plan) -> list[_Line]:
    """Round a compass, as on a hand record. With more room, each side's total."""
    if plan.spaced:
        sides = {s: p for s, p in scene.points.partnerships.items() if scene.seen >= set(s.seats)}
        totals = [_line(f"{side} {both.work:2}") for side, both in sides.items()]
        return [_line("Points", pen.ink.muted), *totals] if totals else []
    hands = {seat: hand for seat, hand in scene.points.hands.items() if seat in scene.seen}
    north, east, south, west = (str(hands[seat].work) if seat in hands else "?" for seat in SEATS)
    middle = _line(f"{west:>2}") + _line(" HCP ", pen.ink.muted) + _line(east)
    return [_line(f"   {north:>2}"), middle, _line(f"   {south:>2}")]


def _tricks_won(pen: Pen, scene: Scene) -> list[_Line]:
    if not (scene.play and scene.play.made):
        return []
    won = scene.play.position.tricks_won
    totals = (_line(f"{side} {won(side.seats[0]):2}") for side in Side)
    return [_line("Tricks", pen.ink.muted), *totals]
