import asyncio

import pytest

from assistant import Engine
from assistant.club import Club
from assistant.results import ImportProgress
from tests import seasons
from tests.hurry import hurry  # noqa: F401 (a fixture)
from tests.tui.app.piloting import using

pytestmark = pytest.mark.usefixtures("no_solver")


async def test_a_directors_evening(season, tmp_path):
    """Import, open the top pair, read the reasoning, dismiss a board, and export the case."""
    season.write_text(season.read_text() + '{"hands": 7}\n')
    async with using() as user:
        await user.press("3")
        assert "This club has no boards yet" in user.sees
        await user.press("i", *"seas", "enter")
        assert "Read 80 boards" in user.sees
        assert "Skipped (1)" in user.sees
        assert "line 81" in user.sees

        await user.press("escape")
        assert "▲ review" in user.line_with("▌")
        assert "Rook" in user.line_with("▌")

        await user.press("enter")
        assert "Evidence over time" in user.sees
        club = await user.app.club()
        [first] = (await club.dossier("Rook", "Flint", hits=1)).hits
        await user.press("enter")
        assert f"Board {first.board.number} " in user.sees
        assert " ".join(first.crux.reason.split()[:3]) in user.sees

        await user.press("x")
        await user.paste("partner had doubled")
        await user.press("enter")
        assert "Dismissed: partner had doubled" in user.sees

        await user.press("e", "enter", "enter")
    page = (tmp_path / "case.html").read_text(encoding="utf-8")
    assert "Rook" in page
    assert "partner had doubled" in page


async def test_the_table_is_searched_sorted_and_merged(club):
    async with using() as user:
        await user.press("3", "p", "s")
        assert "Ember" in user.line_with("▌")
        await user.click("Player▾")
        assert "Wick" in user.line_with("▌")
        await user.press("slash", *"FL")
        assert "Flint" in user.sees
        assert "Wick" not in user.sees

        await user.press("escape", "j")
        await user.paste("Nobody")
        await user.press("enter")
        await user.paste("Wick")
        await user.press("enter")
        assert "✗" in user.sees
        await user.press("shift+tab")
        await user.paste("Flint")
        await user.press("enter", "enter")
        user.app.clear_notifications()
        assert "Flint" not in user.sees


async def test_the_menus_forms_limit_back_up_erase_and_withdraw(club, tmp_path):
    async def fill(title, *answers):
        await user.choose(title)
        for answer in answers:
            await user.paste(answer)
            await user.press("enter")

    async with using() as user:
        await user.press("3")
        await fill("only some dates", "", "2001-01-01", "")
        assert "No boards are within the limit" in user.sees
        await user.press("l", "enter", "backspace", "enter", "enter")
        await fill("latest boards", "Ember")
        assert len(user.app.file.boards) == 80
        await fill("Back up", '"copy.db"')  # as Windows copies a path
        await fill("Erase", "Rook")
        assert "This erases Rook for good" in user.sees
        await user.press("enter")
        assert "Rook" not in user.sees
        await fill("Withdraw", "1")
        assert "of 80 boards. Press Withdraw again" in user.sees
        await user.press("enter")
        assert "This club has no boards yet" in user.sees
    assert await Engine().club(tmp_path / "copy.db").names("Ro") == ["Rook"]


async def test_a_form_that_is_closed_at_work_still_tells_of_its_end(club, monkeypatch):
    async def slowly(records, spelling, into):
        await closed.wait()
        await merge(records, spelling, into=into)

    closed, merge = asyncio.Event(), Club.merge
    monkeypatch.setattr(Club, "merge", slowly)
    async with using() as user:
        await user.press("3", "p", "j")
        await user.paste("Flint")
        await user.press("enter")
        await user.paste("Wick")
        await user.pilot.press("enter")
        await user.waits_for("Working…")
        await user.pilot.press("f9")
        closed.set()
        await user.press("down")
        assert user.told == "That is done."
        await user.press("m")
        assert "Wick" in user.sees
        assert "Flint" not in user.sees


async def test_a_pairs_players_are_given_no_level_of_their_own(club):
    async with using(size=(140, 60)) as user:
        await user.press("3")
        assert "Flint: Leads of partner's best suit" in user.sees
        assert "Flint: review" not in user.sees


async def test_too_few_boards_draw_no_line_of_evidence():
    await Engine().club().import_boards(seasons.upload(seasons.season()[-8:]))
    async with using() as user:
        await user.press("3", "enter")
        assert "Too few boards so far" in user.sees
        assert "watch" not in user.sees


async def test_a_digest_moves_on_only_when_marked_as_read(club):
    async with using() as user:
        await user.press("3", "d", "escape", "d")
        assert "Rook" in user.line_with("from normal to review")
        await user.click("Mark as read")
        await user.press("d")
        assert "Kibitz digest" in user.sees
        assert "from normal to review" not in user.sees


async def test_an_import_shows_progress_and_can_be_cancelled(season, monkeypatch):
    stopped = asyncio.Event()

    async def endless(*_, on_progress, **__):
        on_progress(ImportProgress(1234, 0.5))
        try:
            await asyncio.Event().wait()
        finally:
            stopped.set()

    monkeypatch.setattr(Club, "import_boards", endless)
    async with using(season) as user:
        await user.press("3", "i")
        await user.pilot.press("enter")
        await user.waits_for("1,234 boards")
        await user.press("escape")
        assert stopped.is_set()
        assert "Importing" not in user.sees


async def test_the_deep_look_runs_only_while_the_club_is_in_view(club, monkeypatch):
    running = []

    async def look_deeper(_, looked_at):
        running.append(looked_at.path)
        try:
            await asyncio.Event().wait()
        finally:
            running.pop()

    monkeypatch.setattr(Engine, "look_deeper", look_deeper)
    async with using() as user:
        assert not running
        await user.press("3", "enter")
        await user.waits_until(lambda: running == [club.path])
        await user.press("1")
        assert not running
        await user.press("3")
        await user.waits_until(lambda: running)
    assert not running
