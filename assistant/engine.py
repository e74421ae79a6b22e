"""The async facade: all that a front end may call.

Nothing slow runs on the event loop. NumPy and SQLite are imported on first use, so that a front
end starts at once.
"""

from __future__ import annotations

import asyncio
import datetime
import importlib
from collections.abc import AsyncGenerator, Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from assistant import display, evaluation, formats, questions
from assistant.advice.prediction_queue import PredictionQueue
from assistant.bridge import SEATS, Board, Card, Playthrough, Side
from assistant.human.systems import System, systems_of
from assistant.solver import SOLVER_SECONDS, Solution, SolverPool
from assistant.system import data_folder, interrupting

if TYPE_CHECKING:
    from assistant.advice.prediction import Prediction
    from assistant.advice.review import Review
    from assistant.advice.robot_table import Move, RobotTable
    from assistant.chat.server import Server
    from assistant.club.facade import Club
    from assistant.collusion.deep_look.results import Deepening, Explanation
    from assistant.collusion.reports import Agreements, Decision
    from assistant.demo import Demo
    from assistant.events import Method, Scoresheet
    from assistant.formats import Encoded, Notice, Skipped, Source, Upload
    from assistant.formats.guarded import GuardedReader
    from assistant.questions import Conversation, Question


_T = TypeVar("_T")
_ITEMS_AT_A_TIME = 64


@dataclass(frozen=True, slots=True)
class Contents:
    """What some sources hold."""

    boards: tuple[Board, ...]
    remarks: tuple[Skipped | Notice, ...]
    truncated: bool
    """Whether reading stopped at the limit, with more to come."""


