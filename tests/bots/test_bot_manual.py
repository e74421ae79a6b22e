from pathlib import Path

from discord import app_commands

from bots.main import kibitz_bot

DOCS = Path(__file__).parents[2] / "docs"


async def test_every_command_and_flag_is_in_the_manual(server):
    manual = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("bot*.md"))
    commands = [f"`/{name}`" for name in server.admin.available_commands(server.general)]
    flags = [option.opts[0].lstrip("-") for option in kibitz_bot.params if not option.is_eager]
    assert [each for each in (*commands, *flags) if each not in manual] == []


async def test_commands_options_and_buttons_keep_their_names(env, snapshot):
    """Members have learnt them, and old messages hold the buttons'. Add to them only."""
    commands = {
        command.qualified_name: " ".join(each.display_name for each in command.parameters)
        for command in env.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
    }
    lines = [f"/{name} {options}".rstrip() for name, options in sorted(commands.items())]
    lines += sorted(action.name for action in env.bot.handlers)
    assert "\n".join(lines) == snapshot


async def test_every_option_says_what_it_is(env):
    """discord.py puts an ellipsis for a description that is missing."""
    assert [
        (command.qualified_name, option.name)
        for command in env.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
        for option in command.parameters
        if len(option.description) < 2
    ] == []
