"""Filling in a scene. Each function calls `draw` whenever it has added something."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import aclosing

from assistant import Engine, KibitzError
from tui.app.deal.scene import Scene

REST_SECONDS = 0.15
"""The solver is not started on a board that is only being paged past."""

_Draw = Callable[[], None]


async def find_tricks(scene: Scene, engine: Engine, draw: _Draw) -> None:
    try:
        scene.prediction = await engine.predict(scene.board)
        draw()
        await asyncio.sleep(REST_SECONDS)
        scene.solution = await engine.solve(scene.board)
    except KibitzError as error:
        averaged = scene.prediction and scene.prediction.layouts > 1
        scene.unsolved = "Averaged over the unknown cards." if averaged else str(error)
    draw()


async def find_values(scene: Scene, engine: Engine, draw: _Draw, *, rest: bool) -> None:
    if scene.play:
        await asyncio.sleep(REST_SECONDS * rest)
        try:
            scene.values, scene.unvalued = await engine.card_values(scene.play), ""
        except KibitzError as error:
            scene.unvalued = str(error)
        draw()


async def find_slips(scene: Scene, engine: Engine, draw: _Draw, *, rest: bool) -> None:
    if scene.play and scene.board.play and scene.slips is None:
        await asyncio.sleep(2 * REST_SECONDS * rest)
        try:
            async with aclosing(engine.reviews(scene.board)) as reviews:
                scene.slips = (await anext(reviews)).slips
        except KibitzError as error:
            scene.unvalued = str(error)
        draw()


async def judge_slips(scene: Scene, engine: Engine, draw: _Draw) -> None:
    """Error or bad luck. It takes seconds, so it waits until somebody looks for an error."""
    async with aclosing(engine.reviews(scene.board)) as reviews:
        async for review in reviews:
            known = zip(scene.slips or (), review.slips, strict=True)
            scene.slips = tuple(before if before.verdict else now for before, now in known)
            draw()
