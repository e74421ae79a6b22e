"""The SOURCE argument: files, standard input and typed hands, however the shell has split them."""

from __future__ import annotations

import functools
import re
import sys
from collections.abc import Callable
from itertools import groupby
from typing import Any

import click

from assistant import Source, Upload
from assistant.formats import check_encoding
from tui.cli.arguments import refuse_options
from tui.sources import encoded, is_link, source_of

FILE_OR_TEXT = click.Path(readable=False)
"""Any text, which the shell completes as a file's name."""


def standard_input() -> Upload:
    return Upload("Standard input", sys.stdin.buffer)


def _sources(_context: click.Context, _: click.Parameter, words: tuple[str, ...]) -> list[Source]:
    refuse_options(words)
    found = [source_of(word) for word in words]
    # Among the words of an unquoted hand, a dash is a void.
    if not any(is_loose_word(source) for source in found if source != "-"):
        return [standard_input() if source == "-" else source for source in found]
    sources: list[Source] = []
    for loose, run in groupby(found, is_loose_word):
        together = list(run)
        sources += [" ".join(map(str, together))] if loose else together
    return sources


def is_loose_word(source: Source) -> bool:
    return isinstance(source, str) and not re.search(r"[\s|]", source) and not is_link(source)


def _encoding(_context: click.Context, _: click.Parameter, name: str | None) -> str | None:
    if name is not None:
        check_encoding(name)
    return name


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_encoding,
    help="The code page of files that are not Unicode, such as cp1250 or shift_jis."
    " By default, the one that a file declares, or else Windows-1252.",
)


def sources_argument(command: Callable[..., None]) -> Callable[..., None]:
    """Adds SOURCE... and --encoding. The command gets `sources`, which carry the encoding."""

    @functools.wraps(command)
    def run(sources: list[Source], encoding: str | None, **options: Any) -> None:
        command(sources=[encoded(source, encoding) for source in sources], **options)

    argument = click.argument(
        "sources",
        metavar="SOURCE...",
        type=FILE_OR_TEXT,
        nargs=-1,
        required=True,
        callback=_sources,
    )
    return argument(encoding_option(run))
