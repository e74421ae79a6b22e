"""The commands for directors."""

from tui.cli.directing import archive, evidence, names, papers, remarks

COMMANDS = [
    command for module in (archive, evidence, papers, remarks, names) for command in module.COMMANDS
]
