"""Where the hands are in typed text: along a line, or down the columns of a diagram."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from assistant.bridge import Seat
from assistant.formats.typed.lines import Cell, Label, Span, cells_along, hands_along, labels_in
from assistant.formats.typed.spelling import Written, blanked, ranks_of, touches_word


@dataclass(slots=True)
class Placed:
    """A hand, and where it was written."""

    line: int
    column: int
    holdings: list[str] = field(default_factory=lambda: [""] * 4)
    seat: Seat | None = None
    by_o: bool = False
    """Seated by an O taken as East, and so opposite `seat` if the O is French."""
    role: str | None = None
    """Seated as "partner" or "dummy", and so only for now."""

    @property
    def written(self) -> Written:
        return tuple(self.holdings)

    @property
    def size(self) -> int:
        return sum(len(ranks_of(holding)) for holding in self.holdings)


@dataclass(slots=True)
class _Piece:
    """Part of a line, from one label to the next."""

    label: Label | None
    hands: list[Span]
    cells: list[Cell]

    @property
    def cards(self) -> list[Span | Cell]:
        return [*self.hands, *self.cells]


class Arrangement:
    """Fed a line at a time. `bands` are the hands that stand side by side, from top to bottom."""

    def __init__(self) -> None:
        self.bands: list[list[Placed]] = []
        self.unused: list[tuple[int, str]] = []
        """Labels that no hand followed and rows that made no hand, each with its line."""
        self._labels: list[Label] = []
        self._rows: list[tuple[int, str, list[Cell]]] = []

    def add(self, number: int, line: str) -> str:
        """Take the line's labels and cards, and return it with them blanked out."""
        pieces = list(_pieces(number, line))
        rest = _keep_labels(line, pieces)
        cells: list[Cell] = []
        labels: list[Label] = []
        for piece in pieces:
            labels += [piece.label] if piece.label else []
            cells += piece.cells
            if piece.hands:
                self._close()
                self._labels += labels
                self._place([Placed(number, hand.start, hand.holdings) for hand in piece.hands])
                labels = []
        if labels or (cells and self._starts_band(cells)):
            self._close()
        self._labels += labels
        if cells:
            self._rows.append((number, line[cells[0].start : cells[-1].end], cells))
        return rest

    def column_heads(self) -> list[Label]:
        """Give up the last row of labels, since calls have followed it and not cards."""
        heads = [label for label in self._labels if label.line == self._labels[-1].line]
        if len(heads) < 2 or len(self._rows) > 2:
            return []
        del self._labels[-len(heads) :]
        self._rows = [row for row in self._rows if row[1].strip("- ")]
        return heads

    def finish(self) -> None:
        self._close()
        hands = [band[0] for band in self.bands if len(band) == 1]
        labelled = [hand.seat is not None for hand in hands]
        is_last = len(self._labels) == 1 and len(hands) == len(self.bands)
        if is_last and labelled == [False] + [True] * (len(hands) - 1):  # each is under its hand
            below = [(hand.seat, hand.by_o, hand.role) for hand in hands[1:]]
            below += [(label.seat, label.is_o, label.role) for label in self._labels]
            for hand, seating in zip(hands, below, strict=True):
                hand.seat, hand.by_o, hand.role = seating
        else:
            self._give_up(self._labels)
        self._labels = []

    def _starts_band(self, cells: list[Cell]) -> bool:
        last = self._rows[-1][2][0].suit if self._rows else None
        suit = cells[0].suit
        return len(self._rows) == 4 or (suit is not None and last is not None and suit <= last)

    def _close(self) -> None:
        """Finish the hands whose rows have been gathered."""
        rows, self._rows = self._rows, []
        if len(rows) <= 2:  # stray numbers, or a suit named in a sentence
            self.unused += [(number, text) for number, text, _ in rows]
            return
        hands = [Placed(rows[0][0], cell.start) for cell in max((c for *_, c in rows), key=len)]
        for position, (*_, cells) in enumerate(rows):
            for at, cell in enumerate(cells):
                nearest = min(hands, key=lambda hand: abs(hand.column - cell.start))
                hand = hands[at] if len(cells) == len(hands) else nearest
                hand.holdings[position if cell.suit is None else cell.suit] += cell.ranks
        self._place(hands)

    def _place(self, hands: list[Placed]) -> None:
        labels, self._labels = self._labels, []
        self._give_up(labels[: -len(hands)])
        if len(labels) == 1 and not labels[0].role:  # as in PBN, the other hands follow clockwise
            first = labels[0]
            labels = [dataclasses.replace(first, seat=first.seat.after(n)) for n in range(4)]
            del labels[len(hands) :]
        for hand, label in zip(hands, labels[-len(hands) :], strict=False):
            hand.seat, hand.by_o, hand.role = label.seat, label.is_o, label.role
        if self.bands and self.bands[-1][0].line == hands[0].line:
            self.bands[-1] += hands
        else:
            self.bands.append(hands)

    def _give_up(self, labels: list[Label]) -> None:
        self.unused += [(label.line, label.text) for label in labels]


def _pieces(number: int, line: str) -> Iterator[_Piece]:
    labels = labels_in(number, line)
    ends = [label.start for label in labels] + [len(line)]
    for label, end in zip([None, *labels], ends, strict=True):
        text = blanked(line[:end], 0, label.end if label else 0)
        hands = hands_along(text)
        yield _Piece(label, hands, [] if hands else cells_along(text))


def _keep_labels(line: str, pieces: list[_Piece]) -> str:
    """Drop the labels that are words of a sentence. Returns the line without all that is kept."""
    rest = line
    for piece in pieces:
        for cards in piece.cards:
            rest = blanked(rest, cards.start, cards.end)
    words = rest
    for named in filter(None, (piece.label for piece in pieces)):
        words = blanked(words, named.start, named.end)
    trailing = _trail(words, pieces)
    for piece in pieces:
        if not (label := piece.label):
            continue
        if trailing:
            kept = True
        elif piece.cards:
            kept = not re.search(r"\w", words[label.end : piece.cards[0].start].split("  ")[0])
        else:
            kept = not touches_word(words, label.start, label.end)
            kept = kept and not re.match(r"[-/]\w", line[label.end :])
        if kept:
            shown = label.aside.rjust(len(label.text))
            rest = rest[: label.start] + shown + rest[label.end :]
        else:
            piece.label = None
    return rest


def _trail(words: str, pieces: list[_Piece]) -> bool:
    """If each label stands after its hand, move it to that hand's piece."""
    pairs = list(zip(pieces, (piece.label for piece in pieces[1:]), strict=False))
    last = pieces[-1].label
    if not last or (pieces[-1].cards and not last.is_bracketed):
        return False
    for piece, label in pairs:
        if not label or len(piece.hands) != 1 or label.text.endswith(":"):
            return False
        if re.search(r"\w", words[piece.hands[0].end : label.start]):
            return False
        if not label.is_bracketed and touches_word(words, label.start, label.end):
            return False
    for piece, label in pairs:
        piece.label = label
    pieces[-1].label = None
    return True
