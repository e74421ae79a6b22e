"""The arguments and options that commands share."""

from __future__ import annotations

import asyncio
import functools
import re
import sys
from collections.abc import Awaitable, Callable
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from assistant import Engine, Source, Upload
from assistant.engine import FORMATS
from tui.sources import is_link, source_of

TAKES_HANDS = {"ignore_unknown_options": True}
"""Command settings under which a hand that starts with a void, "-.AKQ…", is not an option."""


def _sources(ctx: click.Context, _: click.Parameter, words: tuple[str, ...]) -> list[Source]:
    for word in words:
        if re.fullmatch(r"--[a-z][a-z-]*(=.*)?|-[a-z]", word):
            raise click.NoSuchOption(word, ctx=ctx)
    found = [
        standard_input() if word == "-" and _means_stdin(words) else source_of(word)
        for word in words
    ]
    sources: list[Source] = []
    # The shell splits an unquoted deal into words, which belong together.
    for loose, run in groupby(found, _is_loose_word):
        together = list(run)
        sources += [" ".join(map(str, together))] if loose else together
    return sources


def _means_stdin(words: tuple[str, ...]) -> bool:
    """Among the words of an unquoted hand, a dash is a void."""
    return not any(_is_loose_word(source_of(word)) for word in words if word != "-")


def _is_loose_word(source: Source) -> bool:
    return isinstance(source, str) and not re.search(r"[\s|]", source) and not is_link(source)


def standard_input() -> Upload:
    stream = sys.stdin.buffer
    # Ctrl-C could not interrupt a reading thread that waits on the keyboard.
    return Upload("Standard input", stream.read() if stream.isatty() else stream)


sources_argument = click.argument(
    "sources", metavar="SOURCE...", nargs=-1, required=True, callback=_sources
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
format_option = click.option(
    "--to", "format", type=click.Choice(FORMATS), help="By default, the output's ending."
)
output_option = click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A file to write, instead of standard output.",
)
club_option = click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The club's file. By default, club.db in your data folder.",
)


def chosen_format(format: str | None, output: Path | None) -> str:
    format = format or (output.suffix[1:].lower() if output else "")
    if format not in FORMATS:
        raise click.UsageError(f"Say which format with --to: {', '.join(FORMATS)}.")
    return format


def with_engine(command: Callable[..., Awaitable[None]]) -> Callable[..., None]:
    """Run an async command, handing it an engine as its first argument."""

    @functools.wraps(command)
    def run(**options: Any) -> None:
        async def main() -> None:
            async with Engine() as engine:
                await command(engine, **options)

        asyncio.run(main())

    return run
