"""What the commands whose answers the solver goes on refining have in common."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncGenerator

import click

from assistant.questions import THINKING_SECONDS, Answer
from tui.cli.reporting import live, show
from tui.views import answers

seconds_option = click.option(
    "--seconds",
    type=click.FloatRange(0, 86_400),
    metavar="N",
    default=THINKING_SECONDS,
    show_default=True,
    help="How long the solver may refine a simulation. 0 gives the first estimate.",
)


async def show_as_it_firms_up(stream: AsyncGenerator[Answer]) -> Answer:
    async with contextlib.aclosing(stream):
        with live() as preview:
            async for answer in stream:
                if not answer.final:
                    preview(answers.words(answer))
    show(answers.words(answer))
    return answer
