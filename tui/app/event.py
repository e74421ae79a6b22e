"""The event screen: from the ranking to a pair's boards, to a traveller, to the deal."""

from __future__ import annotations

from contextlib import aclosing
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from assistant import KibitzError
from assistant.bridge import Side
from assistant.display import count, phrases
from assistant.events import Line, Method, PairResult, Placing, Scoresheet, Swing, Traveller
from tui.app.appearance import BAD, GOOD, PRIMARY, Appearance, muted
from tui.app.deal.diagram import diagram
from tui.app.deal.shown_board import ShownBoard
from tui.app.full_screen import FullScreen
from tui.app.jobs import job
from tui.app.state import OpenFile
from tui.app.widgets.listing import Column, Listing
from tui.app.widgets.panel import Panel

_BAR = 20
_NEEDS = "Rankings and travellers come from a session’s results, in PBN, USEBIO or BBO’s LIN."


class EventScreen(FullScreen[None]):
    TAB = "event"
    AUTO_FOCUS = "#ranking"
    ABOUT = """The event

        Pick a pair to see its boards, costliest first. Pick a board to see its traveller, and a
        line of that to open the deal as that table played it.

        Pairs are ranked by the form of scoring that the file names, or else by matchpoints. “=”
        marks a tie. If nobody changed direction, each direction has its own ranking.

        When each board was played at only one table, pairs are measured against par, in IMPs a
        board. In a match, team A began North-South in the open room."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "focus_list(1)", "Next list", key_display="→", tooltip="The next list"),
        Binding("left", "focus_list(-1)", show=False, key_display="←", tooltip="The list before"),
        Binding("b", "switch_boards", "All boards", tooltip="Every board, or the pair’s own"),
        Binding("s", "rescore", "Scoring", tooltip="Score by matchpoints, cross-IMPs or Butler"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._sheet: Scoresheet | None = None
        self._scored: OpenFile | None = None
        self._ranking = Listing[Placing](id="ranking")
        self._results = Listing[PairResult](id="results")
        self._every = Listing[Traveller](id="every")
        self._traveller = Listing[Line](id="traveller")
        self._cards = Panel(id="cards")

    def body(self) -> ComposeResult:
        yield Panel(id="empty")
        with Container(id="content"):
            yield from (self._ranking, self._results, self._every, self._traveller, self._cards)

    def on_mount(self) -> None:
        self.watch(self.state, "file", self.on_screen_resume, init=False)

    def on_screen_resume(self) -> None:
        if self.is_active and self._scored is not self.state.file:
            self._scored, self._sheet = self.state.file, None
            self.show_empty("Scoring…")
            if not self.state.file.reading:
                self._score(None)

    @job("score")
    async def _score(self, method: Method | None) -> None:
        file = self.state.file
        if file.truncated:
            about = f"Only its first {count(len(file.boards), 'board')} were read."
            self.show_empty("This file is too long to score", about, o="Open a file")
            return
        try:
            async with aclosing(self.state.engine.scoresheets(file.boards, method)) as sheets:
                async for sheet in sheets:
                    self._show(sheet)
        except KibitzError as error:
            if self._sheet:
                self._ranking.caption("No ranking")
                self._ranking.if_empty(str(error))
            else:
                self.show_empty("These boards have no results", _NEEDS, o="Open a file")

    def _show(self, sheet: Scoresheet) -> None:
        self._sheet, columns = sheet, _Columns(sheet)
        self._ranking.columns, self._results.columns = columns.ranking(), columns.results()
        self._every.columns, self._traveller.columns = columns.every_board(), columns.traveller()
        self._ranking.show(sheet.entries)
        self._ranking.if_empty("" if sheet.entries else "Working out par…")
        left_out = f"{count(sheet.event.left_out, 'result')} left out" * bool(sheet.event.left_out)
        self._ranking.caption(
            f"Ranking by {sheet.method}" if sheet.method else "Against par", left_out
        )
        self._every.show(sheet.event.travellers)
        team = sheet.match.teams[0] if sheet.match else ()
        self._every.caption(
            "Team A {}, team B {} IMPs".format(*sheet.match.imps) if sheet.match else "Every board",
            lambda appearance: f"A: {appearance.names(team[0].names)}" if team else "",
        )
        self.set_empty(False)
        self.set_class(bool(sheet.match) or not sheet.entries, "every")
        self._show_pair()
        if self.focused not in (self._ranking, self._boards, self._traveller):
            self._ranking.focus()

    @property
    def _boards(self) -> Listing[PairResult] | Listing[Traveller]:
        return self._every if self.has_class("every") else self._results

    @on(Listing.Moved, "#ranking")
    def _pair_moved(self) -> None:
        self.remove_class("every")
        self._show_pair()

    def _show_pair(self) -> None:
        if entry := self._ranking.row:
            self._results.show(entry.results)
            self._results.caption(partial(_pair_name, entry=entry), "Costliest first")
        self._show_traveller()

    @on(Listing.Moved, "#results, #every")
    def _show_traveller(self) -> None:
        if not (row := self._boards.row):
            return
        traveller = row.traveller if isinstance(row, PairResult) else row
        place = traveller.lines.index(row.line) if isinstance(row, PairResult) else 0
        self._traveller.show(traveller.lines, place)
        self._traveller.caption(
            lambda appearance: f"Traveller, board {appearance.number(traveller.board)}"
        )
        self._show_cards()

    @on(Listing.Moved, "#traveller")
    def _show_cards(self) -> None:
        cards, line = self._cards, self._traveller.row
        shown = line and ShownBoard.of(line.board)
        cards.caption(
            lambda appearance: phrases.title(appearance.board(line.board)) if line else ""
        )
        cards.show(lambda appearance: diagram(appearance, shown, cards.room) if shown else "")

    @on(Listing.Chosen)
    def _open(self, event: Listing.Chosen) -> None:
        if event.listing is self._ranking:
            self._pair_moved()
            self._boards.focus()
        elif line := self._traveller.row:
            boards = self.state.file.boards
            self.state.place = next(n for n, board in enumerate(boards) if board is line.board)
            self.app.switch_mode("deal")

    def action_focus_list(self, step: int) -> None:
        lists = (self._ranking, self._boards, self._traveller)
        now = next((place for place, each in enumerate(lists) if each.has_focus), 0)
        lists[(now + step) % len(lists)].focus()

    def action_switch_boards(self) -> None:
        if self._ranking.rows:
            self.toggle_class("every")
            self._boards.focus()
            self._show_traveller()

    def action_rescore(self) -> None:
        if self._sheet and self._sheet.method:
            methods = list(Method)
            self._score(methods[(methods.index(self._sheet.method) + 1) % len(methods)])
        else:
            self.state.tell("That needs named pairs, and boards played at two tables or more.")


@dataclass(frozen=True, slots=True)
class _Columns:
    """Of each listing on the screen."""

    sheet: Scoresheet

    def ranking(self) -> tuple[Column[Placing], ...]:
        rank = max((len(each.rank) for each in self.sheet.entries), default=0)
        averages = [each.average for each in self.sheet.entries] or [0]
        low, spread = min(averages), max(averages) - min(averages) or 1

        def bar(_: Appearance, entry: Placing) -> Text:
            return Text("■" * (1 + round((_BAR - 1) * (entry.average - low) / spread)), PRIMARY)

        return (
            Column("", lambda _, each: muted(each.rank), max(rank, 2)),
            Column("Pair", _pair_name),
            Column("Boards", lambda _, each: str(len(each.results)), 6, "right", needs=55),
            Column("", bar, _BAR, needs=70),
            Column(self._unit, lambda _, each: self._award(each.average, 2), 6, "right"),
        )

    def results(self) -> tuple[Column[PairResult], ...]:
        return (
            Column(
                "Bd", lambda appearance, each: appearance.number(each.traveller.board), 3, "right"
            ),
            Column("Sat", lambda _, each: muted(str(each.side)), 3, needs=34),
            Column("Contract", lambda _, each: phrases.contract(each.line.board)),
            Column("Lead", lambda _, each: phrases.cards(each.line.board.play[:1]), 4, needs=42),
            Column(
                "Against",
                lambda appearance, each: _pair(appearance, each.line, 1 - each.side),
                24,
                needs=64,
            ),
            Column("Score", lambda _, each: f"{each.line.scores[each.side]:+}", 5, "right"),
            Column(self._unit, lambda _, each: self._award(each.award, 1), 5, "right"),
        )

    def every_board(self) -> tuple[Column[Traveller], ...]:
        number = Column[Traveller](
            "Bd", lambda appearance, each: appearance.number(each.board), 3, "right"
        )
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
        def award(_: Appearance, line: Line) -> Text | str:
            return self._award(line.awards[Side.NS], 1) if line.awards and self.sheet.method else ""

        return (
            Column("North-South", lambda appearance, line: _pair(appearance, line, Side.NS)),
            Column("East-West", lambda appearance, line: _pair(appearance, line, Side.EW)),
            Column("Contract", lambda _, line: phrases.contract(line.board), 10),
            Column("Lead", lambda _, line: phrases.cards(line.board.play[:1]), 4),
            Column("NS", lambda _, line: f"{line.scores[Side.NS]:+}", 5, "right"),
            Column(self._unit if self.sheet.method else "", award, 5, "right"),
        )

    @property
    def _unit(self) -> str:
        return (self.sheet.method or Method.BUTLER).unit

    def _award(self, award: float, places: int) -> Text:
        pairs = self.sheet.method is Method.MATCHPOINTS
        lean = (award - 50) / 25 if pairs else award / 5
        style = GOOD if lean >= 1 else BAD if lean <= -1 else ""
        return Text(f"{award:{'' if pairs else '+z'}.{places}f}", style)


def _pair_name(appearance: Appearance, entry: Placing) -> str:
    return appearance.names(entry.names) or str(entry.direction)


def _pair(appearance: Appearance, line: Line, side: int) -> str:
    pair = line.pairs[side]
    return appearance.names(pair.names) if pair else "–"


def _contract(traveller: Traveller, place: int) -> str:
    return phrases.contract(traveller.lines[place].board) if traveller.lines else "–"
