"""The boards that a request is about, and showing what the engine says of them."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import dataclass, field

import discord
from discord.utils import utcnow

from assistant import IncompleteError, Skipped, SolverError
from assistant.bridge import Playthrough
from assistant.chat import Bookmark, SavedBoards
from assistant.display import count, phrases
from assistant.questions import Conversation, Dealt, Query, Show
from bots import failures, uploads
from bots.failures import RefusalError
from bots.gate import Desk
from bots.markup import clip, plain
from bots.request import Visit
from bots.views import answers, boards as view

MOST_BOARDS = 1000
LARGEST_UPLOAD_MIB = 10
_TAKE_NOTE = "Take note"


@dataclass
class Topic:
    desk: Desk
    visit: Visit
    conversation: Conversation
    wallet: SavedBoards | None = None
    remarks: list[str] = field(default_factory=list)
    _channel_is_at: Bookmark | None = None

    @classmethod
    async def of(
        cls,
        desk: Desk,
        visit: Visit,
        cards: str | None = None,
        file: discord.Attachment | None = None,
        number: str | None = None,
        encoding: str | None = None,
    ) -> Topic:
        """The boards given, or else the channel's, turned to this number if there is one."""
        if cards and file:
            raise RefusalError("Give me cards or a file, not both.")
        if encoding and not file:
            raise RefusalError("An encoding is for a file. Attach the file again, with it.")
        topic = cls(desk, visit, desk.conversation())
        if cards or file:
            await topic.read([cards] if cards else [], [file] if file else [], encoding)
        elif current := await visit.server.wallets.current(visit.interaction.channel_id or 0):
            topic.wallet, place = current
            topic.conversation.turn_to(topic.wallet.boards, place, truncated=topic.wallet.truncated)
            topic._channel_is_at = Bookmark(topic.wallet.key, place)
        if number:
            await topic.conversation.ask(Show(number=number.strip()))
        return topic

    async def read(
        self, texts: Sequence[str], files: Sequence[discord.Attachment], encoding: str | None = None
    ) -> None:
        sent = await uploads.download(files, LARGEST_UPLOAD_MIB, encoding)
        contents = await self.desk.engine.read_guarded(*sent, *texts, limit=MOST_BOARDS)
        if not contents.boards:
            # A notice, such as of the encoding, is not why there are none.
            reasons = sorted(contents.remarks, key=lambda each: not isinstance(each, Skipped))
            raise RefusalError(uploads.shown(reasons[0], 600) if reasons else "I found no boards.")
        remarks = sorted(contents.remarks, key=uploads.is_about_encoding, reverse=True)
        self.remarks = [*map(uploads.shown, remarks)]
        if contents.truncated:
            self.remarks.insert(0, f"I read only the first {count(len(contents.boards), 'board')}.")
        self.conversation.turn_to(contents.boards, truncated=contents.truncated)
        keep = self.visit.server.wallets.keep
        self.wallet = await keep(contents.boards, utcnow(), truncated=contents.truncated)

    async def answer(self, question: str | Query) -> None:
        """Show the first answer and the last: every edit counts against a rate limit."""
        shown = False
        async with aclosing(self.conversation.answers(question)) as stream:
            async for answer in stream:
                if answer.board:
                    is_new = isinstance(answer.result, Dealt)
                    await self.show_board(plain(answer.headline) if is_new else "")
                elif answer.final or not shown:
                    page = await self._page() if self.conversation.boards else None
                    title = clip(phrases.title(page.board), 60) if page else ""
                    about = f"This channel is on: {title}" if title else ""
                    lone = page.board.warnings if page and page.boards == 1 else ()
                    notes = [(_TAKE_NOTE, _notes(lone, self.remarks)[:3])]
                    await self.visit.show(await answers.reply(answer, about, notes))
                    shown = True

    async def show_board(self, heading: str = "", *, exact: bool = True) -> None:
        page = await self._page()
        await show_page(self.desk, self.visit, page, heading, self.remarks, exact=exact)

    async def _page(self) -> view.Page:
        """Keep the boards, and make the current one the channel's."""
        board, boards = self.conversation.board, self.conversation.boards
        wallets = self.visit.server.wallets
        if not (self.wallet and self.wallet.boards == boards):
            self.wallet = await wallets.keep(boards, utcnow())
        bookmark = Bookmark(self.wallet.key, self.conversation.place)
        # Only a move is recorded, lest a slow answer undo another member's newer deal.
        if bookmark != self._channel_is_at:
            await turn_channel_to(self.visit, bookmark)
            self._channel_is_at = bookmark
        return view.Page(board, bookmark, len(boards))


def _notes(warnings: Sequence[str], remarks: Sequence[str]) -> list[str]:
    """A board's many warnings never crowd out the chief remark on its file."""
    return [*remarks[:1], *(plain(warning, 150) for warning in warnings), *remarks[1:]]


async def turn_channel_to(visit: Visit, bookmark: Bookmark) -> None:
    """Unless the rest of the channel cannot see the board."""
    if not visit.private and visit.interaction.channel_id:
        await visit.server.wallets.turn_to(visit.interaction.channel_id, bookmark)


async def show_page(
    desk: Desk,
    visit: Visit,
    page: view.Page,
    heading: str = "",
    remarks: Sequence[str] = (),
    *,
    exact: bool = True,
) -> None:
    """Before the lead, the prediction and then the exact table. After it, each card's value."""
    board, engine = page.board, desk.engine
    if page.cards and (play := Playthrough.of(board)):
        await _show_play(desk, visit, page, play.at(page.cards))
        return
    picture = await view.picture(board)
    lines = [heading, *phrases.guidance(await engine.points(board))]
    warnings = _notes(board.warnings, remarks)

    async def show(tricks: view.Section) -> None:
        await visit.show(page.reply(picture, lines, [tricks, (_TAKE_NOTE, warnings)]))

    try:
        prediction = await engine.predict(board)
    except IncompleteError as error:
        await show(("No tricks", [plain(error)]))
        return
    exact = exact and board.deal.is_complete
    await show(view.predicted(prediction, "The exact table is on its way…" * exact))
    if exact:
        try:
            tricks = view.solved(await engine.solve(board), prediction, board)
        except SolverError as error:
            tricks = view.predicted(prediction, failures.of_solver(error, visit.guild_id))
        await show(tricks)


async def _show_play(desk: Desk, visit: Visit, page: view.Page, play: Playthrough) -> None:
    sections = []
    if not play.is_over:
        try:
            sections.append(view.card_values(play, await desk.engine.card_values(play)))
        except SolverError as error:
            sections.append(("No card values", [failures.of_solver(error, visit.guild_id)]))
    ended = "" if play.recorded else "The record of the play ends here."
    await visit.show(page.reply(await view.picture(page.board, play.position), [ended], sections))
