"""What the directors' commands share."""

from __future__ import annotations

import datetime
import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from assistant.files import write_private
from assistant.results import Selection
from assistant.text import printable


class Day(click.DateTime):
    name = "date"

    def __init__(self) -> None:
        super().__init__(["%Y-%m-%d"])

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return "YYYY-MM-DD"

    def convert(self, value: Any, param: Any, ctx: Any) -> datetime.date:
        moment: datetime.datetime = super().convert(value, param, ctx)
        return moment.date()


class Words(click.types.StringParamType):
    """A shell can pass bytes that are not Unicode, which no club file can hold."""

    def convert(self, value: Any, param: Any, ctx: Any) -> str:
        return str(value).encode(errors="replace").decode()


WORDS = Words()

players_argument = click.argument(
    "players", metavar="NAME [PARTNER]", type=WORDS, nargs=-1, required=True
)


def selecting(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that select boards, and pass them on as `within`."""

    @click.option("--since", type=Day(), help="Only boards from this day on.")
    @click.option("--until", type=Day(), help="Only boards up to this day.")
    @click.option("--event", type=WORDS, help="Only events with this in their title.")
    @functools.wraps(command)
    def run(since: Any, until: Any, event: str | None, **options: Any) -> None:
        command(within=Selection(since, until, event), **options)

    return run


def say(sentence: object) -> None:
    click.echo(printable(str(sentence)))


def deliver(text: str, output: Path | None) -> None:
    """To a file that only its owner can read, or else to standard output."""
    if output:
        write_private(output, text)
    else:
        click.echo(text, nl=False)
