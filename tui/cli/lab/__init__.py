"""The `kibitz-lab` command line."""

import click

from tui.cli.lab import advice, auctions, leads, measures, paper, readers, tricks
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
    *leads.COMMANDS,
    measures.rank_measures,
    readers.bench_readers,
):
    kibitz_lab.add_command(command)
