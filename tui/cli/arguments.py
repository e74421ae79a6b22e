"""What most commands take. `kibitz --help` loads this, so it loads nothing of the engine."""

from __future__ import annotations

import functools
import re
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path
from typing import Any

import click

FILE = click.Path(dir_okay=False, path_type=Path)

TAKES_HANDS = {"ignore_unknown_options": True}
"""Command settings under which a hand that starts with a void, "-.AKQ…", is not an option."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
output_option = click.option(
    "--output", "-o", type=FILE, help="A file to write, instead of standard output."
)
layouts_option = click.option(
    "--layouts", type=click.IntRange(10, 20_000), metavar="N", help="How many a simulation deals."
)
seed_option = click.option(
    "--seed", type=click.IntRange(0), default=0, metavar="N", help="For other layouts."
)
club_option = click.option(
    "--db", type=FILE, help="The club's file. By default, club.db in your data folder."
)


def refuse_options(words: Iterable[str]) -> None:
    """Under `TAKES_HANDS`, a mistyped option arrives among the arguments."""
    for word in words:
        if re.fullmatch(r"--[a-z][a-z-]*(=.*)?|-[a-z]", word):
            raise click.NoSuchOption(word, ctx=click.get_current_context())


def with_engine(command: Callable[..., Awaitable[None]]) -> Callable[..., None]:
    """Run an async command, handing it an engine as its first argument."""

    @functools.wraps(command)
    def run(**options: Any) -> None:
        import asyncio

        from assistant import Engine

        async def main() -> None:
            async with Engine() as engine:
                await command(engine, **options)

        asyncio.run(main())

    return run
