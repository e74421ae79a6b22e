"""The SOURCE argument: files, standard input and typed hands, however the shell has split them."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable
from itertools import groupby

import click

from assistant import Source, Upload
from tui.sources import is_link, source_of

TAKES_HANDS = {"ignore_unknown_options": True}
"""Command settings under which a hand that starts with a void, "-.AKQ…", is not an option."""

FILE_OR_TEXT = click.Path(readable=False)
"""Any text, which the shell completes as a file's name."""


def refuse_options(words: Iterable[str]) -> None:
    """Under `TAKES_HANDS`, a mistyped option arrives among the arguments."""
    for word in words:
        if re.fullmatch(r"--[a-z][a-z-]*(=.*)?|-[a-z]", word):
            raise click.NoSuchOption(word, ctx=click.get_current_context())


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


sources_argument = click.argument(
    "sources", metavar="SOURCE...", type=FILE_OR_TEXT, nargs=-1, required=True, callback=_sources
)
