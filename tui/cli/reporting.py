"""Where a command's output goes: results to stdout, everything else to stderr."""

import click

from assistant.errors import KibitzError


class Commands(click.Group):
    """A command group that turns our errors into one sentence and exit status 1."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KibitzError as error:
            click.echo(str(error), err=True)
            ctx.exit(1)
