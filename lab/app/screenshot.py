"""The README's picture: an error found in the play, beside advice on the lead."""

from __future__ import annotations

import asyncio
import datetime
import re
from dataclasses import replace
from pathlib import Path

from textual.pilot import Pilot

from assistant import Engine
from tui.app.deal.view import BoardView
from tui.app.kibitz import Kibitz
from tui.app.themes import DARK

_SIZE = (158, 48)
_TODAY = datetime.date(2026, 3, 20)
_FONTS = '"DejaVu Sans Mono", Menlo, Consolas, monospace'
_NEEDLESS = (
    r"@font-face \{.*?\}",
    r"<!--.*?-->",
    r"<defs>.*?</defs>",
    r' clip-path="[^"]*"',
    rf'<rect fill="{DARK.paper}"[^>]*>',
    r"<text[^>]*>(?:&#160;|\s)*</text>",
)
_BACKGROUND = {"deepen"}


async def settle(pilot: Pilot[None]) -> None:
    """Wait until no job is running or about to start, but for the one that never ends."""
    app, quiet = pilot.app, 0
    while quiet < 2:  # the first time, a handler may be under way with nothing queued
        await pilot.pause(0)  # with no delay given, it would sleep until the processor was idle
        busy = [job for job in app.workers if not (job.is_finished or job.group in _BACKGROUND)]
        nodes = (app, *app.screen.walk_children(with_self=True))
        quiet = 0 if busy or any(node.message_queue_size for node in nodes) else quiet + 1
        await asyncio.gather(*(job.wait() for job in busy), return_exceptions=True)


async def take(folder: Path) -> str:
    """An SVG picture that loads nothing from elsewhere."""
    async with Engine() as engine:
        demo = await engine.demo(folder / "demo", today=_TODAY)
    app = Kibitz(demo.latest, demo.db, remember=False)
    async with app.run_test(size=_SIZE) as pilot:
        await settle(pilot)
        north = app.file.boards[0].players[0]
        theirs = tuple(board for board in app.file.boards if north in board.players)
        app.show_file(replace(app.file, boards=theirs))
        await settle(pilot)
        view = app.screen.query_one(BoardView)
        for _ in app.file.boards:
            if _is_worth_showing(view):
                break
            await pilot.press("pagedown")
            await settle(pilot)
        for key in ("l", "n", "n"):
            await pilot.press(key)
            await settle(pilot)
        return _self_contained(app.export_screenshot(simplify=True))


def _is_worth_showing(view: BoardView) -> bool:
    board, slips = view.scene.board, view.scene.slips or ()
    game = board.contract and board.contract.level >= 3
    return bool(game and 2 <= len(slips) <= 4 and 2 <= slips[1].before.trick_number <= 5)


def _self_contained(picture: str) -> str:
    """Also far smaller, as the window's own colour now stands for the paper."""
    picture = re.sub("|".join(_NEEDLESS), "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code, monospace", _FONTS)
    picture = re.sub(r'(<rect fill=")#\w+(" stroke=)', rf"\g<1>{DARK.paper}\2", picture)
    return re.sub(r"(?m)^\s+| +$", "", picture)
