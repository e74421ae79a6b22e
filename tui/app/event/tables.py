"""The columns of the event screen's tables."""

from __future__ import annotations

from dataclasses import dataclass

from rich.text import Text

from assistant.bridge import Side
from assistant.display import phrases
from assistant.events import Line, Method, PairResult, Placing, Scoresheet, Swing, Traveller
from tui.app.appearance import Pen
from tui.app.widgets.listing import Column

_BAR = 20


@dataclass(frozen=True, slots=True)
class Tables:
    sheet: Scoresheet

    def ranking(self) -> tuple[Column[Placing], ...]:
        rank = max((len(each.rank) for each in self.sheet.entries), default=0)
        averages = [each.average for each in self.sheet.entries] or [0]
        low, spread = min(averages), max(averages) - min(averages) or 1

        def bar(pen: Pen, entry: Placing) -> Text:
            return Text(
                "■" * (1 + round((_BAR - 1) * (entry.average - low) / spread)), pen.ink.primary
            )

        return (
            Column("", lambda pen, each: pen.muted(each.rank), max(rank, 2)),
            Column("Pair", pair_name),
            Column("Boards", lambda _, each: str(len(each.results)), 6, "right", needs=55),
            Column("", bar, _BAR, needs=70),
            Column(self._unit, lambda pen, each: self._award(pen, each.average, 2), 6, "right"),
        )

    def results(self) -> tuple[Column[PairResult], ...]:
        return (
            Column("Bd", lambda pen, each: _number(pen, each.traveller), 3, "right"),
            Column("Sat", lambda pen, each: pen.muted(str(each.side)), 3, needs=34),
            Column("Contract", lambda _, each: phrases.contract(each.line.board)),
            Column("Lead", lambda _, each: phrases.cards(each.line.board.play[:1]), 4, needs=42),
            Column("Against", lambda pen, each: _pair(pen, each.line, 1 - each.side), 24, needs=64),
            Column("Score", lambda _, each: f"{each.line.scores[each.side]:+}", 5, "right"),
            Column(self._unit, lambda pen, each: self._award(pen, each.award, 1), 5, "right"),
        )

    def every_board(self) -> tuple[Column[Traveller], ...]:
        number = Column[Traveller]("Bd", _number, 3, "right")
        if not self.sheet.match:
            return (
                number,
                Column("Best for NS", lambda _, each: _contract(each, 0)),
                Column("Best for EW", lambda _, each: _contract(each, -1)),
                Column("Tables", lambda _, each: str(len(each.lines)), 6, "right", needs=40),
            )
        swings = {id(swing.open_room): swing for swing in self.sheet.match.swings}

        def swing_of(traveller: Traveller) -> Swing | None:
            return next(
                (swings[id(x.board)] for x in traveller.lines if id(x.board) in swings), None
            )

        def room(traveller: Traveller, closed: bool) -> str:
            swing = swing_of(traveller)
            return (
                phrases.contract(swing.closed_room if closed else swing.open_room) if swing else ""
            )

        def won(traveller: Traveller, sign: int) -> str:
            swing = swing_of(traveller)
            return str(sign * swing.imps) if swing and sign * swing.imps > 0 else ""

        return (
            number,
            Column("Open", lambda _, each: room(each, False)),
            Column("Closed", lambda _, each: room(each, True)),
            Column("A", lambda _, each: won(each, 1), 2, "right"),
            Column("B", lambda _, each: won(each, -1), 2, "right"),
        )

    def traveller(self) -> tuple[Column[Line], ...]:
        def award(pen: Pen, line: Line) -> Text | str:
            return (
                self._award(pen, line.awards[Side.NS], 1)
                if line.awards and self.sheet.method
                else ""
            )

        return (
            Column("North-South", lambda pen, line: _pair(pen, line, Side.NS)),
            Column("East-West", lambda pen, line: _pair(pen, line, Side.EW)),
            Column("Contract", lambda _, line: phrases.contract(line.board), 10),
            Column("Lead", lambda _, line: phrases.cards(line.board.play[:1]), 4),
            Column("NS", lambda _, line: f"{line.scores[Side.NS]:+}", 5, "right"),
            Column(self._unit if self.sheet.method else "", award, 5, "right"),
        )

    @property
    def _unit(self) -> str:
        return (self.sheet.method or Method.BUTLER).unit

    def _award(self, pen: Pen, award: float, places: int) -> Text:
        pairs = self.sheet.method is Method.MATCHPOINTS
        lean = (award - 50) / 25 if pairs else award / 5
        ink = pen.ink.good if lean >= 1 else pen.ink.bad if lean <= -1 else ""
        return Text(f"{award:{'' if pairs else '+z'}.{places}f}", ink)


def pair_name(pen: Pen, entry: Placing) -> str:
    return pen.names(entry.names) or str(entry.direction)


def _pair(pen: Pen, line: Line, side: int) -> str:
    pair = line.pairs[side]
    return pen.names(pair.names) if pair else "–"


def _number(pen: Pen, traveller: Traveller) -> Text:
    return pen.muted(phrases.number(pen.board(traveller.board)))


def _contract(traveller: Traveller, place: int) -> str:
    return phrases.contract(traveller.lines[place].board) if traveller.lines else "–"
