from functools import partialmethod

import pytest

from assistant import Engine, SolverError
from assistant.solver.workers import Workers
from tests import seasons
from tui.app.deal import solving


@pytest.fixture(autouse=True)
def quick(monkeypatch, tmp_path):
    """No pauses, small simulations, nothing in the background, and files in the test's folder."""

    async def nothing(*_):
        pass

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(solving, "REST_SECONDS", 0)
    monkeypatch.setattr(Engine, "look_deeper", nothing)
    conversation = partialmethod(Engine.conversation, seconds=0, layouts=40)
    monkeypatch.setattr(Engine, "conversation", conversation)


@pytest.fixture
def no_solver(monkeypatch):
    """Its processes take longer to start than most of these tests take."""

    async def refuse(*_, **__):
        raise SolverError("The solver is off.")

    monkeypatch.setattr(Workers, "ask", refuse)


@pytest.fixture
def season(tmp_path):
    path = tmp_path / "season.jsonl"
    path.write_text(seasons.text(seasons.season()), encoding="utf-8")
    return path


@pytest.fixture
async def club(season):
    """The user's own, in which Rook and Flint cheat."""
    club = Engine().club()
    await club.import_boards(season)
    return club
