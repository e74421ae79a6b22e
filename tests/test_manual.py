import re
import subprocess
import sys
from pathlib import Path

import pytest

from assistant.questions.grammar import parse
from tui.cli.lab import kibitz_lab
from tui.cli.main import kibitz

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


@pytest.mark.parametrize(("program", "group"), [("kibitz", kibitz), ("kibitz-lab", kibitz_lab)])
def test_every_command_is_in_the_manual(program, group):
    manual = "".join(PAGES.values())
    assert [name for name in group.commands if f"{program} {name}" not in manual] == []


def test_every_link_leads_somewhere():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", text):
            page = (path.parent / target).resolve()
            assert page.exists(), (path.name, target)
            if anchor:
                assert f"# {anchor.replace('-', ' ')}\n" in PAGES[page].lower(), (path.name, anchor)


def test_the_listed_questions_are_understood():
    table = PAGES[ROOT / "docs/players.md"].split("| About | Ask |")[1].split("\n\n")[0]
    assert len([parse(question) for question in re.findall("`(.+?)`", table)]) > 30


def test_the_python_example_prints_what_it_says(tmp_path):
    page = PAGES[ROOT / "docs/scripting.md"]
    code, printed = re.search(r"```python\n(.*?)```\s*```text\n(.*?)```", page, re.DOTALL).groups()
    command = [sys.executable, "-X", "utf8", "-c", code]
    assert subprocess.check_output(command, cwd=tmp_path, encoding="utf-8") == printed


def test_starting_the_command_line_loads_nothing_heavy():
    code = "import sys, tui.cli.main; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert loaded & {"numpy", "endplay", "textual", "discord", "sqlite_utils", "torch"} == set()
