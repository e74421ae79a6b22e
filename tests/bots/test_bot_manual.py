from pathlib import Path

from bots.main import kibitz_bot

DOCS = Path(__file__).parents[2] / "docs"


async def test_every_command_and_flag_is_in_the_manual(server):
    manual = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("bot*.md"))
    commands = [f"`/{name}`" for name in server.admin.available_commands(server.general)]
    flags = [option.opts[0].lstrip("-") for option in kibitz_bot.params if not option.is_eager]
    assert [each for each in (*commands, *flags) if each not in manual] == []
