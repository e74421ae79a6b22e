import os
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from assistant import Engine
from tests import seasons
from tests.tui.app.piloting import using

pytestmark = pytest.mark.usefixtures("no_solver")


@pytest.fixture
def results(tmp_path):
    folder = tmp_path / "results"
    folder.mkdir()
    for number, name in enumerate(("monday.jsonl", "Tuesday.jsonl"), start=1):
        (folder / name).write_text(seasons.text([seasons.board(number)]))
    return folder


async def test_a_file_is_found_by_part_of_its_name_by_arrows_or_by_its_path(results):
    async with using() as user:
        await user.press("o")
        assert results.parent.name in user.sees
        await user.press(*"RES", "enter", *"mon")
        assert "Tuesday" not in user.sees
        await user.press("enter")
        assert user.app.state.file.path == results / "monday.jsonl"
        await user.press("o", "down", "enter")
        assert user.app.state.file.path == results / "Tuesday.jsonl"
        await user.press("o", "pageup", "enter")
        assert "monday" not in user.sees
        await user.paste(f'"{results / "monday.jsonl"}"')
        await user.press("enter")
        assert user.app.state.file.path == results / "monday.jsonl"


async def test_a_whole_folder_is_taken_or_a_file_at_the_second_click(results):
    async with using(results / "Tuesday.jsonl") as user:
        await user.press("o")
        await user.click("Take this whole folder")
        assert len(user.app.state.file.boards) == 2
        await user.press("o", "enter")
        await user.click("monday")
        assert "Open a file" in user.sees
        await user.click("monday")
        assert user.app.state.file.path == results / "monday.jsonl"


async def test_an_import_takes_a_date_and_refuses_what_is_none(tmp_path):
    board = replace(seasons.board(1), date=None)
    (tmp_path / "undated.jsonl").write_text(seasons.text([board]))
    async with using() as user:
        await user.press("3", "i", *"undated", "tab", *"2026", "enter")
        assert "'2026' is not a date" in user.sees
        await user.press(*"-03-17", "enter")
    [stored] = (await Engine().club().history("Ember")).boards
    assert str(stored.date) == "2026-03-17"


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such names.")
async def test_markup_and_escape_codes_in_names_show_as_text(tmp_path):
    folder = tmp_path / "[red]a\x1b[2J"
    folder.mkdir()
    for name in ("[bold]x[", "y\x1b]0;\x07\nz", os.fsdecode(b"caf\xe9")):
        (folder / name).touch()
    (folder / "nowhere").symlink_to(folder / "nowhere")
    async with using() as user:
        await user.press("o")
        seen = user.sees
        await user.press(*"red", "enter")
        seen += user.sees
        assert "[red]a" in user.sees
        assert "[bold]x[" in user.sees
    assert seen.replace("\n", "").isprintable()


@pytest.mark.parametrize("fault", [PermissionError, FileNotFoundError])
async def test_a_missing_file_or_an_unreadable_folder_is_explained(results, monkeypatch, fault):
    def iterdir(path):
        if path == results:
            raise fault
        return listed(path)

    listed = Path.iterdir
    monkeypatch.setattr(Path, "iterdir", iterdir)
    async with using() as user:
        await user.press("o", *"none", "enter")
        assert "There is no" in user.sees
        await user.press("ctrl+u", *"results", "enter")
        assert "cannot be" in user.sees
        await user.paste("..")
        await user.press("enter")
        assert "folder" in user.line_with("results")
