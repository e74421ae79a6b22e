"""The commands that put questions: ask, lead, deal and diagram."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import AsyncGenerator, Iterator, Sequence
from typing import TYPE_CHECKING

import click

from assistant import Engine, KibitzError
from assistant.bridge import Board
from assistant.engine import THINKING_SECONDS
from assistant.questions.answer import Answer
from tui.cli import records
from tui.cli.arguments import TAKES_HANDS, json_option, standard_input, with_engine
from tui.cli.reporting import emit, live, read_line, show, warn
from tui.sources import source_of
from tui.views import answers, deal

if TYPE_CHECKING:
    from assistant.questions.conversation import Conversation

seconds_option = click.option(
    "--seconds",
    type=click.FloatRange(0, 86_400),
    default=THINKING_SECONDS,
    show_default=True,
    help="How long the solver may refine a simulation. 0 leaves it to the nets.",
)
layouts_option = click.option(
    "--layouts", type=click.IntRange(10, 20_000), help="How many a simulation deals."
)
seed_option = click.option("--seed", type=click.IntRange(0), default=0, help="For its dealing.")


@click.command(context_settings=TAKES_HANDS)
@click.argument("words", metavar="[SOURCE]... [QUESTION]...", nargs=-1)
@seconds_option
@layouts_option
@seed_option
@json_option
@with_engine
async def ask(
    engine: Engine,
    words: tuple[str, ...],
    seconds: float,
    layouts: int | None,
    seed: int,
    as_json: bool,
) -> None:
    """Answer questions in plain words. Without any, read them from the keyboard.

    \b
    kibitz ask session.lin "board 7" "what went wrong"
    kibitz ask hands.pbn "can north make 4S"
    kibitz ask "odds of a 3-2 break"
    kibitz ask help
    """
    conversation = engine.conversation(seconds=seconds, layouts=layouts, seed=seed)
    questions, boards = [], list[Board]()
    for word in words:
        if found := await _boards_in(word, engine):
            boards += found
        else:
            questions.append(word)
    conversation.turn_to(boards)
    failed = False
    for question in questions or _typed_lines():
        try:
            if not questions and (found := await _boards_in(question, engine)):
                conversation.turn_to(found)
                question = "show"
            await _answer(question, conversation, engine, as_json)
        except KibitzError as error:
            warn(error)
            failed = True
    if failed and (questions or not sys.stdin.isatty()):
        raise click.exceptions.Exit(1)


async def _boards_in(text: str, engine: Engine) -> Sequence[Board]:
    """None if the text is a question, understood or not."""
    source = standard_input() if text == "-" else source_of(text)
    contents = await engine.read_unless_question(source)
    if contents is None:
        return ()
    if not contents.boards:
        raise KibitzError(" ".join(map(str, contents.remarks[:3])) or "No boards were found.")
    for remark in contents.remarks:
        warn(remark)
    return contents.boards


def _typed_lines() -> Iterator[str]:
    prompt = "kibitz> " if sys.stdin.isatty() else ""
    if prompt:
        warn('Ask about the deal, or paste another. "help" lists questions, and "quit" leaves.')
    with contextlib.suppress(EOFError):
        while (line := read_line(prompt).strip()) not in ("quit", "exit"):
            if line:
                yield line


async def _answer(question: str, conversation: Conversation, engine: Engine, as_json: bool) -> None:
    if as_json:
        emit(records.answer(question, await conversation.ask(question)))
        return
    answer = await show_as_it_firms_up(conversation.answers(question))
    if answer.board:
        show(deal.record(answer.board, await engine.points(answer.board)))
    show("")


async def show_as_it_firms_up(stream: AsyncGenerator[Answer]) -> Answer:
    async with contextlib.aclosing(stream):
        with live() as preview:
            async for answer in stream:
                if not answer.final:
                    preview(answers.words(answer))
    show(answers.words(answer))
    return answer
