"""The ask command, which puts questions in plain words."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import click

from assistant import Engine, KibitzError, human, questions
from assistant.bridge import Board
from tui.cli import records
from tui.cli.arguments import (
    TAKES_HANDS,
    json_option,
    layouts_option,
    refuse_options,
    seed_option,
    with_engine,
)
from tui.cli.reporting import emit, show, warn
from tui.cli.simulating import seconds_option, show_as_it_firms_up
from tui.cli.sources import (
    FILE_OR_TEXT,
    encoding_option,
    is_loose_word,
    standard_input,
)
from tui.sources import encoded, source_of


@click.command(context_settings=TAKES_HANDS)
@click.argument("words", metavar="[SOURCE]... [QUESTION]...", type=FILE_OR_TEXT, nargs=-1)
@encoding_option
@seconds_option
@layouts_option
@seed_option
@json_option
@with_engine
async def ask(
    engine: Engine,
    words: tuple[str, ...],
    encoding: str | None,
    seconds: float,
    layouts: int | None,
    seed: int,
    as_json: bool,
) -> None:
    """Answer messages in plain words, cards and all. Without any, read the keyboard.

    \b
    kibitz ask session.lin "board 7" "what went wrong"
    kibitz ask hands.pbn "can north make 4S"
    kibitz ask "what do I lead from KJ742 Q83 95 J62 after 1NT-3NT"
    kibitz ask help
    """
    refuse_options(words)
    conversation = engine.conversation(
        seconds=seconds, layouts=layouts, seed=seed, system=human.usual_system()
    )
    asked, boards = list[questions.Question](), list[Board]()
    for typed in _rejoined(words):
        if found := await _boards_in(typed, encoding, engine):
            boards += found
        else:
            asked.append(typed)
    conversation.turn_to(boards)
    failed = False
    for question in asked or map(questions.Question, _typed_lines()):
        try:
            is_reply = conversation.memory.is_waiting
            if not asked and (found := await _boards_in(question, encoding, engine, is_reply)):
                conversation.turn_to(found)
                conversation.memory = replace(conversation.memory, problem=None, last=None)
                await _answer("show", questions.Show(), conversation, engine, as_json)
            else:
                await _answer(question.text, question, conversation, engine, as_json)
        except KibitzError as error:
            warn(error)
            failed = True
    if failed and (asked or not sys.stdin.isatty()):
        raise click.exceptions.Exit(1)


def _rejoined(words: Sequence[str]) -> Iterator[questions.Question]:
    """The shell splits an unquoted question into words, but "points par" is two questions."""

    def is_loose(word: str) -> bool:
        return word != "-" and word.count(".") < 3 and is_loose_word(source_of(word))

    for loose, group in groupby(words, is_loose):
        run = list(map(questions.Question, group))
        if loose and len(run) > 1:
            whole = questions.Question(" ".join(each.text for each in run))
            run = run if all(each.is_a_command for each in run) else [whole]
        yield from run


async def _boards_in(
    typed: questions.Question, encoding: str | None, engine: Engine, is_reply: bool = False
) -> Sequence[Board]:
    """No boards if the text is a question, understood or not."""
    source = standard_input() if typed.text == "-" else source_of(typed.text)
    given = typed if source == typed.text else encoded(source, encoding)
    contents = await engine.interpret(given, is_reply=is_reply)
    if isinstance(contents, questions.Question):
        return ()
    if not contents.boards:
        raise KibitzError(" ".join(map(str, contents.remarks[:3])) or "No boards were found.")
    for remark in contents.remarks:
        warn(remark)
    return contents.boards


def _typed_lines() -> Iterator[str]:
    prompt = "kibitz> " if sys.stdin.isatty() else ""
    if prompt:
        with contextlib.suppress(ImportError):  # Windows edits lines without it
            import readline  # noqa: F401 (importing it is what turns it on)
        warn('Ask about bridge, or paste a deal. "help" lists questions, and "quit" leaves.')
    with contextlib.suppress(EOFError):
        while (line := input(prompt).strip()) not in ("quit", "exit"):
            if line:
                yield line


async def _answer(
    text: str,
    question: questions.Question | questions.Query,
    conversation: questions.Conversation,
    engine: Engine,
    as_json: bool,
) -> None:
    if as_json:
        emit(records.answer(text, (await conversation.ask(question)).in_full()))
        return
    answer = await show_as_it_firms_up(conversation.answers(question))
    if answer.board:
        from tui.views import deal

        show(deal.record(answer.board, await engine.points(answer.board)))
    show("")
