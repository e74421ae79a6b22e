"""The `kibitz-lab` command line."""

import click

from tui.cli.lab import (
    advice,
    app,
    auctions,
    clubs,
    deep_look,
    measures,
    paper,
    planting,
    readers,
    screen,
    tricks,
)
from tui.cli.reporting import Commands


@click.group(cls=Commands)
@click.version_option(package_name="kibitz")
def kibitz_lab() -> None:
    """Make data sets, train the nets and measure Kibitz."""


for command in (
    *tricks.COMMANDS,
    *paper.COMMANDS,
    *auctions.COMMANDS,
    *advice.COMMANDS,
    *screen.COMMANDS,
    planting.plant,
    deep_look.check_deep_look,
    clubs.bench_import,
    *app.COMMANDS,
    measures.rank_measures,
    readers.bench_readers,
):
    kibitz_lab.add_command(command)
