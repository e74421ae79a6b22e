"""The commands that write boards out: deal, diagram and convert."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from assistant import Engine, KibitzError, Source, formats, human, questions
from assistant.bridge import Seat, Vulnerability
from assistant.formats import WRITERS
from tui.cli.answering import numbered, without_remarks
from tui.cli.arguments import FILE, TAKES_HANDS, json_option, output_option, with_engine
from tui.cli.reporting import show, warn, writing_to
from tui.cli.sources import sources_argument
from tui.endings import HTML, JSON_LINES, TEXT, check_ending, ending_of
from tui.sources import path_of

_ENDINGS = {"jsonl": JSON_LINES, "link": TEXT}

format_option = click.option(
    "--to", "format", type=click.Choice(tuple(WRITERS)), help="By default, the output's ending."
)


@click.command()
@click.argument("constraints", nargs=-1)
@click.option("--count", "-n", default=1, metavar="N", show_default=True, help="How many boards.")
@click.option(
    "--seed", type=click.IntRange(0), metavar="N", help="The same seed gives the same boards."
)
@click.option("--dealer", metavar="SEAT", help="On every board. By default, the board number's.")
@click.option(
    "--vulnerable",
    type=click.Choice(Vulnerability, case_sensitive=False),
    help="On every board. By default, the board number's.",
)
@click.option("--show", "shown", metavar="SEATS", help='Only these hands, such as "south" or "NS".')
@click.option(
    "--handout",
    type=FILE,
    metavar="FILE.html",
    help="Write a page to print, with sheets for the pupils and for the teacher.",
)
@click.option("--title", metavar="TEXT", help="The handout's heading.")
@click.option(
    "--system",
    metavar="NAME",
    help="For the handout's auctions, such as acol. By default, yours.",
)
@format_option
@output_option
@json_option
@with_engine
async def deal(
    engine: Engine,
    constraints: tuple[str, ...],
    count: int,
    seed: int | None,
    dealer: str | None,
    vulnerable: Vulnerability | None,
    shown: str | None,
    handout: Path | None,
    title: str | None,
    system: str | None,
    format: str | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Deal practice boards to order.

    \b
    kibitz deal "north 15-17 balanced, south 5+ spades" -n 8 --seed 1
    kibitz deal "NS 33+ points" -n 16 -o slams.pbn
    kibitz deal "south 15-17 balanced" --show NS -n 6 --handout notrump.html
    """
    from tui.views.deal import record

    if as_json and format:
        raise click.UsageError("Give either --json or --to.")
    if as_json or format or output:
        format = _chosen_format("jsonl" if as_json else format, output)
    if (title or system) and not handout:
        raise click.UsageError("--title and --system are for a --handout.")
    check_ending(handout, *HTML)
    if handout and output and handout.resolve() == output.resolve():
        raise click.UsageError("Give --handout and --output different names.")
    order = [
        " ".join(constraints),
        dealer and f"dealer {Seat.parse(dealer).label}",
        vulnerable and f"{vulnerable} vulnerable",
        shown and f"show {shown}",
    ]
    played = human.System.parse(system) if system else human.usual_system() if handout else None
    conversation = engine.conversation(system=played)
    dealt = await conversation.ask(questions.Practice(", ".join(filter(None, order)), count, seed))
    warn(dealt.headline)
    if handout:
        page = await questions.handout(dealt, conversation, title or "Practice deals")
        with writing_to(handout) as file:
            file.write(page.encode())
    if format:
        with writing_to(output) as file:
            file.writelines(piece.encode() for piece in formats.write(conversation.boards, format))
    elif not handout:
        for board in conversation.boards:
            show(record(board, await engine.points(board)), "")


@click.command(context_settings=TAKES_HANDS)
@sources_argument
@click.option("--board", "number", metavar="NUMBER", help="By default, the first.")
@output_option
@with_engine
async def diagram(
    engine: Engine, sources: Sequence[Source], number: str | None, output: Path | None
) -> None:
    """Draw one board: as text that fits a phone, or with -o NAME.png as a picture.

    \b
    kibitz diagram session.lin --board 7 -o board7.png
    """
    from assistant.display import text_diagram

    check_ending(output, "png", *TEXT)
    _refuse_to_overwrite(sources, output)
    board = await anext(numbered(without_remarks(engine.stream(*sources)), number))
    if ending_of(output) == "png":
        content = await engine.picture(board)
    else:
        lines = text_diagram(board, await engine.points(board))
        content = "".join(f"{line}\n" for line in lines).encode()
    with writing_to(output) as file:
        file.write(content)


@click.command(context_settings=TAKES_HANDS)
@sources_argument
@format_option
@output_option
@with_engine
async def convert(
    engine: Engine, sources: Sequence[Source], format: str | None, output: Path | None
) -> None:
    """Write boards in another format, and say what it leaves out.

    \b
    kibitz convert session.lin -o session.pbn
    kibitz convert hands.pbn --to link
    """
    _refuse_to_overwrite(sources, output)
    pieces = without_remarks(engine.convert(*sources, format=_chosen_format(format, output)))
    with writing_to(output) as file:
        async for piece in pieces:
            file.write(piece.encode())


def _refuse_to_overwrite(sources: Sequence[Source], output: Path | None) -> None:
    """What is written never holds all that was read, so it must not take the original's place."""
    originals = filter(None, map(path_of, sources))
    if output and output.exists() and any(p.exists() and p.samefile(output) for p in originals):
        raise KibitzError(f"{output} is being read, and would be lost. Choose another name.")


def _chosen_format(format: str | None, output: Path | None) -> str:
    format = format or ending_of(output)
    if format not in tuple(WRITERS):
        raise click.UsageError(f"Say which format with --to: {', '.join(tuple(WRITERS))}.")
    check_ending(output, *_ENDINGS.get(format, (format, "txt")))
    return format
