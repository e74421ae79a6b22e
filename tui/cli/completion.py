"""`kibitz completion`."""

import click
from click.shell_completion import get_completion_class

_PROGRAMS = ("kibitz", "kibitz-bot", "kibitz-lab")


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
    writer = get_completion_class(shell)
    assert writer
    for program in _PROGRAMS:
        # The script needs only names: it asks the program, through this variable, on each Tab.
        variable = f"_{program}_COMPLETE".replace("-", "_").upper()
        script = writer(click.Command(program), {}, program, variable).source()
        click.echo(script.encode())  # as bytes, since bash on Windows refuses CR LF
