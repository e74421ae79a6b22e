"""One board at a time: its cards, auction, points and tricks."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TypeVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup, VerticalGroup, VerticalScroll
from textual.widgets import OptionList, Static

from assistant import Engine, KibitzError, phrases
from assistant.bridge import Board
from tui.views import analysis, deal

_T = TypeVar("_T")


class DealPane(Horizontal):
    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self._engine = engine
        self.boards: tuple[Board, ...] = ()

    def compose(self) -> ComposeResult:
        yield OptionList(markup=False, compact=True)
        with VerticalScroll():
            yield Static(id="heading")
            with HorizontalGroup():
                yield Static(id="diagram")
                with VerticalGroup():
                    yield Static(id="predicted")
                    yield Static(id="exact")
            with HorizontalGroup():
                yield Static(id="guidance")
                yield Static(id="auction")
            yield Static(id="measures")

    @property
    def place(self) -> int:
        return self.query_one(OptionList).highlighted or 0

    def show(self, boards: tuple[Board, ...], place: int = 0) -> None:
        self.boards = boards
        listing = self.query_one(OptionList)
        listing.set_options(
            f"{phrases.number(board):>4}  {phrases.contract(board)}" for board in boards
        )
        listing.highlighted = place

    def turn(self, step: int) -> None:
        if self.boards:
            self.query_one(OptionList).highlighted = (self.place + step) % len(self.boards)

    def on_option_list_option_highlighted(self) -> None:
        self._analyse(self.place)

    @work(exclusive=True)
    async def _analyse(self, place: int) -> None:
        board = self.boards[place]
        points = await self._engine.points(board)
        heading = deal.heading(board)
        if len(self.boards) > 1:
            heading.append(f" · {place + 1:,} of {len(self.boards):,}", "dim")
        self._put("diagram", deal.diagram(board, points))
        self._put("heading", heading)
        self._put("guidance", Group(deal.outcome(board), analysis.guidance(points)))
        self._put("measures", analysis.measures(points) if points.hands else "")
        self._put("auction", deal.auction(board.auction) if board.auction else "")
        self._put("predicted", _awaited("Predicting…"))
        self._put("exact", _awaited("Solving…"))
        await self._answer("predicted", self._engine.predict(board), analysis.predicted)
        await self._answer("exact", self._engine.solve(board), lambda s: analysis.solved(s, board))

    async def _answer(
        self, panel: str, answer: Awaitable[_T], view: Callable[[_T], RenderableType]
    ) -> None:
        try:
            self._put(panel, view(await answer))
        except KibitzError as error:
            self._put(panel, Text(f"No {panel} tricks. {error}", "dim"))

    def _put(self, panel: str, content: RenderableType) -> None:
        self.query_one(f"#{panel}", Static).update(content)


def _awaited(note: str) -> Text:
    """As tall as the table that will replace it, so that nothing jumps."""
    return Text(note + "\n" * 4, "dim")
