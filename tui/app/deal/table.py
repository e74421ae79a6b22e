"""The four hands round the table, with the trick between them."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

from rich.text import Text
from textual.geometry import Size

from assistant import phrases
from assistant.bridge import SEATS, SUITS, Card, Seat, Side, Suit
from tui.app.deal.scene import Scene
from tui.app.pen import Pen
from tui.app.themes import FELT, ON_FELT
from tui.app.widgets.panel import clickable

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


class _Sheet:
    """Text placed by column and line. What would overlap is pushed to the right."""

    def __init__(self) -> None:
        self._lines: dict[int, list[tuple[int, Text]]] = defaultdict(list)

    def put(self, x: int, y: int, *lines: Text) -> None:
        for down, line in enumerate(lines):
            self._lines[y + down].append((x, line))

    def text(self, left: int, top: int) -> Text:
        lines = [Text() for _ in range(top + max(self._lines) + 1)]
        for y, pieces in self._lines.items():
            for x, piece in sorted(pieces, key=lambda placed: placed[0]):
                line = lines[top + y]
                line.append(" " * (left + x - line.cell_len)).append_text(piece)
        return Text("\n", no_wrap=True, overflow="crop").join(lines)


def table(pen: Pen, scene: Scene, room: Size) -> Text:
    fitting = (p for p in _PLANS if p.size.width + 2 <= room.width and p.size.height <= room.height)
    plan, sheet = next(fitting, _PLANS[-1]), _Sheet()
    felt_x, felt_y = plan.hand_width + plan.gap.width, 5 + plan.gap.height
    east, south = plan.size.width - plan.hand_width, plan.size.height - 5
    middle, inset = (plan.size.height - 5) // 2, felt_x + max(0, plan.felt.width - 15) // 2
    places = {_NORTH: (inset, 0), _EAST: (east, middle), _SOUTH: (inset, south), _WEST: (0, middle)}
    for seat, (x, y) in places.items():
        sheet.put(x, y, *_hand(pen, scene, seat, plan))
    sheet.put(felt_x, felt_y, *_felt(pen, scene, plan.felt))
    sheet.put(0, 0, *_conditions(pen, scene))
    sheet.put(east + 2 * (not plan.spaced), 0, *_contract(pen, scene))
    sheet.put(0, south + 2, *_points(pen, scene, plan))
    sheet.put(east + 2 * (not plan.spaced), south + 2, *_tricks_won(pen, scene))
    spare = room - plan.size
    return sheet.text(spare.width // 2, spare.height // 2)


def _hand(pen: Pen, scene: Scene, seat: Seat, plan: _Plan) -> list[Text]:
    hand, seen = scene.hands[seat], seat in scene.seen
    on_turn = scene.play and not scene.play.is_over and scene.play.position.to_play is seat
    name = phrases.player(pen.board(scene.board), seat)
    label = Text(f"{seat} {name}" if name and name != seat.label else seat.label, "bold")
    counted = plan.spaced and seen and seat in scene.points.hands
    after = pen.muted(f" {scene.points.hands[seat].work}" if counted else "")
    if on_turn:
        label.stylize(pen.ink.accent)
        after.append(" ◂", pen.ink.accent)
    width = plan.hand_width - (seat is _SOUTH)  # its line may end in East's clubs
    label.truncate(width - after.cell_len, overflow="ellipsis")
    label = Text.assemble(label, after)
    if hand is None or not seen:
        return [label, pen.muted("unknown" if hand is None else "hidden")]
    holdings = ([card for card in hand if card.suit is suit] for suit in SUITS)
    return [
        label,
        *(_holding(pen, scene, *each, plan) for each in zip(SUITS, holdings, strict=True)),
    ]


def _holding(pen: Pen, scene: Scene, suit: Suit, cards: list[Card], plan: _Plan) -> Text:
    gap = " " if plan.spaced and 2 * len(cards) < plan.hand_width else ""
    shown = scene.shown_card if scene.moved else None
    ranks = (clickable(Text(c.rank, pen.highlight * (c == shown)), card=int(c)) for c in cards)
    return Text.assemble(f"{suit.symbol} ", Text(gap).join(ranks) if cards else pen.muted("–"))


def _felt(pen: Pen, scene: Scene, size: Size) -> list[Text]:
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
            sheet.put(x, y, *(pen.face(card, line) for line in lines))
        else:
            sheet.put(x + (width - 1) // 2, y + height // 2, Text(str(seat)))
    for y in range(size.height):
        sheet.put(size.width, y, Text())
    return [
        Text.assemble(line, style=f"{ON_FELT} on {FELT}") for line in sheet.text(0, 0).split("\n")
    ]


def _conditions(pen: Pen, scene: Scene) -> list[Text]:
    dealer, vulnerability = scene.board.dealer, scene.board.vulnerability
    lines = [pen.muted(f"{dealer.label} deals")] if dealer else []
    if vulnerability:
        exposed = any(map(vulnerability.covers, SEATS))
        lines.append(Text(f"{vulnerability} vul", pen.ink.bad if exposed else pen.ink.muted))
    return lines


def _contract(pen: Pen, scene: Scene) -> list[Text]:
    board = scene.board
    if not board.contract:
        return [pen.muted(phrases.contract(board))]
    lines = [
        Text(board.contract.symbol + (f" by {board.declarer}" if board.declarer else ""), "bold")
    ]
    if board.tricks is not None and not scene.viewer:
        lines.append(pen.muted(phrases.outcome(board.contract, board.tricks)))
        lines += [pen.muted(f"NS {board.score_ns:+}")] if board.score_ns is not None else []
    return lines


def _points(pen: Pen, scene: Scene, plan: _Plan) -> list[Text]:
    """Round a compass, as on a hand record. With more room, each side's total."""
    if plan.spaced:
        sides = {s: p for s, p in scene.points.partnerships.items() if scene.seen >= set(s.seats)}
        totals = [Text(f"{side} {both.work:2}") for side, both in sides.items()]
        return [pen.muted("Points"), *totals] if totals else []
    hands = {seat: hand for seat, hand in scene.points.hands.items() if seat in scene.seen}
    north, east, south, west = (str(hands[seat].work) if seat in hands else "?" for seat in SEATS)
    middle = Text.assemble(f"{west:>2}", pen.muted(" HCP "), east)
    return [Text(f"   {north:>2}"), middle, Text(f"   {south:>2}")]


def _tricks_won(pen: Pen, scene: Scene) -> list[Text]:
    if not (scene.play and scene.play.made):
        return []
    won = scene.play.position.tricks_won
    return [pen.muted("Tricks"), *(Text(f"{side} {won(side.seats[0]):2}") for side in Side)]
