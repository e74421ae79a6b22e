"""Boards to look through and play through. The deal screen and a pair's evidence both use it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.geometry import clamp
from textual.message import Message

from assistant import KibitzError
from assistant.bridge import DECK, Board, Deal, Playthrough, Seat
from assistant.display import count, phrases
from tui.app.appearance import Pen
from tui.app.deal import panels
from tui.app.deal.diagram import table
from tui.app.deal.shown_board import Scene
from tui.app.jobs import job, pause
from tui.app.state import UsesState
from tui.app.widgets.listing import Column, Listing
from tui.app.widgets.panel import Panel, ScrollPanel

_VIEWERS = (None, Seat.SOUTH, Seat.WEST, Seat.NORTH, Seat.EAST)


class _Column(Vertical):
    BLANK = True  # Textual then skips styling what its children cover anyway


class BoardView(UsesState, Horizontal):
    BLANK = True
    DEFAULT_CLASSES = "commanding"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "right",
            "forward",
            "Play",
            key_display="←→",
            tooltip="Play the marked card, or take one back",
        ),
        Binding("enter", "forward", show=False),
        Binding("left", "back", show=False),
        Binding("down", "pick(1)", "Card", key_display="↑↓", tooltip="Mark another card to try"),
        Binding("up", "pick(-1)", show=False),
        Binding("n", "next_slip", "Next error", tooltip="Go to the next card that cost a trick"),
        Binding("b", "resume", show=False, tooltip="Come back to the play as recorded"),
        Binding("home", "go(0)", show=False, tooltip="Go to the opening lead"),
        Binding("end", "go(52)", show=False, tooltip="Go to the end of the record"),
        Binding("pagedown", "turn(1)", "Board", key_display="PgDn", tooltip="Next board"),
        Binding("pageup", "turn(-1)", show=False, key_display="PgUp", tooltip="Previous board"),
        Binding("v", "change_seat", "Seat", tooltip="Hide hands: take the next seat’s view"),
    ]

    @dataclass
    class Turned(Message):
        place: int

    class Reseated(Message):
        """The hands in view have changed."""

    def __init__(self) -> None:
        super().__init__()
        self.scene = Scene.of(Board(deal=Deal()))
        self.marked_call: int | None = None
        self.listing = Listing[Board](id="boards", leaps=True)
        self.listing.can_focus = False
        self.table = Panel(lambda pen: pen.muted(" Opening…"), id="table")
        self.table.can_focus = True
        self._choices: Panel = Panel(
            lambda pen: panels.choices(pen, self.scene, self._choices.room), id="choices"
        )
        self._record = ScrollPanel(id="record")
        self._record.can_focus = False
        self._auction = ScrollPanel(id="auction")
        self._tricks = Panel(lambda pen: panels.tricks(pen, self.scene), id="tricks")
        self.aside = ScrollPanel(id="aside")

    def compose(self) -> ComposeResult:
        yield self.listing
        with _Column(id="centre"):
            yield from (self.table, self._choices, self._record)
        with _Column(id="side"):
            with _Column(id="facts"):
                yield from (self._auction, self._tricks)
            yield self.aside

    def show(self, boards: Sequence[Board], place: int = 0) -> None:
        self.listing.columns = _columns(max((len(b.number or "") for b in boards), default=0))
        self.listing.show(boards, place)
        self.listing.caption(count(len(boards), "board"))
        if self.listing.row != self.scene.board:
            self._set_board()

    def mark(self, *, call: int | None, card: int | None) -> None:
        """Point out one call, or go to just before one card."""
        self.marked_call = call
        self._draw_auction()
        self.action_go(card or 0)

    @on(Listing.Moved)
    def _turned(self) -> None:
        self._set_board()
        self.post_message(self.Turned(self.listing.place))

    def on_resize(self) -> None:
        if self.listing.rows:
            self._draw_play()

    def on_panel_clicked(self, event: Panel.Clicked) -> None:
        now, meaning = self.scene.play, event.meaning
        if now and "card" in meaning and DECK[meaning["card"]] in self.scene.choices:
            self._move(now.play(DECK[meaning["card"]]))
        elif now and "moment" in meaning:
            earlier = now.made - meaning["moment"]
            on_line = earlier >= 0 and not now.on_record
            self._move(now.back(earlier) if on_line else now.at(meaning["moment"]))

    def action_turn(self, boards: int) -> None:
        # Not by the listing's message, which would cost a frame of its own.
        before = self.listing.place
        self.listing.go_to(before + boards)
        if self.listing.place != before:
            self._turned()

    def action_forward(self) -> None:
        if self.scene.play and (card := self.scene.next_card):
            self._move(self.scene.play.play(card))

    def action_back(self) -> None:
        if self.scene.play:
            self._move(self.scene.play.back())

    def action_go(self, cards: int) -> None:
        if self.scene.play:
            self._move(self.scene.play.at(cards))

    def action_resume(self) -> None:
        if self.scene.play:
            self._move(self.scene.play.resumed())

    def action_pick(self, step: int) -> None:
        scene, choices = self.scene, self.scene.choices
        if choices:
            now = choices.index(scene.shown_card) if scene.shown_card in choices else min(-step, 0)
            scene.picked, scene.moved = choices[(now + step) % len(choices)], True
            self._draw_play()

    def action_change_seat(self) -> None:
        self.scene.viewer = _VIEWERS[(_VIEWERS.index(self.scene.viewer) + 1) % len(_VIEWERS)]
        self._draw_play()
        self._draw_tricks()
        self.post_message(self.Reseated())

    @job("review")
    async def action_next_slip(self) -> None:
        scene = self.scene
        if not (scene.play and scene.board.play):
            self.state.tell("This board has no record of the play to look through.")
            return
        await self._find_slips(paused=False)
        if not scene.slips:
            self.state.tell(scene.unvalued or "No card on this record cost a trick.")
            return
        reached = scene.play.followed if scene.moved else -1
        moments = [len(slip.before.played) for slip in scene.slips]
        self.action_go(next((each for each in moments if each > reached), moments[0]))
        # Error or bad luck takes seconds to tell, so it waits until somebody looks for an error.
        async with aclosing(self.state.engine.reviews(scene.board)) as reviews:
            async for review in reviews:
                known = zip(scene.slips, review.slips, strict=True)
                scene.slips = tuple(before if before.verdict else now for before, now in known)
                self._draw_slips()

    def _set_board(self) -> None:
        if not (board := self.listing.row):
            return
        self.scene, self.marked_call = Scene.of(board, self.scene.viewer), None
        self.table.show(lambda pen: table(pen, self.scene, self.table.room))
        self._draw_auction()
        self._draw_tricks()
        self._draw_play()
        self._solve()
        self._value(paused=True)
        self._review()

    def _move(self, to: Playthrough) -> None:
        scene = self.scene
        scene.play, scene.picked, scene.values, scene.moved = to, None, {}, True
        self._draw_play()
        self._value(paused=False)

    def _draw_auction(self) -> None:
        self._auction.caption("Auction")
        self._auction.show(
            lambda pen: panels.auction(pen, self.scene, self._auction.room, self.marked_call)
        )

    def _draw_tricks(self) -> None:
        self._tricks.caption(panels.tricks_title(self.scene))
        self._tricks.repaint()

    def _draw_play(self) -> None:
        scene = self.scene
        view = f" · {scene.viewer.label}’s view" if scene.viewer else ""
        self.table.caption(
            lambda pen: phrases.title(pen.board(scene.board)) + view,
            lambda pen: phrases.occasion(pen.board(scene.board)),
        )
        self.table.repaint()
        self._draw_slips()

    def _draw_slips(self) -> None:
        scene, record = self.scene, self._record
        self._choices.caption(panels.title(scene), panels.summary(scene))
        self._choices.repaint()
        record.caption("The play", "› led · underlined won · ✗ cost a trick" * bool(scene.play))
        if self.screen.has_class("-tall"):
            record.show(lambda pen: panels.record(pen, scene, record.room))

    async def _after_the_cards(self) -> None:
        """Loading the net or starting the solver would hold up their drawing."""
        await self.state.first_frame.wait()
        await self.wait_for_refresh()

    @job("solve")
    async def _solve(self) -> None:
        await self._after_the_cards()
        scene, engine = self.scene, self.state.engine
        try:
            scene.prediction = await engine.predict(scene.board)
            self._draw_tricks()
            await pause()
            scene.solution = await engine.solve(scene.board)
        except KibitzError as error:
            averaged = scene.prediction and scene.prediction.layouts > 1
            scene.unsolved = "Averaged over the unknown cards." if averaged else str(error)
        self._draw_tricks()

    @job("value")
    async def _value(self, *, paused: bool) -> None:
        await self.state.first_frame.wait()
        if (scene := self.scene).play:
            await pause(paused)
            try:
                scene.values, scene.unvalued = await self.state.engine.card_values(scene.play), ""
            except KibitzError as error:
                scene.unvalued = str(error)
            self._choices.repaint()
            if scene.moved and not scene.play.recorded:
                self.table.repaint()  # the best card is now the marked one

    @job("review")
    async def _review(self) -> None:
        await self._after_the_cards()
        await self._find_slips(paused=True)

    async def _find_slips(self, *, paused: bool) -> None:
        scene = self.scene
        if scene.play and scene.board.play and scene.slips is None:
            await pause(2 * paused)
            try:
                async with aclosing(self.state.engine.reviews(scene.board)) as reviews:
                    scene.slips = (await anext(reviews)).slips
            except KibitzError as error:
                scene.unvalued = str(error)
            self._draw_slips()


def _columns(digits: int) -> tuple[Column[Board], ...]:
    def number(pen: Pen, board: Board) -> Text:
        return pen.muted(phrases.number(pen.board(board)))

    return (
        Column("", number, clamp(digits, 2, 5), "right"),
        Column("", lambda _, board: phrases.contract(board)),
        Column("", _score, 5, "right", needs=20),
    )


def _score(pen: Pen, board: Board) -> Text:
    return pen.muted("" if board.score_ns is None else f"{board.score_ns:+}")
