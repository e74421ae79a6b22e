"""The commands that put questions: ask and lead."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import AsyncGenerator, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import click

from assistant import Engine, KibitzError, advice, formats, human, questions
from assistant.bridge import Auction, Board, Seat, Vulnerability
from assistant.questions import THINKING_SECONDS, Answer
from tui.cli import records
from tui.cli.arguments import json_option, layouts_option, seed_option, with_engine
from tui.cli.reporting import emit, live, show, warn
from tui.cli.sources import (
    FILE_OR_TEXT,
    TAKES_HANDS,
    encoding_option,
    is_loose_word,
    refuse_options,
    standard_input,
)
from tui.sources import encoded, source_of
from tui.views import answers

_seconds_option = click.option(
    "--seconds",
    type=click.FloatRange(0, 86_400),
    metavar="N",
    default=THINKING_SECONDS,
    show_default=True,
    help="How long the solver may refine a simulation. 0 gives the first estimate.",
)


@click.command(context_settings=TAKES_HANDS)
@click.argument("words", metavar="[SOURCE]... [QUESTION]...", type=FILE_OR_TEXT, nargs=-1)
@encoding_option
@_seconds_option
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


@click.command(context_settings=TAKES_HANDS)
@click.argument("hand", nargs=-1, required=True)
@click.option("--auction", help='The calls from the dealer\'s on: "1NT-3NT", or "1H 1S 4H AP".')
@click.option("--dealer", default="S", show_default=True, metavar="SEAT", help="Who calls first.")
@click.option(
    "--vulnerable",
    type=click.Choice(Vulnerability, case_sensitive=False),
    default="none",
    show_default=True,
    help="Which side is vulnerable.",
)
@click.option("--assume", help='What you know better than the auction: "south 12-14".')
@click.option("--contract", help='Instead of an auction, with --assume: "4H by South".')
@click.option(
    "--matchpoints", is_flag=True, help="Put first what is best at matchpoints, not IMPs."
)
@_seconds_option
@layouts_option
@seed_option
@json_option
@with_engine
async def lead(
    engine: Engine,
    hand: tuple[str, ...],
    auction: str | None,
    dealer: str,
    vulnerable: Vulnerability,
    assume: str | None,
    contract: str | None,
    matchpoints: bool,
    seconds: float,
    layouts: int | None,
    seed: int,
    as_json: bool,
) -> None:
    """Advise on the opening lead, from one hand and the auction.

    \b
    kibitz lead AJT32.JT832.32.2 --auction "1NT P 3NT P P P" --dealer S
    """
    refuse_options(hand)
    if bool(auction) == bool(contract):
        raise click.UsageError("Give either --auction or --contract.")
    typed = formats.read_hand(" ".join(hand))
    bidding: Auction | formats.Outcome
    if auction:
        bidding, notes = questions.auction_meant(auction, Seat.parse(dealer), is_over=True)
        for note in notes:
            warn(note)
    else:
        bidding = formats.read_contract(contract or "")
    board = questions.on_lead(typed.hand, bidding, vulnerable)
    if typed.spots_assumed:
        warn("Each x was taken as the lowest card left in its suit.")
    conversation = engine.conversation(
        [board], seconds=seconds, layouts=layouts, seed=seed, system=human.usual_system()
    )
    query = questions.WhatToLead(at_matchpoints=matchpoints, assuming=assume)
    if as_json:
        leads = (await conversation.ask(query)).result
        assert isinstance(leads, advice.LeadAdvice)
        for record in records.leads(leads):
            emit(record)
    else:
        await _show_as_it_firms_up(conversation.answers(query))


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
    answer = await _show_as_it_firms_up(conversation.answers(question))
    if answer.board:
        from tui.views import deal

        show(deal.record(answer.board, await engine.points(answer.board)))
    show("")


async def _show_as_it_firms_up(stream: AsyncGenerator[Answer]) -> Answer:
    async with contextlib.aclosing(stream):
        with live() as preview:
            async for answer in stream:
                if not answer.final:
                    preview(answers.words(answer))
    show(answers.words(answer))
    return answer