class Engine:
    """Reads boards, analyses them and keeps clubs. Use it with `async with`.

    Leaving that stops its child processes. Whatever it can explain, it raises as a `KibitzError`.
    """

    def __init__(self, *, solvers: int | None = None) -> None:
        self._solvers = SolverPool(solvers)
        self._guarded: GuardedReader | None = None
        self._deepening = asyncio.Lock()
        self._predictions = PredictionQueue()
        # A running thread cannot be cancelled, but a queued job can: so leafing through boards
        # does not pile up looks that nobody is waiting for.
        self._explainers = ThreadPoolExecutor(2)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        self._predictions.close()
        await self._solvers.close()
        if self._guarded:
            await self._guarded.close()

    async def preload(self) -> None:
        """Import the nets and the club's code, which on the event loop would stall a front end."""
        await asyncio.to_thread(_import_slow_modules)

    # Reading and writing

    def stream(self, *sources: Source) -> AsyncGenerator[Board | Skipped | Notice]:
        """The boards of these sources as they are read, and a remark for whatever could not be.

        A `str` is typed text or a link, never a path. Cancelling stops the reading.
        """
        return _in_thread(formats.read(sources))

    def convert(self, *sources: Source, format: str) -> AsyncGenerator[str | Skipped | Notice]:
        """The text of these boards in a format, in pieces, with remarks between them.

        If the text lacks anything that the sources held, a last `Notice` says what.
        """
        return _in_thread(formats.converted(formats.read(sources), format))

    async def read(self, *sources: Source, limit: int | None = None) -> Contents:
        """All that `stream` gives, up to `limit` boards and as many remarks."""
        return await interrupting.in_thread(lambda: _contents(formats.read(sources), limit))

    @property
    def guarded(self) -> GuardedReader:
        """Reads what strangers send, in processes with limits on time, memory and results."""
        from assistant.formats.guarded import GuardedReader

        self._guarded = self._guarded or GuardedReader()
        return self._guarded

    async def read_guarded(self, *sources: str | Upload | Encoded, limit: int) -> Contents:
        """As `read`, but by the `guarded` reader."""
        return _contents(await self.guarded.readings(sources, limit), limit)

    async def interpret(
        self, typed: Source | Question, limit: int | None = None, *, is_reply: bool = False
    ) -> Contents | Question:
        """For a prompt that takes both boards and questions. Text with no cards is a question.

        So is one typed hand, if it `is_reply` to a question that Kibitz asked.
        """
        question = questions.Question(typed) if isinstance(typed, str) else typed
        if not isinstance(question, questions.Question):
            return await self.read(question, limit=limit)
        if await asyncio.to_thread(question.asks_something, is_reply):
            return question
        contents = await self.read(question.text, limit=limit)
        has_cards = any(board.deal.known for board in contents.boards)
        faulty_cards = not contents.boards and any(remark.place.line for remark in contents.remarks)
        return contents if has_cards or faulty_cards else question

    # Boards

    async def points(self, board: Board) -> evaluation.DealPoints:
        return evaluation.DealPoints.of(board.deal)

    async def predict(self, board: Board, *, model: str = "elman") -> Prediction:
        """The net's estimate of the double-dummy table, averaged over any unknown hands.

        Calls that wait at the same time are answered in batches, on several cores.
        """
        return await self._predictions.predict(board.deal, model)

    async def solve(self, board: Board, *, seconds: float = SOLVER_SECONDS) -> Solution:
        """The exact table and par. Unless the board says, North deals and nobody is vulnerable."""
        return await self._solvers.solve(board, seconds)

    async def card_values(self, play: Playthrough) -> dict[Card, int]:
        """Declarer's tricks after each legal card, with best play from then on. Best card first."""
        taken = await self._solvers.values(play.position)
        declaring = play.position.to_play.side is play.declarer.side
        best_first = sorted(taken, key=lambda card: -taken[card])
        return {card: taken[card] if declaring else 13 - taken[card] for card in best_first}

    async def reviews(self, board: Board, system: System | None = None) -> AsyncGenerator[Review]:
        """The cards that cost a trick at once, then again as each gets its verdict."""
        await self.preload()
        from assistant.advice.review import review_play

        systems = systems_of(board, system or System.EXPERTS)
        async with aclosing(review_play(board, systems, self._solvers)) as reviews:
            async for review in reviews:
                yield review

    async def robots_move(self, table: RobotTable) -> Move:
        """A robot's call or card for the hand on turn, after a moment's thought."""
        return await table.robots_move(self._solvers)

    def scoresheets(
        self, boards: Sequence[Board], method: Method | None = None
    ) -> AsyncGenerator[Scoresheet]:
        """The pairs against each other. Failing that, the travellers alone, then pairs against par.

        Raises `IncompleteError` if no board has a result.
        """
        from assistant.questions.scoresheets import scoresheets

        return scoresheets(boards, method, self._solvers)

    async def picture(self, board: Board) -> bytes:
        """The board's diagram, as a PNG file."""
        return await asyncio.to_thread(display.png_diagram, board)

    def conversation(
        self,
        boards: Sequence[Board] = (),
        *,
        seconds: float = questions.THINKING_SECONDS,
        layouts: int | None = None,
        seed: int = 0,
        system: System | None = None,
        masked: bool = False,
    ) -> Conversation:
        """Takes questions in plain words, starting at the first of these boards.

        A simulation deals `layouts` from `seed`, and the solver refines it for `seconds`. A side
        is taken to play `system` unless the record declares another. If `masked`, no answer quotes
        an explanation that could hold a name.
        """
        return questions.Conversation(
            self._solvers, seconds, layouts, seed, tuple(boards), system, masked
        )

    # Clubs

    def club(self, path: Path | None = None) -> Club:
        """The club kept in this file, or the user's own. Its first import makes the file."""
        from assistant.club.facade import Club
        from assistant.club.solving import Tier

        return Club(path or data_folder() / "club.db", Tier(self._solvers))

    def server(self, path: Path) -> Server:
        """What the bot remembers of one Discord server, kept in its club's file."""
        from assistant.chat.server import Server

        return Server(path)

    async def explain(
        self, board: Board, *, agreements: Mapping[Side, Agreements] | None = None
    ) -> Explanation:
        """The deep look at a board's contract bid, penalty doubles and opening lead.

        It needs only the hands of the pair concerned, and takes a few seconds. It holds
        suspicion, so show it only to those who may see that.
        """

        def explain() -> Explanation:
            from assistant.collusion.deep_look import explaining

            return explaining.explain(board, agreements or {})

        return await asyncio.get_running_loop().run_in_executor(self._explainers, explain)

    async def guesses(self, board: Board) -> list[Decision]:
        """Every player's, as `accuracy` weighs them: none unless the play could be evidence."""
        from assistant.collusion.accuracy.judging import Accuracy

        accuracy = await asyncio.to_thread(Accuracy.load)
        solved = await accuracy.solve([board], self._solvers)
        [made] = await asyncio.to_thread(accuracy.decisions, [board], solved, [SEATS])
        return made

    async def look_deeper(
        self,
        club: Club,
        *,
        boards: int | None = None,
        on_progress: Callable[[Deepening], object] | None = None,
    ) -> Deepening:
        """Store the deep look at up to so many of a club's boards, most suspicious pairs first.

        Without `boards`, `Club.solve` comes first. It waits while the solver has other work, and
        returns at once if another program is taking the deep look. Cancelling loses one board's
        work at most, and the next run goes on from there.
        """
        from assistant.club import deepening

        return await deepening.run(club, self._solvers, self._deepening, boards, on_progress)

    async def demo(
        self, folder: Path, *, seed: int = 0, today: datetime.date | None = None
    ) -> Demo:
        """Make up a club's season in a new or empty folder. One of its pairs cheats."""

        def write() -> tuple[Demo, list[Path]]:
            from assistant.demo import files

            return files.write_season(folder, seed, today or datetime.date.today())

        demo, sessions = await asyncio.to_thread(write)
        await self.club(demo.db).import_boards(*sessions, solve=False)  # the app does that
        return demo


@cache
def _import_slow_modules() -> None:
    from assistant.questions.answering import ANSWERERS, answerer_of

    for module in ("conversation", "prompts", "language.pasted", "language.understanding"):
        importlib.import_module(f"assistant.questions.{module}")
    for kind in ANSWERERS:
        answerer_of(kind)
    importlib.import_module("assistant.club.facade")


def _contents(readings: Iterable[Board | Skipped | Notice], limit: int | None) -> Contents:
    boards: list[Board] = []
    remarks: list[Skipped | Notice] = []
    for reading in readings:
        if len(boards if isinstance(reading, Board) else remarks) == limit:
            return Contents(tuple(boards), tuple(remarks), truncated=True)
        if isinstance(reading, Board):
            boards.append(reading)
        else:
            remarks.append(reading)
    return Contents(tuple(boards), tuple(remarks), truncated=False)


async def _in_thread(items: Iterator[_T]) -> AsyncGenerator[_T]:
    while batch := await interrupting.in_thread(lambda: list(islice(items, _ITEMS_AT_A_TIME))):
        for item in batch:
            yield item
