"""Saving the open boards to a file."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence

from assistant import Engine, formats
from assistant.bridge import Board
from assistant.files import private_draft
from assistant.text import count
from tui.app.dialogs.form import Field, Form, new_file


def form(engine: Engine, boards: Sequence[Board], current: Board) -> Form:
    async def save(name: str) -> str:
        path = new_file(name)
        ending = path.suffix.removeprefix(".").lower()
        picture = await engine.picture(current) if ending == "png" else None

        def write() -> None:
            content = picture or "".join(formats.write(boards, ending)).encode()
            with private_draft(path) as draft:
                draft.write_bytes(content)

        await asyncio.to_thread(write)
        return f"Saved {'this board' if picture else count(len(boards), 'board')} in {path}."

    about = "End the name in .pbn, .lin, .csv or .jsonl for every board, or .png for this one."
    return Form("Save", about, Field("File", "boards.pbn"), verb="Save", do=save)
