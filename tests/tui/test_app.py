import asyncio
from collections import defaultdict
from xml.etree import ElementTree

import pytest
from textual import events
from textual.widgets import DirectoryTree

from tests import seasons
from tui.app.kibitz import Kibitz

ENDING = "N:AKJ... Q32... T97... 865..."  # nothing to predict or solve, so it is quick


async def settle(pilot):
    """Wait until no worker is running and none is about to start."""
    await pilot.pause()
    while busy := [w for w in pilot.app.workers if w.node.is_attached and w.group != "_loader"]:
        await asyncio.gather(*(worker.wait() for worker in busy), return_exceptions=True)
        await pilot.pause()


def on_screen(app):
    """The text of a screenshot, a line for each row."""
    picture = ElementTree.fromstring(app.export_screenshot())
    rows = defaultdict(str)
    for span in picture.iterfind(".//{*}text"):
        rows[span.get("y")] += span.text.strip("\n") + " "
    return "\n".join(" ".join(row.split()) for row in rows.values())


def messages(app):
    return "\n".join(toast.render().plain for toast in app.screen.query("Toast"))


async def enter(pilot, text):
    pilot.app.post_message(events.Paste(text))
    await pilot.pause()
    await pilot.press("enter")
    await settle(pilot)


@pytest.fixture
def app(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Kibitz(ENDING, tmp_path / "clubs" / "club.db")


async def test_it_opens_on_a_whole_analysis_at_80_by_24():
    app = Kibitz()
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        for expected in ("♠ AKJ643", "NS: 28 Work (game)", "Predicted", "Exact", "NS +1520"):
            assert expected in on_screen(app)
        await pilot.press("pageup")
        await settle(pilot)
        assert "Board 3" in on_screen(app)
        assert "4♠X by North" in on_screen(app)


async def test_a_pasted_record_of_many_lines_opens(app):
    async with app.run_test() as pilot:
        await enter(pilot, '[Board "7"]\n[North "[bold]x"]\n[Deal "N:A2... KQ... 43... 65..."]\n')
        assert "Board 7" in on_screen(app)
        assert "[bold]x" in on_screen(app)
        assert "No exact tricks" in on_screen(app)


async def test_bad_input_is_explained_and_the_deal_stays(app):
    async with app.run_test(notifications=True) as pilot:
        await settle(pilot)
        await enter(pilot, "AKJ6432.92.75.KQ3")
        assert "14 cards" in messages(app)
        assert "♠ AKJ" in on_screen(app)


async def test_a_director_picks_a_file_imports_it_and_sees_the_suspects(app, tmp_path):
    boards = seasons.season(cheats=("[red]Rook", "Flint"))
    (tmp_path / "season.jsonl").write_text(seasons.text(boards))
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        await pilot.press("f2")
        await settle(pilot)
        assert "no pairs yet" in on_screen(app)

        await pilot.press("ctrl+o")
        await app.screen.query_one(DirectoryTree).reload()
        await pilot.press("end", "enter")
        await settle(pilot)
        assert "1 of 80" in on_screen(app)
        assert "review" not in on_screen(app)

        await pilot.press("f3")
        await settle(pilot)
        [row] = [line for line in on_screen(app).splitlines() if "Flint" in line]
        assert row.split()[:4] == ["[red]Rook", "&", "Flint", "review"]

        await pilot.press("f2")
        await settle(pilot)
        assert "1 of 80" in on_screen(app)


async def test_questions_are_answered_below_the_deal_and_can_turn_the_board(app):
    async with app.run_test() as pilot:
        await enter(
            pilot, f'[Board "1"]\n[Deal "{ENDING}"]\n\n[Board "2"]\n[Deal "N:A... K... Q... J..."]'
        )
        await enter(pilot, "board 2")
        assert "2 of 2" in on_screen(app)
        await enter(pilot, "points for east")
        assert "East 3 5 1-0-0-0" in on_screen(app)
        await enter(pilot, "[bold]eh")
        assert "[bold]eh" in on_screen(app)
        assert "did not understand" in on_screen(app)
        await pilot.press("escape")
        assert "did not understand" not in on_screen(app)


async def test_a_foreign_club_file_does_not_close_the_app(tmp_path):
    (tmp_path / "notes.db").write_text("not a database " * 50)
    app = Kibitz(ENDING, tmp_path / "notes.db")
    async with app.run_test(size=(200, 24)) as pilot:
        await settle(pilot)
        await pilot.press("f2")
        await settle(pilot)
        assert "not a Kibitz club file" in on_screen(app)


async def test_ctrl_q_leaves(app):
    async with app.run_test() as pilot:
        await pilot.press("ctrl+q")
    assert app.return_code == 0
