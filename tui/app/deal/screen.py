"""The open file's boards, and questions about them."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from assistant import Contents, KibitzError, formats, questions
from assistant.bridge import Board
from assistant.display import printable
from assistant.questions import Answer, Dealt
from tui.app.appearance import Pen
from tui.app.deal import advice, facts, solving
from tui.app.deal.view import BoardView
from tui.app.jobs import job
from tui.app.open_file import MOST_BOARDS, OpenFile
from tui.app.page import Page
from tui.app.widgets.panel import View, Words
from tui.app.widgets.question_bar import QuestionBar
from tui.sources import source_of

_BESIDE_THE_CARDS = 37  # columns, in a narrow terminal


class DealScreen(Page):
    TAB = "deal"
    AUTO_FOCUS = "#table"
    ABOUT = """The deal

        Open a file, or paste a BBO link or some cards at any time. Then step through the play
        with the arrows, or click a card to play it.

        Under each legal card is the contract’s result if that card is played and everyone is
        perfect afterwards: = makes, +1 an overtrick, -1 down one. The best cards are in bold.

        A card that cost a trick is an error if another was clearly better on the layouts that its
        player could not rule out. Otherwise it is bad luck.

        Tricks are for each declarer and strain. They are predicted at once, and exact a moment
        later. An alerted call ends in “!”.

        In advice, a bar is thick for as far as is sure, and thin for as far as it may reach."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "focus_question", show=False, key_display="/", tooltip="Ask a question"),
        Binding("l", "advise_lead", "Lead", tooltip="What to lead, seeing only that hand"),
        Binding("c", "advise_contract", "Contract", tooltip="The best contract"),
        Binding("w", "review", "What went wrong", tooltip="What went wrong in the play"),
        Binding("p", "points", show=False, tooltip="Every point count"),
        Binding("e", "edit", "Edit", tooltip="Edit this deal"),
        Binding("d", "type_deal", "New deal", tooltip="Type a new deal"),
        Binding(
            "escape", "close_answer", show=False, key_display="Esc", tooltip="Close the answer"
        ),
    ]
    MENU: ClassVar[dict[str, str]] = {
        "list_questions": "List the questions that Kibitz knows",
        "deal_practice": "Deal sixteen practice boards",
        "save": "Save the boards in a file, or this one as a picture",
        "copy_link": "Copy a BBO link to this board",
    }

    def __init__(self) -> None:
        super().__init__()
        self.view = BoardView()
        self._bar = QuestionBar(self._completions)

    def body(self) -> ComposeResult:
        yield self.view
        yield self._bar

    def on_mount(self) -> None:
        self.watch(self.app, "file", self._show_file)
        self.watch(self.app, "pen", self._hide_answer_when_masked, init=False)

    def on_screen_resume(self) -> None:
        if self.view.listing.place != self.kibitz.place:
            self._show_file()

    def _show_file(self) -> None:
        self.view.show(self.kibitz.file.boards, self.kibitz.place)
        self.action_close_answer()

    def _hide_answer_when_masked(self, before: Pen, now: Pen) -> None:
        if now.masked != before.masked:
            self.action_close_answer()

    @on(BoardView.Turned)
    def _note_place(self, event: BoardView.Turned) -> None:
        self.kibitz.place = event.place
        if self.view.has_class("answering"):
            self.action_close_answer()
        else:
            self._show_points_at_rest()

    @job("ask")
    async def _show_points_at_rest(self) -> None:
        await asyncio.sleep(solving.REST_SECONDS)
        self.action_close_answer()

    @on(BoardView.Reseated)
    def action_close_answer(self) -> None:
        self.workers.cancel_group(self, "ask")
        self.view.aside.caption("Points")
        self.view.aside.show(lambda _: facts.points(self.view.scene))
        self.view.remove_class("answering", "broad")
        if self.view.has_focus_within:
            self.view.table.focus()

    def action_advise_lead(self) -> None:
        self.view.action_go(0)
        self._ask("Lead advice", questions.WhatToLead())

    def action_advise_contract(self) -> None:
        self._ask("Best contract", questions.BestContract())

    def action_review(self) -> None:
        self._ask("What went wrong", questions.WhatWentWrong())

    def action_list_questions(self) -> None:
        self._ask("Help", questions.Help())

    def action_deal_practice(self) -> None:
        self._ask("Deal 16 boards", questions.Practice(count=16))

    def action_points(self) -> None:
        self.workers.cancel_group(self, "ask")
        self._put("Points", lambda _: facts.points(self.view.scene), broad=True)

    def action_focus_question(self) -> None:
        self._bar.line.focus()

    @on(QuestionBar.Left)
    def _leave_question(self) -> None:
        self.view.table.focus()

    @on(QuestionBar.Entered)
    @job("enter")
    async def _enter(self, event: QuestionBar.Entered) -> None:
        """What is refused stays in the bar, to be mended."""
        source = source_of(event.text)
        found = await self.kibitz.engine.interpret(source, MOST_BOARDS)
        if not isinstance(found, Contents):
            self._bar.remember(found)
            typed = printable(found.text.strip())
            self._ask(typed[:1].upper() + typed[1:], found)
        elif not self.kibitz.take(found, source):
            return
        self._bar.line.clear()
        self.view.table.focus()

    @job("ask")
    async def _ask(self, title: str, question: questions.Question | questions.Query) -> None:
        app, file, pen = self.kibitz, self.kibitz.file, self.kibitz.pen
        self._put(title, lambda pen: pen.muted("Thinking…"), final=False)
        self.view.aside.scroll_home(animate=False)
        await app.engine.preload()
        # Asked of the masked boards, so that no answer can name anybody.
        boards = await asyncio.to_thread(tuple, map(pen.board_to_ask_about, file.boards))
        conversation = app.engine.conversation()
        conversation.turn_to(boards, app.place, truncated=file.truncated)
        try:
            async with aclosing(conversation.answers(question)) as answers:
                async for answer in answers:
                    if isinstance(answer.result, Dealt):
                        app.tell(answer.headline)
                        app.show_file(OpenFile(answer.result.boards))
                        return
                    self._follow(conversation.place)
                    self._put_answer(title, answer)
        except KibitzError as error:
            refusal = Text(printable(str(error)))
            self._put(title, lambda _: refusal)

    def _follow(self, place: int) -> None:
        if place != self.kibitz.place:
            self.kibitz.place = place
            self.view.show(self.kibitz.file.boards, place)

    def _put_answer(self, title: str, answer: Answer) -> None:
        if answer.board:
            self.action_close_answer()
            return
        aside = self.view.aside
        self._put(
            title,
            lambda pen: advice.answer(pen, answer, aside.room),
            final=answer.final,
            broad=advice.width_of(answer) > _BESIDE_THE_CARDS,
        )

    def _put(self, title: Words, view: View, *, final: bool = True, broad: bool = False) -> None:
        self.view.aside.caption(title, "Esc closes" if final else "Working… Esc stops")
        self.view.aside.show(view)
        was_broad = self.view.has_class("broad")
        self.view.add_class("answering").set_class(broad, "broad")
        if self.view.has_focus_within and broad != was_broad and self.has_class("-narrow"):
            (self.view.aside if broad else self.view.table).focus()  # whichever is in view

    def _completions(self, typed: str) -> list[str]:
        names = () if self.kibitz.pen.masked else self.kibitz.file.names
        return questions.completions(typed, self.view.scene.board, names)

    def action_edit(self) -> None:
        self._open_editor(self.view.scene.board, self._replace_board)

    def action_type_deal(self) -> None:
        self._open_editor(None, lambda boards: self.kibitz.show_file(OpenFile(boards)))

    def _open_editor(self, board: Board | None, use: Callable[[tuple[Board, ...]], None]) -> None:
        from tui.app.deal.editor import Editor  # its text area is slow to import

        self.app.push_screen(Editor(board, use))

    def _replace_board(self, edited: tuple[Board, ...]) -> None:
        file, place = self.kibitz.file, self.kibitz.place
        boards = (*file.boards[:place], *edited, *file.boards[place + 1 :])
        self.kibitz.show_file(replace(file, boards=boards), place)

    def action_save(self) -> None:
        from tui.app.deal import saving  # its form is slow to import

        app = self.kibitz
        if app.file.reading:
            app.tell("The file is still being read. Save it in a moment.", "warning")
        else:
            self.ask_for(saving.form(app.engine, app.file, self.view.scene.board))

    def action_copy_link(self) -> None:
        link = "".join(formats.write([self.kibitz.pen.board(self.view.scene.board)], "link"))
        self.app.copy_to_clipboard(link.strip())
        self.kibitz.tell("The link is on the clipboard, if your terminal allows that.")
