"""The `kibitz` command."""

from __future__ import annotations

from pathlib import Path

import click

from tui.cli.arguments import club_option
from tui.cli.commands import CommandList, Commands

CONTENTS: CommandList = {
    "For players": {
        "ask": (".asking:ask", "Answer questions in plain words."),
        "boards": (".deals:boards", "Show each board: hands, auction and result."),
        "points": (".points:points", "Count a hand, a partnership or a deal."),
        "predict": (".deals:predict", "Estimate the double-dummy tricks at once."),
        "solve": (".deals:solve", "Work out the exact tricks, and par."),
        "bid": (".advising:bid", "Advise on the next call."),
        "play": (".advising:play", "Advise on the next card."),
        "lead": (".leading:lead", "Advise on the opening lead."),
        "suit": (".suits:suit", "Find the best line in one suit."),
        "deal": (".writing:deal", "Deal practice boards to order."),
        "diagram": (".writing:diagram", "Draw one board, as text or a picture."),
        "convert": (".writing:convert", "Write boards in another format."),
    },
    "A club's records": {
        "import": (
            ".directing.archive:import_boards",
            "Store game records, and screen them.",
        ),
        "imports": (".directing.archive:imports", "List the imports."),
        "vouch": (".directing.archive:vouch", "Count an import's loose boards."),
        "withdraw": (".directing.archive:withdraw", "Undo an import."),
        "backup": (".directing.archive:backup", "Copy the club, even while it is in use."),
        "erase-club": (".directing.archive:erase_club", "Empty the club."),
    },
    "Its evidence": {
        "suspects": (
            ".directing.evidence:suspects",
            "List the pairs whose boards deserve a look.",
        ),
        "pair": (".directing.evidence:pair", "Show a pair's evidence."),
        "player": (".directing.evidence:player", "Show one player's evidence."),
        "digest": (".directing.papers:digest", "Report what is new since the last digest."),
        "weekly": (".directing.weekly:weekly", "Import, solve, and e-mail the digest."),
        "explain": (".directing.explaining:explain", "Take the deep look at a board."),
        "deepen": (".directing.explaining:deepen", "Solve the club, and take the deep look."),
        "case": (".directing.papers:case", "Write a case file for a committee."),
        "unblind": (
            ".directing.papers:unblind",
            "Enter a committee's view of a blind file.",
        ),
        "declare": (".directing.evidence:declare", "Record what a pair plays."),
        "dismiss": (".directing.evidence:dismiss", "Leave a board out of the evidence."),
        "reinstate": (".directing.evidence:reinstate", "Count a dismissed board again."),
    },
    "Its cases": {
        "complaint": (".directing.cases:complaint", "Open a case on a complaint."),
        "cases": (".directing.cases:cases", "List the cases, or show one's history."),
        "reply": (".directing.cases:reply", "Record the reply of the accused."),
        "note": (".directing.cases:note", "Note a verdict."),
    },
    "Its players": {
        "spellings": (
            ".directing.names:spellings",
            "Suggest names that may be one player's.",
        ),
        "merge": (".directing.names:merge", "Count two names as one player."),
        "split": (".directing.names:split", "Undo a merge."),
        "export": (".directing.names:export", "Write all that is held on a player."),
        "erase": (".directing.names:erase", "Take a player's name off everything."),
    },
    "Getting started": {
        "demo": (".opening:demo", "Open the app on a made-up club."),
        "system": (".advising:system", "Set the bidding system that you play."),
        "completion": (".main:completion", "Let your shell complete commands on Tab."),
    },
}


@click.group(cls=Commands, contents=CONTENTS, package=__package__, invoke_without_command=True)
@click.option(
    "--open", "source", type=click.Path(), metavar="SOURCE", help="Start the app with these boards."
)
@click.option(
    "--encoding", metavar="NAME", help="Their code page, such as cp1250, if they are not Unicode."
)
@club_option
@click.version_option(package_name="kibitz")
@click.pass_context
def kibitz(ctx: click.Context, source: str | None, encoding: str | None, db: Path | None) -> None:
    """A contract-bridge assistant. On its own it opens the app, and Ctrl-Q leaves it.

    A SOURCE is a file, a folder, an archive, - for standard input, a BBO handviewer link or
    typed text. Each command has its own --help.

    \b
    kibitz --open session.lin
    kibitz points AKJ643.92.75.KQ3
    kibitz import records/
    kibitz suspects
    """
    if encoding and not source:
        raise click.UsageError("--encoding goes with --open, or after a command that reads files.")
    if not ctx.invoked_subcommand:
        from tui.cli.opening import open_app

        open_app(source, db, encoding)
    elif source:
        raise click.UsageError("--open starts the app, so it goes with no command.")
    elif db:  # `kibitz --db FILE suspects` must not quietly use another club
        ctx.default_map = {ctx.invoked_subcommand: {"db": db}}


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish", "powershell"]))
def completion(shell: str) -> None:
    """Print a script that completes commands, options and file names on Tab.

    Save it, and have your shell load it at its start: fish does so from the folder below, and
    the others from a line in ~/.bashrc, ~/.zshrc or $PROFILE such as ". ~/.kibitz.bash".

    \b
    kibitz completion bash > ~/.kibitz.bash
    kibitz completion fish > ~/.config/fish/conf.d/kibitz.fish
    """
    from click.shell_completion import get_completion_class

    writer = get_completion_class(shell)
    assert writer
    for program in ("kibitz", "kibitz-bot", "kibitz-lab"):
        # The script needs only names: it asks the program, through this variable, on each Tab.
        variable = f"_{program}_COMPLETE".replace("-", "_").upper()
        script = writer(click.Command(program), {}, program, variable).source()
        click.echo(script.encode())  # as bytes, since bash on Windows refuses CR LF
